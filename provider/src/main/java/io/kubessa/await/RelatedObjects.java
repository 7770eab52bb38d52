package io.kubessa.await;

import static java.util.stream.Collectors.joining;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Events;
import io.kubessa.kinds.Readiness;
import io.kubessa.kinds.Services;
import io.kubessa.kinds.Storage;
import io.kubessa.kinds.Workloads;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the objects around one that is being waited for. What may not be read counts as absent. */
final class RelatedObjects implements Readiness.Related {
    /** A cause is only a hint, and is looked for at every change. */
    private static final int PODS_FOR_A_CAUSE = 200;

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
            pods = readPods(Long.MAX_VALUE);
        }
        return pods;
    }

    @Override
    public boolean bindsOnFirstUse(String storageClass) {
        var ref = Storage.storageClass(storageClass);
        // If the class may not be read, waiting could be for ever.
        return !storageClass.isEmpty()
                && unlessForbidden(
                        () -> cluster.get(ref).filter(Storage::bindsOnFirstUse).isPresent(), true);
    }

    /** Adds what a pod says, and if asked the latest warning about that pod or the object. */
    String withCause(String progress, boolean withEvents) {
        List<Json> sample = pods == null ? readPods(PODS_FOR_A_CAUSE) : pods;
        Optional<Json> troubled =
                sample.stream().filter(pod -> !Readiness.trouble(pod).isEmpty()).findFirst();
        String ofPods =
                sample.isEmpty() && Services.isService(object) && !selector().isEmpty()
                        ? "; its selector " + selector() + " matches no pod"
                        : troubled.map(pod -> "; " + pod.text("metadata", "name") + ": " + Readiness.trouble(pod))
                                .orElse("");
        String known = progress + ofPods;
        return known
                + (withEvents
                        ? troubled.flatMap(pod -> latestWarning(pod, known))
                                .or(() -> latestWarning(object, known))
                                .map(text -> "; last warning: " + text)
                                .orElse("")
                        : "");
    }

    private List<Json> readPods(long atMost) {
        var inNamespace = Workloads.podsIn(ObjectRef.of(object).namespace());
        return selector().isEmpty()
                ? List.of()
                : unlessForbidden(
                        () -> cluster.list(inNamespace, new ClusterView.Selectors(selector(), ""))
                                .limit(atMost)
                                .toList(),
                        List.of());
    }

    /** Controllers record as events also what a status already says. */
    private Optional<String> latestWarning(Json subject, String known) {
        var warnings = new ClusterView.Selectors("", Events.warningsAbout(subject));
        return unlessForbidden(
                () -> Events.latest(cluster.list(Events.about(subject), warnings)
                        .filter(event -> !known.contains(event.text("message")))),
                Optional.empty());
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
