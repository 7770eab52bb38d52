package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.ResourceArgs;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Provider}. All are optional. */
public final class ProviderArgs extends ResourceArgs {
    // Flags too travel as strings, as the official SDKs send them, so that changing SDK changes no state.
    @Import
    @Nullable
    Output<String> kubeconfig,
            context,
            cluster,
            namespace,
            clusterIdentifier,
            renderedManifestsDirectory,
            requestLog,
            enablePatchForce,
            upsertExistingObjects,
            enableConfigMapMutable,
            enableSecretMutable,
            deleteUnreachable,
            skipUpdateUnreachable,
            suppressDeprecationWarnings,
            dryRunEverything,
            enableKustomizePlugins,
            drift,
            manualManagers,
            acceptCluster,
            deleteContentsOf,
            removeHolderLabels,
            renderYamlToDirectory,
            alwaysRender,
            suppressHelmHookWarnings,
            kubeClientSettings,
            helmReleaseSettings;

    private ProviderArgs(Map<String, Output<String>> settings) {
        settings.forEach((key, value) -> ImportedFields.set(this, key, value));
    }

    /** Starts with no settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** What to do when a declared field was changed in the cluster. */
    public enum Drift {
        /** Puts back what a person changed, and warns of what another controller changed. The default. */
        RESTORE,
        /** Warns of every change and leaves it. */
        REPORT,
        /** Does not look at objects whose inputs are unchanged. */
        IGNORE
    }

    /** Builds a {@link ProviderArgs}. */
    public static final class Builder {
        private final Map<String, Output<String>> settings = new HashMap<>();

        private Builder() {}

        /** The path of a kubeconfig, or its text, which is then kept secret. By default it is found as kubectl finds it. */
        public Builder kubeconfig(String kubeconfig) {
            return kubeconfig(Output.of(kubeconfig));
        }

        /** As {@link #kubeconfig(String)}, from an Output. */
        public Builder kubeconfig(Output<String> kubeconfig) {
            settings.put("kubeconfig", kubeconfig.apply(Builder::secretIfText));
            return this;
        }

        /** The kubeconfig context to use instead of the current one. */
        public Builder context(String context) {
            return context(Output.of(context));
        }

        /** As {@link #context(String)}, from an Output. */
        public Builder context(Output<String> context) {
            settings.put("context", context);
            return this;
        }

        /** The kubeconfig cluster to use instead of the context's. */
        public Builder cluster(String cluster) {
            return cluster(Output.of(cluster));
        }

        /** As {@link #cluster(String)}, from an Output. */
        public Builder cluster(Output<String> cluster) {
            settings.put("cluster", cluster);
            return this;
        }

        /** The namespace of objects that name none. By default the context's, else {@code default}. */
        public Builder namespace(String namespace) {
            return namespace(Output.of(namespace));
        }

        /** As {@link #namespace(String)}, from an Output. */
        public Builder namespace(Output<String> namespace) {
            settings.put("namespace", namespace);
            return this;
        }

        /** Names the cluster. While it stays the same, no change of kubeconfig replaces the provider and its resources. */
        public Builder clusterIdentifier(String clusterIdentifier) {
            return clusterIdentifier(Output.of(clusterIdentifier));
        }

        /** As {@link #clusterIdentifier(String)}, from an Output. */
        public Builder clusterIdentifier(Output<String> clusterIdentifier) {
            settings.put("clusterIdentifier", clusterIdentifier);
            return this;
        }

        /** What to do about changes made behind the program's back. */
        public Builder drift(Drift drift) {
            return put("drift", drift.name().toLowerCase(Locale.ROOT));
        }

        /**
         * The field managers that count as a person's tools, with {@code *} as a wildcard. By default
         * {@code kubectl*}, {@code k9s}, {@code Headlamp *} and {@code dashboard}.
         */
        public Builder manualManagers(String... patterns) {
            return put("manualManagers", String.join(",", patterns));
        }

        /** A folder to write each component's final objects to, in previews and updates. Secrets are masked. */
        public Builder renderedManifestsDirectory(String path) {
            return put("renderedManifestsDirectory", path);
        }

