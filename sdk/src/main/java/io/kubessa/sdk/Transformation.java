package io.kubessa.sdk;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.kubessa.common.FieldPath;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One step that a component's objects go through.
 *
 * @param target the one object that it is for, which must then exist
 */
record Transformation(
        Consumer<RenderedObject> change, @Nullable ChildQuery target, CallSite site) {
    static Transformation ofAll(Consumer<RenderedObject> change) {
        return new Transformation(change, null, CallSite.here(""));
    }

    static <T extends HasMetadata> Transformation ofKind(
            Kind kind, Class<T> type, BiConsumer<T, RenderedObject> change) {
        return ofAll(object -> {
            if (Kind.of(object.tree).equals(kind)) {
                object.editAs(FieldPath.ROOT, type, change);
            }
        });
    }

    static Transformation ofPodSpecs(BiConsumer<PodSpec, RenderedObject> change) {
        return ofAll(object ->
                PodTemplates.specsIn(object.tree).forEach(path -> object.editAs(path, PodSpec.class, change)));
    }

    /** The same step for one object, given as {@code name} or {@code namespace/name}. */
    Transformation onlyFor(Kind kind, String id) {
        var namespace = id.contains("/") ? KubeObject.namespaceInId(id) : null;
        return new Transformation(change, new ChildQuery(kind, namespace, KubeObject.nameInId(id)), site);
    }

    /** Applies the step if it is for this object, and notes what the object was called at that time. */
    void applyTo(RenderedObject object, List<JsonNode> seen) {
        if (target != null) {
            var entry = ChildQuery.entryOf(object.tree);
            seen.add(entry);
            if (!target.matches(entry)) {
                return;
            }
        }
        change.accept(object);
    }

    void requireTargetAmong(List<JsonNode> seen, String subject) {
        var query = target;
        if (query != null) {
            site.attribute(() -> query.findIn(seen, subject));
        }
    }
}
