package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The kinds that run pods. */
public final class Workloads {
    public static final FieldPath REPLICAS = FieldPath.of("spec", "replicas");

    /** What the Deployment controller notes on its object. */
    public static final FieldPath REVISION = FieldPath.ANNOTATIONS.child("deployment.kubernetes.io/revision");

    private static final Set<String> DELETED_WITH_PODS = Set.of(
            "Namespace",
            "Pod",
            "ReplicationController",
            "Job.batch",
            "Deployment.apps",
            "DaemonSet.apps",
            "StatefulSet.apps");

    private static final Map<String, String> ALIASES =
            Map.of("serviceAccountName", "serviceAccount", "serviceAccount", "serviceAccountName");

    private Workloads() {}

    /** Whether a deletion lasts until pods have ended, which skipAwait does not wait for. */
    public static boolean deletionWaitsForPods(GroupKind kind) {
        return DELETED_WITH_PODS.contains(kind.toString());
    }

    /** Stands for all pods of the namespace. */
    public static ObjectRef podsIn(String namespace) {
        return new ObjectRef("v1", "Pod", namespace, "");
    }

    /** The field from which the server fills this one in again, if it is dropped alone. */
    public static Optional<FieldPath> aliasOf(GroupKind kind, FieldPath path) {
        if (!BuiltInKinds.contains(kind)
                || path.size() < 2
                || !path.parent().last().equals(new Step.Field("spec"))
                || !(path.last() instanceof Step.Field field)) {
            return Optional.empty();
        }
        return Optional.ofNullable(ALIASES.get(field.name())).map(path.parent()::child);
    }

    public static boolean isFailedPod(Obj object) {
        return GroupKind.of(object).equals(Kinds.POD)
                && object.text("status", "phase").equals("Failed");
    }
}
