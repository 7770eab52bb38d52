package io.kubessa.sdk;

import com.pulumi.core.Output;

/** What a {@link Directory} deploys, and how. */
public final class DirectoryArgs extends ObjectGroupArgs {
    private DirectoryArgs(Builder builder) {
        super(builder);
    }

    /** Starts with nothing set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link DirectoryArgs}. */
    public static final class Builder extends ObjectGroupArgs.Builder<Builder> {
        private Builder() {}

        /** Required: a path, relative to the Pulumi project, or a remote address that Kustomize accepts. */
        public Builder directory(String directory) {
            return directory(Output.of(directory));
        }

        /** As {@link #directory(String)}, from an Output. */
        public Builder directory(Output<String> directory) {
            inputs.put("directory", directory);
            return this;
        }

        /** The namespace of objects that name none. To move the others, use a transformation. */
        public Builder namespace(String namespace) {
            return namespace(Output.of(namespace));
        }

        /** As {@link #namespace(String)}, from an Output. */
        public Builder namespace(Output<String> namespace) {
            inputs.put("namespace", namespace);
            return this;
        }

        /** Finishes the arguments. */
        public DirectoryArgs build() {
            if (!inputs.containsKey("directory")) {
                throw new ProgramError("A Directory needs a directory. Call directory(...) on its arguments' builder.");
            }
            return new DirectoryArgs(this);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
