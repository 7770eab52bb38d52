package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The parts of common kinds that the API server lets change in place, whatever their values. */
public final class MutableFields {
    private static final FieldPath TEMPLATE = FieldPath.of("spec", "template");
    private static final FieldPath SPEC = FieldPath.of("spec");

    /** Labels and annotations count for these kinds alone: a claim and a Pod have annotations that are immutable. */
    private static final Map<String, List<FieldPath>> BESIDE_METADATA = Map.ofEntries(
            Map.entry("ConfigMap", List.of()),
            Map.entry("Secret", List.of()),
            Map.entry("Namespace", List.of()),
            Map.entry("ServiceAccount", List.of()),
            Map.entry("Service", List.of(SPEC.child("selector"))),
            Map.entry("Deployment.apps", List.of(TEMPLATE, Workloads.REPLICAS)),
            Map.entry("StatefulSet.apps", List.of(TEMPLATE, Workloads.REPLICAS)),
            Map.entry("DaemonSet.apps", List.of(TEMPLATE)),
            Map.entry("CronJob.batch", List.of(SPEC)),
            Map.entry("HorizontalPodAutoscaler.autoscaling", List.of(SPEC)),
            Map.entry("PodDisruptionBudget.policy", List.of()),
            Map.entry("Ingress.networking.k8s.io", List.of(SPEC)),
            Map.entry("NetworkPolicy.networking.k8s.io", List.of(SPEC)),
            Map.entry("Role.rbac.authorization.k8s.io", List.of(FieldPath.of("rules"))),
            Map.entry("ClusterRole.rbac.authorization.k8s.io", List.of(FieldPath.of("rules"))),
            Map.entry("RoleBinding.rbac.authorization.k8s.io", List.of(FieldPath.of("subjects"))),
            Map.entry("ClusterRoleBinding.rbac.authorization.k8s.io", List.of(FieldPath.of("subjects"))));

    private MutableFields() {}

    public static Set<String> kinds() {
        return BESIDE_METADATA.keySet();
    }

    /** Empty for a kind of which nothing is known. */
    public static List<FieldPath> of(GroupKind kind) {
        List<FieldPath> own = BESIDE_METADATA.get(kind.toString());
        return own == null
                ? List.of()
                : Stream.concat(Stream.of(FieldPath.LABELS, FieldPath.ANNOTATIONS), own.stream())
                        .toList();
    }
}
