package io.kubessa.ssa;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lists where two versions of an object differ, matching list entries as the server does. */
public final class Differ {
    private final List<Difference> differences = new ArrayList<>();

    private Differ() {}

    /** {@code shape} is everything that is owned on either side; it tells which lists have keys. */
    public static List<Difference> between(Obj live, Obj result, FieldSet shape) {
        var differ = new Differ();
        differ.compare(FieldPath.ROOT, content(live), content(result), shape);
        return List.copyOf(differ.differences);
    }

    /** Like {@link #between}, but a keyed list that goes does so entry by entry. */
    public static List<Difference> byEntry(Obj before, Obj after, FieldSet shape) {
        return between(before, after, shape).stream()
                .flatMap(difference -> {
                    Map<Step, Json> entries = difference.result().isPresent()
                            ? Map.of()
                            : byKey(difference.live().items(), shape.at(difference.path()));
                    return entries.isEmpty()
                            ? Stream.of(difference)
                            : entries.entrySet().stream()
                                    .map(entry -> new Difference(
                                            difference.path().child(entry.getKey()), entry.getValue(), Json.ABSENT));
                })
                .toList();
    }

    private static Obj content(Obj object) {
        Obj visible = Annotation.LAST_APPLIED.removeFrom(Mark.withoutLabels(object));
        return visible.get("metadata") instanceof Obj metadata
                ? visible.with("metadata", metadata.without("managedFields", "resourceVersion", "generation"))
                : visible;
    }

    private void compare(FieldPath path, Json live, Json result, FieldSet shape) {
        if (live.equals(result)) {
            return;
        }
        if (live instanceof Arr && result instanceof Arr) {
            compareLists(path, live.items(), result.items(), shape);
        } else if ((live instanceof Obj && result instanceof Obj) || comesOrGoesKeyByKey(path, live, result)) {
            var names = new TreeSet<>(live.fields().keySet());
            names.addAll(result.fields().keySet());
            for (String name : names) {
                compare(path.child(name), live.get(name), result.get(name), shape.child(new Step.Field(name)));
            }
        } else {
            differences.add(new Difference(path, live, result));
        }
    }

    /** A map has an owner for each key, unless it is a list entry or lies in a list that is one value. */
    private static boolean comesOrGoesKeyByKey(FieldPath path, Json live, Json result) {
        return live.isPresent() != result.isPresent()
                && !(live.fields().isEmpty() && result.fields().isEmpty())
                && path.last() instanceof Step.Field
                && path.steps().stream().noneMatch(Step.Index.class::isInstance);
    }

    private void compareLists(FieldPath path, List<Json> live, List<Json> result, FieldSet shape) {
        Map<Step, Json> before = byKey(live, shape);
        Map<Step, Json> after = byKey(result, shape);
        if (before.size() < live.size() || after.size() < result.size()) {
            compareByPosition(path, live, result);
            return;
        }
        Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .forEach(key -> compare(
                        path.child(key),
                        before.getOrDefault(key, Json.ABSENT),
                        after.getOrDefault(key, Json.ABSENT),
                        shape.child(key)));
        Json orderBefore = order(before.keySet().stream().filter(after::containsKey));
        Json orderAfter = order(after.keySet().stream().filter(before::containsKey));
        if (!orderBefore.equals(orderAfter)) {
            differences.add(new Difference(path, orderBefore, orderAfter));
        }
    }

    /** Equal entries at the end are set aside, so that one insertion does not read as a change of all that follow. */
    private void compareByPosition(FieldPath path, List<Json> live, List<Json> result) {
        int liveEnd = live.size();
        int resultEnd = result.size();
        while (liveEnd > 0 && resultEnd > 0 && live.get(liveEnd - 1).equals(result.get(resultEnd - 1))) {
            liveEnd--;
            resultEnd--;
        }
        for (int i = 0; i < Math.max(liveEnd, resultEnd); i++) {
            compare(
                    path.child(new Step.Index(i)),
                    i < liveEnd ? live.get(i) : Json.ABSENT,
                    i < resultEnd ? result.get(i) : Json.ABSENT,
                    FieldSet.EMPTY);
        }
    }

    /** Smaller than the list if that has no keys, or repeats one. */
    private static Map<Step, Json> byKey(List<Json> items, FieldSet shape) {
        var byKey = new LinkedHashMap<Step, Json>();
        items.forEach(item -> shape.stepTo(item).ifPresent(key -> byKey.put(key, item)));
        return byKey;
    }

    private static Json order(Stream<Step> keys) {
        return Json.array(keys.map(Step::toString).map(key -> Json.of(key.substring(1, key.length() - 1))));
    }
}
