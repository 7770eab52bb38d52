package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;

/** What a {@link ConfigGroup} deploys, and how. */
public final class ConfigGroupArgs extends ObjectGroupArgs {
    private ConfigGroupArgs(Builder builder) {
        super(builder);
    }

    /** Starts with nothing set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link ConfigGroupArgs}. */
    public static final class Builder extends ObjectGroupArgs.Builder<Builder> {
        private Builder() {}

        /** Paths relative to the Pulumi project, globs or URLs. */
        public Builder files(String... files) {
            return files(List.of(files));
        }

        /** As {@link #files(String...)}, from a list. */
        public Builder files(List<String> files) {
            return files(Output.of(List.copyOf(files)));
        }

        /** As {@link #files(String...)}, from an Output. */
        public Builder files(Output<List<String>> files) {
            inputs.put("files", files);
            return this;
        }

        /** YAML text with any number of documents. */
        public Builder yaml(String yaml) {
            return yaml(Output.of(yaml));
        }

        /** As {@link #yaml(String)}, from an Output. */
        public Builder yaml(Output<String> yaml) {
            inputs.put("yaml", yaml);
            return this;
        }

        /** Adds fabric8 objects. Each needs a name. */
        public Builder objs(HasMetadata... objects) {
            for (var object : objects) {
                objs(Manifest.of(object));
            }
            return this;
        }

        /** Adds manifests, which may hold Outputs. Each needs a name. */
        public Builder objs(Manifest<?>... manifests) {
            for (var manifest : manifests) {
                objects.add(manifest.snapshot());
            }
            return this;
        }

        /** Finishes the arguments. */
        public ConfigGroupArgs build() {

            return new ConfigGroupArgs(this);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
