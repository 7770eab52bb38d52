package io.kubessa.planner;

import java.util.Set;
import java.util.regex.Pattern;

/** The names under which the control plane and other deploying tools appear in managedFields. */
final class KnownManagers {
    /** The server gives this name to the fields that an object had before its first apply. */
    static final String BEFORE_FIRST_APPLY = "before-first-apply";

    private static final Pattern DEPLOYING_TOOL = Pattern.compile(
            "(?i)(kubectl|helm|argocd|kustomize-controller|kapp|terraform|hashicorp|openapi-generator|skaffold|tanka|werf|timoni|fleet|oc$).*");
    private static final Set<String> CONTROL_PLANE =
            Set.of("kube-controller-manager", "kube-scheduler", "kube-apiserver", "kubelet");

    private KnownManagers() {}

    static boolean isDeployingTool(String manager) {
        return DEPLOYING_TOOL.matcher(manager).matches();
    }

    static boolean isControlPlane(String manager) {
        return CONTROL_PLANE.contains(manager);
    }
}
