package io.kubessa.settings;

/** Every key of the provider's configuration, with the variable that stands in when the key is absent. */
public enum Setting {
    KUBECONFIG("kubeconfig", ""),
    CONTEXT("context", ""),
    CLUSTER("cluster", ""),
    NAMESPACE("namespace", ""),
    CLUSTER_IDENTIFIER("clusterIdentifier", ""),
    ENABLE_SERVER_SIDE_APPLY("enableServerSideApply", "PULUMI_K8S_ENABLE_SERVER_SIDE_APPLY"),
    ENABLE_PATCH_FORCE("enablePatchForce", "PULUMI_K8S_ENABLE_PATCH_FORCE"),
    UPSERT_EXISTING_OBJECTS("upsertExistingObjects", "PULUMI_K8S_UPSERT_EXISTING_OBJECTS"),
    ENABLE_CONFIG_MAP_MUTABLE("enableConfigMapMutable", "PULUMI_K8S_ENABLE_CONFIGMAP_MUTABLE"),
    ENABLE_SECRET_MUTABLE("enableSecretMutable", "PULUMI_K8S_ENABLE_SECRET_MUTABLE"),
    DELETE_UNREACHABLE("deleteUnreachable", "PULUMI_K8S_DELETE_UNREACHABLE"),
    SKIP_UPDATE_UNREACHABLE("skipUpdateUnreachable", "PULUMI_K8S_SKIP_UPDATE_UNREACHABLE"),
    RENDER_YAML_TO_DIRECTORY("renderYamlToDirectory", ""),
    ALWAYS_RENDER("alwaysRender", ""),
    SUPPRESS_DEPRECATION_WARNINGS("suppressDeprecationWarnings", "PULUMI_K8S_SUPPRESS_DEPRECATION_WARNINGS"),
    SUPPRESS_HELM_HOOK_WARNINGS("suppressHelmHookWarnings", "PULUMI_K8S_SUPPRESS_HELM_HOOK_WARNINGS"),
    STRICT_MODE("strictMode", ""),
    KUBE_CLIENT_SETTINGS("kubeClientSettings", ""),
    HELM_RELEASE_SETTINGS("helmReleaseSettings", ""),
    DRIFT("drift", "KUBESSA_DRIFT"),
    MANUAL_MANAGERS("manualManagers", "KUBESSA_MANUAL_MANAGERS"),
    ACCEPT_CLUSTER("acceptCluster", "KUBESSA_ACCEPT_CLUSTER"),
    DELETE_CONTENTS_OF("deleteContentsOf", "KUBESSA_DELETE_CONTENTS_OF"),
    REMOVE_HOLDER_LABELS("removeHolderLabels", "KUBESSA_REMOVE_HOLDER_LABELS"),
    DRY_RUN_EVERYTHING("dryRunEverything", "KUBESSA_DRY_RUN_EVERYTHING"),
    RENDERED_MANIFESTS_DIRECTORY("renderedManifestsDirectory", "KUBESSA_RENDERED_MANIFESTS_DIRECTORY"),
    ENABLE_KUSTOMIZE_PLUGINS("enableKustomizePlugins", "KUBESSA_ENABLE_KUSTOMIZE_PLUGINS"),
    REQUEST_LOG("requestLog", "KUBESSA_REQUEST_LOG");

    private final String key;
    private final String variable;

    Setting(String key, String variable) {
        this.key = key;
        this.variable = variable;
    }

    public String key() {
        return key;
    }

    /** "" where there is none. */
    public String variable() {
        return variable;
    }
}
