package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import java.util.List;

/** The order in which the official plugin installs kinds that do not depend on one another. */
public final class InstallRank {
    private static final List<String> FIRST_KINDS = List.of(
            "Namespace",
            "ResourceQuota",
            "StorageClass.storage.k8s.io",
            "CustomResourceDefinition.apiextensions.k8s.io",
            "MutatingWebhookConfiguration.admissionregistration.k8s.io",
            "ServiceAccount",
            "PodSecurityPolicy.policy",
            "Role.rbac.authorization.k8s.io",
            "ClusterRole.rbac.authorization.k8s.io",
            "RoleBinding.rbac.authorization.k8s.io",
            "ClusterRoleBinding.rbac.authorization.k8s.io",
            "ConfigMap",
            "Secret",
            "Service",
            "LimitRange",
            "PriorityClass.scheduling.k8s.io",
            "Deployment.apps",
            "StatefulSet.apps",
            "CronJob.batch",
            "PodDisruptionBudget.policy");
    private static final String LAST_KIND = "ValidatingWebhookConfiguration.admissionregistration.k8s.io";

    private InstallRank() {}

    /** Lower ranks go first. */
    public static int of(GroupKind kind) {
        int first = FIRST_KINDS.indexOf(kind.toString());
        return first >= 0 ? first : FIRST_KINDS.size() + (kind.toString().equals(LAST_KIND) ? 1 : 0);
    }
}
