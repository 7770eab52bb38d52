package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import io.kubessa.support.Metadata;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/**
 * Prunes and merges as server-side apply does, for the cases in which a dry apply cannot answer: it would not see a
 * hand-over that comes before it. The server still has the last word, in a dry run that stores the outcome.
 */
public final class LocalApply {
    private LocalApply() {}

    public static Obj apply(Obj live, Ownership ownership, Obj body, FieldSet shape) {
        return merge(prune(live, ownership, body), body, shape).asObj();
    }

    public static Obj withIdentity(Obj object, ObjectRef ref) {
        return merge(object, ref.skeleton(), FieldSet.EMPTY).asObj();
    }

    /** Removes what we own, the body omits and nobody else owns. */
    public static Obj prune(Obj object, Ownership ownership, Obj body) {
        return prune(object, ownership.ours(), ownership.theirs(), body, List.of())
                .asObj();
    }

    /** Maps of ours that the body empties. In a custom resource the server would turn them into null. */
    public static List<FieldPath> emptiedMaps(Obj live, Ownership ownership, Obj body) {
        return FieldPath.allWhere(body, Obj.EMPTY::equals).stream()
                .map(path -> byKey(path, body, ownership.all()))
                .filter(path ->
                        !path.isWithin(Metadata.ALL) && !path.in(live).fields().isEmpty())
                .filter(path -> !ownership.ours().at(path).children().isEmpty()
                        && ownership.theirs().at(path).isEmpty())
                .filter(path -> path.in(live).fields().keySet().stream()
                        .noneMatch(key -> ownership.ours().at(path.child(key)).isEmpty()))
                .toList();
    }

    /** The path with each position in a keyed list of the object replaced by that entry's key. */
    public static FieldPath byKey(FieldPath path, Obj object, FieldSet shape) {
        FieldPath keyed = FieldPath.ROOT;
        for (Step step : path.steps()) {
            Json item = keyed.child(step).in(object);
            keyed = keyed.child(
                    step instanceof Step.Index
                            ? ownedStepTo(item, shape.at(keyed)).orElse(step)
                            : step);
        }
        return keyed;
    }

    /** Prefers the key as managedFields spells it, since the item may leave a part of it to a default. */
    private static Optional<Step> ownedStepTo(Json item, FieldSet list) {
        return list.stepTo(item)
                .filter(list.children()::containsKey)
                .or(() -> list.children().keySet().stream()
                        .filter(step -> step.indexIn(List.of(item)) == 0)
                        .findFirst())
                .or(() -> list.stepTo(item));
    }

    private static Json prune(Json value, FieldSet ours, FieldSet theirs, Json body, Collection<String> keyFields) {
        Json pruned = value;
        for (var owned : ours.children().entrySet()) {
            Step step = owned.getKey();
            Json child = step.in(pruned);
            if (!child.isPresent() || (step instanceof Step.Field field && keyFields.contains(field.name()))) {
                continue;
            }
            FieldSet shared = theirs.child(step);
            // A list entry stays only if someone owns the entry itself; a map stays if someone owns anything in it.
            boolean stays =
                    step.in(body).isPresent() || (step instanceof Step.Field ? !shared.isEmpty() : shared.member());
            Collection<String> childKeys =
                    step instanceof Step.Keyed keyed ? keyed.key().fields().keySet() : List.of();
            Json kept = stays ? prune(child, owned.getValue(), shared, step.in(body), childKeys) : Json.ABSENT;
            if (!kept.equals(child)) {
                pruned = FieldPath.of("value")
                        .child(step)
                        .set(Obj.EMPTY.with("value", pruned), kept)
                        .get("value");
            }
        }
        return pruned;
    }

    private static Json merge(Json live, Json body, FieldSet shape) {
        if (live instanceof Obj
                && body instanceof Obj
                && (!shape.isLeaf() || body.fields().isEmpty())) {
            var fields = new LinkedHashMap<>(live.fields());
            body.fields()
                    .forEach((name, value) ->
                            fields.put(name, merge(live.get(name), value, shape.child(new Step.Field(name)))));
            return new Obj(fields);
        }
        boolean keyed =
                live instanceof Arr && body instanceof Arr && !shape.children().isEmpty();
        return keyed ? mergeLists(live.items(), body.items(), shape) : body;
    }

    /** Others' entries keep their places; ours fill the rest in the body's order. */
    private static Json mergeLists(List<Json> live, List<Json> body, FieldSet shape) {
        var ours = new ArrayDeque<Json>();
        var ourPlaces = new HashSet<Integer>();
        for (Json item : body) {
            Step key = ownedStepTo(item, shape).orElseGet(() -> new Step.Member(item));
            int place = key.indexIn(live);
            ourPlaces.add(place);
            ours.add(place < 0 ? item : merge(live.get(place), item, withChildren(shape.child(key))));
        }
        var merged = new ArrayList<Json>();
        for (int i = 0; i < live.size(); i++) {
            merged.add(ourPlaces.contains(i) ? ours.remove() : live.get(i));
        }
        merged.addAll(ours);
        return new Arr(merged);
    }

    /** An entry of a keyed list merges field by field, even if only the entry itself is listed. */
    private static FieldSet withChildren(FieldSet entry) {
        return new FieldSet(false, entry.children());
    }
}
