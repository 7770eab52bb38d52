package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import java.util.List;
import java.util.function.Predicate;

/** Which changes restart running pods. */
public final class Rollouts {
    private static final FieldPath TEMPLATE = FieldPath.of("spec", "template");

    /** The fields that only record that someone restarted or rolled a workload. */
    public static final List<FieldPath> RECORDS = List.of(
            TEMPLATE.then(FieldPath.ANNOTATIONS).child("kubectl.kubernetes.io/restartedAt"),
            FieldPath.ANNOTATIONS.child("kubernetes.io/change-cause"),
            FieldPath.ANNOTATIONS.child("deprecated.daemonset.template.generation"),
            Workloads.REVISION);

    private Rollouts() {}

    public static boolean keepsPodsRunning(ObjectRef ref) {
        return PodTemplates.keepsRunning(TEMPLATE.set(ref.skeleton(), Obj.EMPTY));
    }

    /** Those of the changed paths for which pods restart. {@code result} is the object with the changes. */
    public static List<FieldPath> causesAmong(List<FieldPath> changed, Obj result) {
        Json spec = result.get("spec");
        boolean rolls = spec.get("replicas").numberOr(1) > 0
                && !spec.flag("paused")
                && !spec.text("updateStrategy", "type").equals("OnDelete");
        Predicate<FieldPath> restarts = switch (GroupKind.of(result).toString()) {
            // Resuming rolls out whatever changed during the pause.
            case "Deployment.apps", "StatefulSet.apps", "DaemonSet.apps" ->
                path -> rolls
                        && (path.isWithin(TEMPLATE)
                                || TEMPLATE.isWithin(path)
                                || path.equals(FieldPath.of("spec", "paused")));
            case "Pod" ->
                path -> path.isWithin(FieldPath.of("spec", "containers"))
                        && path.last().equals(new Step.Field("image"));
            default -> path -> false;
        };
        return changed.stream().filter(restarts).toList();
    }
}
