package io.kubessa.sdk;

import java.util.List;

/** What a {@link Chart} deploys, and how. */
public final class ChartArgs extends ObjectGroupArgs {
    final ChartSettings settings;

    private ChartArgs(Builder builder) {
        super(builder);
        settings = builder.settings.snapshot("Chart");
    }

    /** Starts with nothing set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link ChartArgs}. */
    public static final class Builder extends ObjectGroupArgs.Builder<Builder> implements ChartBuilder<Builder> {
        final ChartSettings settings = new ChartSettings();

        private Builder() {}

        /** A program that rewrites the chart's output, before the transformations run. */
        public Builder postRenderer(String command, String... arguments) {
            settings.set("postRenderer.command", command);
            settings.set("postRenderer.args", List.of(arguments));
            return this;
        }

        /** With the provider setting {@code renderYamlToDirectory}, keeps the hooks that are not tests. */
        public Builder includeHooks(boolean on) {
            settings.set("includeHooks", on);
            return this;
        }

        /** Finishes the arguments. */
        public ChartArgs build() {
            return new ChartArgs(this);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
