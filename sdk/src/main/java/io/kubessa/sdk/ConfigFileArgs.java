package io.kubessa.sdk;

import com.pulumi.core.Output;

/** What a {@link ConfigFile} deploys, and how. */
public final class ConfigFileArgs extends ObjectGroupArgs {
    private ConfigFileArgs(Builder builder) {
        super(builder);
    }

    /** Starts with nothing set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link ConfigFileArgs}. */
    public static final class Builder extends ObjectGroupArgs.Builder<Builder> {
        private Builder() {}

        /** Required: a path, relative to the Pulumi project, or a URL. */
        public Builder file(String file) {
            return file(Output.of(file));
        }

        /** As {@link #file(String)}, from an Output. */
        public Builder file(Output<String> file) {
            inputs.put("file", file);
            return this;
        }

        /** Finishes the arguments. */
        public ConfigFileArgs build() {
            if (!inputs.containsKey("file")) {
                throw new ProgramError("A ConfigFile needs a file. Call file(...) on its arguments' builder.");
            }
            return new ConfigFileArgs(this);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
