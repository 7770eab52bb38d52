package io.kubessa.sdk;

import java.time.Duration;
import tools.jackson.databind.node.ObjectNode;

/** The limits on the requests of a {@link Provider}. All are optional. */
public final class KubeClientSettings {
    final String json;

    private KubeClientSettings(String json) {
        this.json = json;
    }

    /** Starts with no settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link KubeClientSettings}. */
    public static final class Builder {
        private final ObjectNode settings = JsonTrees.NODES.objectNode();

        private Builder() {}

        /** The most requests in a second. By default there is no limit. */
        public Builder qps(double perSecond) {
            settings.put("qps", perSecond);
            return this;
        }

        /** How many requests may go out at once despite {@link #qps}. By default 120. */
        public Builder burst(int requests) {
            settings.put("burst", requests);
            return this;
        }

        /** How long the server may be silent, rounded up to whole seconds. By default one minute. */
        public Builder timeout(Duration limit) {
            settings.put("timeout", Durations.secondsRoundedUp(limit));
            return this;
        }

        /** Finishes the settings. */
        public KubeClientSettings build() {
            return new KubeClientSettings(JsonTrees.text(settings));
        }
    }
}
