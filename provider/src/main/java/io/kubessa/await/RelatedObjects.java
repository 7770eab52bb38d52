package io.kubessa.await;

import static java.util.stream.Collectors.joining;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Readiness;
import io.kubessa.kinds.Services;
import io.kubessa.kinds.Storage;
import io.kubessa.kinds.Workloads;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the objects around one that is being waited for, at most once each. What may not be read counts as absent. */
final class RelatedObjects implements Readiness.Related {
    private final ClusterView cluster;
    private final Obj object;
    private @Nullable List<Json> pods;

    RelatedObjects(ClusterView cluster, Obj object) {
        this.cluster = cluster;
        this.object = object;
    }

    @Override
    public List<Json> pods() {
        if (pods == null) {
            var inNamespace = Workloads.podsIn(ObjectRef.of(object).namespace());
            pods = selector().isEmpty()
                    ? List.of()
                    : unlessForbidden(() -> cluster.list(inNamespace, selector()), List.of());
        }
        return pods;
    }

    @Override
    public boolean bindsOnFirstUse(String storageClass) {
        var ref = Storage.storageClass(storageClass);
        // If the class may not be read, waiting could be for ever.
        return !storageClass.isEmpty()
                && unlessForbidden(
                        () -> cluster.get(ref)
                                .filter(found -> found.text("volumeBindingMode").equals("WaitForFirstConsumer"))
                                .isPresent(),
                        true);
    }

    /** What the pods say about a wait, as a suffix to its progress. */
    String cause() {
        if (pods().isEmpty() && Services.isService(object) && !selector().isEmpty()) {
            return "; its selector " + selector() + " matches no pod";
        }
        return pods().stream()
                .filter(pod -> !Readiness.trouble(pod).isEmpty())
                .findFirst()
                .map(pod -> "; " + pod.text("metadata", "name") + ": " + Readiness.trouble(pod))
                .orElse("");
    }

    private String selector() {
        Json selector = object.get("spec", "selector");
        Json labels = selector.get("matchLabels").isPresent() ? selector.get("matchLabels") : selector;
        boolean usable = BuiltInKinds.contains(GroupKind.of(object))
                && labels.fields().values().stream().noneMatch(Json::isContainer);
        return usable
                ? labels.fields().entrySet().stream()
                        .map(label -> label.getKey() + "=" + label.getValue().text())
                        .collect(joining(","))
                : "";
    }

    private static <T> T unlessForbidden(Supplier<T> read, T fallback) {
        try {
            return read.get();
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.FORBIDDEN)) {
                return fallback;
            }
            throw e;
        }
    }
}