        /** A file to log each request to the API server in. */
        public Builder requestLog(String path) {
            return put("requestLog", path);
        }

        /** Takes over conflicting fields of every object, as {@link ObjectEditor#force} does for one. */
        public Builder enablePatchForce(boolean on) {
            return put("enablePatchForce", Boolean.toString(on));
        }

        /** Takes over every object that already exists, as {@link ObjectEditor#adopt} does for one. */
        public Builder upsertExistingObjects(boolean on) {
            return put("upsertExistingObjects", Boolean.toString(on));
        }

        /** Updates a ConfigMap in place when its data changes, instead of replacing it. */
        public Builder enableConfigMapMutable(boolean on) {
            return put("enableConfigMapMutable", Boolean.toString(on));
        }

        /** Updates a Secret in place when its data changes, instead of replacing it. */
        public Builder enableSecretMutable(boolean on) {
            return put("enableSecretMutable", Boolean.toString(on));
        }

        /** Drops resources from the state when their cluster cannot be reached, instead of failing. */
        public Builder deleteUnreachable(boolean on) {
            return put("deleteUnreachable", Boolean.toString(on));
        }

        /** Leaves resources as they are when their cluster cannot be reached, instead of failing. */
        public Builder skipUpdateUnreachable(boolean on) {
            return put("skipUpdateUnreachable", Boolean.toString(on));
        }

        /** Silences the warnings about deprecated API versions. */
        public Builder suppressDeprecationWarnings(boolean on) {
            return put("suppressDeprecationWarnings", Boolean.toString(on));
        }

        /** Asks the server about every object in a preview, including those that look unchanged. */
        public Builder dryRunEverything(boolean on) {
            return put("dryRunEverything", Boolean.toString(on));
        }

        /** Lets a kustomization run its plugins, which are programs on this machine. */
        public Builder enableKustomizePlugins(boolean on) {
            return put("enableKustomizePlugins", Boolean.toString(on));
        }

        /** The uid of the namespace {@code kube-system} of a cluster that is to replace the one that the stack has used. */
        public Builder acceptCluster(String uid) {
            return put("acceptCluster", uid);
        }

        /** The Namespaces and CRDs that may be deleted with whatever they hold, with {@code *} as a wildcard. */
        public Builder deleteContentsOf(String... patterns) {
            return put("deleteContentsOf", String.join(",", patterns));
        }

        /** Removes the labels that Kubessa 0.1 put on objects now, and not with each object's next change. */
        public Builder removeHolderLabels(boolean on) {
            return put("removeHolderLabels", Boolean.toString(on));
        }

        /** Writes the objects to this folder, secrets in clear, and uses no cluster. */
        public Builder renderYamlToDirectory(String path) {
            return put("renderYamlToDirectory", path);
        }

        /** With {@link #renderYamlToDirectory}, writes every file in every run. */
        public Builder alwaysRender(boolean on) {
            return put("alwaysRender", Boolean.toString(on));
        }

        /** Silences the warning about objects with the annotation {@code helm.sh/hook}. */
        public Builder suppressHelmHookWarnings(boolean on) {
            return put("suppressHelmHookWarnings", Boolean.toString(on));
        }

        /** Limits the requests to the API server. */
        public Builder kubeClientSettings(KubeClientSettings client) {
            return put("kubeClientSettings", client.json);
        }

        /** Says where Helm keeps its releases, repositories and logins. */
        public Builder helmReleaseSettings(HelmReleaseSettings helm) {
            return put("helmReleaseSettings", helm.json);
        }

        /** Finishes the settings. */
        public ProviderArgs build() {
            return new ProviderArgs(settings);
        }

        private Builder put(String key, String value) {
            settings.put(key, Output.of(value));
            return this;
        }

        private static Output<String> secretIfText(@Nullable String kubeconfig) {
            boolean isText = kubeconfig != null
                    && (kubeconfig.contains("\n")
                            || kubeconfig.contains(": ")
                            || kubeconfig.strip().startsWith("{"));
            return isText ? Output.ofSecret(kubeconfig) : Output.ofNullable(kubeconfig);
        }
    }
}
