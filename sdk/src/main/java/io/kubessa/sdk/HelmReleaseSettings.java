package io.kubessa.sdk;

import tools.jackson.databind.node.ObjectNode;

/** Where Helm keeps things for a {@link Provider}. All are optional. */
public final class HelmReleaseSettings {
    final String json;

    private HelmReleaseSettings(String json) {
        this.json = json;
    }

    /** Starts with no settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link HelmReleaseSettings}. */
    public static final class Builder {
        private final ObjectNode settings = JsonTrees.NODES.objectNode();

        private Builder() {}

        /** The kind of object that holds a release's records: {@code secret}, the default, or {@code configmap}. */
        public Builder driver(String driver) {
            settings.put("driver", driver);
            return this;
        }

        /** The folder of Helm's plugins. */
        public Builder pluginsPath(String path) {
            settings.put("pluginsPath", path);
            return this;
        }

        /** The file with the logins for OCI registries. */
        public Builder registryConfigPath(String path) {
            settings.put("registryConfigPath", path);
            return this;
        }

        /** The file with the names and addresses of repositories. */
        public Builder repositoryConfigPath(String path) {
            settings.put("repositoryConfigPath", path);
            return this;
        }

        /** The folder with the cached indexes of repositories. */
        public Builder repositoryCache(String path) {
            settings.put("repositoryCache", path);
            return this;
        }

        /** Finishes the settings. */
        public HelmReleaseSettings build() {
            return new HelmReleaseSettings(JsonTrees.text(settings));
        }
    }
}
