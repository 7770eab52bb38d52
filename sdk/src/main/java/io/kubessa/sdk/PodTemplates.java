package io.kubessa.sdk;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Finds the pod specs in an object. */
final class PodTemplates {
    private static final FieldPath USUAL = FieldPath.of("spec", "template", "spec");

    private static final Map<String, FieldPath> BUILT_IN = Map.of(
            "Pod", FieldPath.of("spec"),
            "PodTemplate", FieldPath.of("template", "spec"),
            "ReplicationController", USUAL,
            "Deployment.apps", USUAL,
            "ReplicaSet.apps", USUAL,
            "StatefulSet.apps", USUAL,
            "DaemonSet.apps", USUAL,
            "Job.batch", USUAL,
            "CronJob.batch", FieldPath.of("spec", "jobTemplate").then(USUAL));

    private PodTemplates() {}

    /** The paths of the pod specs that are there. The pod's metadata lies beside each. */
    static List<FieldPath> specsIn(JsonNode object) {
        var kind = GroupKind.of(Kind.of(object).apiVersion(), Kind.of(object).name());
        var known = BUILT_IN.get(kind.toString());
        if (known != null) {
            return TreePaths.find(object, known).isObject() ? List.of(known) : List.of();
        }
        var found = new ArrayList<FieldPath>();
        if (!kind.equals(GroupKind.CRD)) {
            search(object.path("spec"), FieldPath.of("spec"), found);
        }
        return found;
    }

    private static void search(JsonNode node, FieldPath path, List<FieldPath> found) {
        if (isPodSpec(node.path("spec"))) {
            found.add(path.child("spec"));
        } else if (node.isObject()) {
            node.properties().forEach(field -> search(field.getValue(), path.child(field.getKey()), found));
        } else {
            for (int i = 0; i < node.size(); i++) {
                search(node.get(i), path.child(new Step.Index(i)), found);
            }
        }
    }

    /** A policy's pattern for pods has the same shape, but no real image. */
    private static boolean isPodSpec(JsonNode spec) {
        var containers = spec.path("containers");
        return containers.isArray()
                && !containers.isEmpty()
                && containers
                        .valueStream()
                        .map(container -> container.path("image"))
                        .allMatch(image ->
                                image.isPojo() || JsonTrees.string(image).matches("\\w[\\w.:/@-]*"));
    }
}
