package io.kubessa.sdk;

import java.time.Duration;

/** What a {@link Release} installs, and how. */
public final class ReleaseArgs {
    final ChartSettings settings;

    private ReleaseArgs(Builder builder) {
        settings = builder.settings.snapshot("Release");
    }

    /** Starts with nothing set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link ReleaseArgs}. */
    public static final class Builder implements ChartBuilder<Builder> {
        final ChartSettings settings = new ChartSettings();

        private Builder() {
            DeploymentFixes.apply();
        }

        /** Does not wait for the objects to become ready. */
        public Builder skipAwait(boolean on) {
            return put("skipAwait", on);
        }

        /** Also waits for the Jobs that are no hooks. */
        public Builder waitForJobs(boolean on) {
            return put("waitForJobs", on);
        }

        /** Limits the wait and each hook, rounded up to whole seconds. By default five minutes. */
        public Builder timeout(Duration limit) {
            if (limit.isNegative() || limit.isZero()) {
                throw new ProgramError(
                        "A Release's timeout must be longer than zero. To not wait, use skipAwait(true).");
            }
            return put("timeout", Durations.secondsRoundedUp(limit));
        }

        /** Rolls back a failed upgrade, and uninstalls a failed install. */
        public Builder atomic(boolean on) {
            return put("atomic", on);
        }

        /** Deletes what a failed upgrade created. */
        public Builder cleanupOnFail(boolean on) {
            return put("cleanupOnFail", on);
        }

        /** Creates the namespace at install. It is never deleted. */
        public Builder createNamespace(boolean on) {
            return put("createNamespace", on);
        }

        /** Runs no hooks at install. */
        public Builder disableWebhooks(boolean on) {
            return put("disableWebhooks", on);
        }

        /** Runs no hooks after the install. */
        public Builder disableCRDHooks(boolean on) {
            return put("disableCRDHooks", on);
        }

        /** Takes the declared fields from any manager. */
        public Builder forceUpdate(boolean on) {
            return put("forceUpdate", on);
        }

        /** Takes over the objects that already exist, instead of failing. */
        public Builder takeOwnership(boolean on) {
            return put("takeOwnership", on);
        }

        /** Merges the values into those of the last revision. */
        public Builder reuseValues(boolean on) {
            return put("reuseValues", on);
        }

        /** Turns {@link #reuseValues} off again. */
        public Builder resetValues(boolean on) {
            return put("resetValues", on);
        }

        /** Installs over a failed or uninstalled release of the same name. */
        public Builder replace(boolean on) {
            return put("replace", on);
        }

        /** Runs {@code helm lint} on the chart. */
        public Builder lint(boolean on) {
            return put("lint", on);
        }

        /** Adds the notes of subcharts to the release's. */
        public Builder renderSubchartNotes(boolean on) {
            return put("renderSubchartNotes", on);
        }

        /** How many revisions to keep. By default all. */
        public Builder maxHistory(int revisions) {
            return put("maxHistory", revisions);
        }

        /** A program that rewrites the chart's output. */
        public Builder postrender(String command) {
            return put("postrender", command);
        }

        /** What {@code helm history} says of the revision. */
        public Builder description(String description) {
            return put("description", description);
        }

        /** Finishes the arguments. */
        public ReleaseArgs build() {
            return new ReleaseArgs(this);
        }

        private Builder put(String key, Object value) {
            settings.set(key, value);
            return this;
        }
    }
}
