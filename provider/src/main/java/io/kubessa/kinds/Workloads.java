package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.ObjectRef;
import java.util.Set;

/** The kinds that run pods. */
public final class Workloads {
    public static final FieldPath REPLICAS = FieldPath.of("spec", "replicas");

    /** What the Deployment controller notes on its object. */
    public static final FieldPath REVISION = FieldPath.ANNOTATIONS.child("deployment.kubernetes.io/revision");

    private static final Set<String> SLOW_TO_GO = Set.of(
            "Namespace",
            "Pod",
            "ReplicationController",
            "Job.batch",
            "Deployment.apps",
            "DaemonSet.apps",
            "StatefulSet.apps");

    private Workloads() {}

    /** Whether a deletion lasts until pods have ended, which skipAwait does not wait for. */
    public static boolean isSlowToGo(GroupKind kind) {
        return SLOW_TO_GO.contains(kind.toString());
    }

    /** Stands for all pods of the namespace. */
    public static ObjectRef podsIn(String namespace) {
        return new ObjectRef("v1", "Pod", namespace, "");
    }
}
