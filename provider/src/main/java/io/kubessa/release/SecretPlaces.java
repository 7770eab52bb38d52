package io.kubessa.release;

import static java.util.stream.Collectors.toCollection;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.SdkContract;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where a revision's values and objects are secret. Helm's record holds them in clear, so an annotation on it keeps the
 * places, and they stay masked when a later run shows what that revision had.
 */
record SecretPlaces(Map<String, Set<FieldPath>> bySubject) {
    static final SecretPlaces NONE = new SecretPlaces(Map.of());

    private static final FieldPath ANNOTATION = FieldPath.ANNOTATIONS.child("kubessa.io/secretPlaces");
    private static final String VALUES = "values";

    static SecretPlaces ofValues(Json values) {
        return new SecretPlaces(
                Map.of(VALUES, new LinkedHashSet<>(FieldPath.allWhere(values, Secret.class::isInstance))));
    }

    static SecretPlaces ofObject(ObjectRef ref, List<FieldPath> places) {
        return places.isEmpty() ? NONE : new SecretPlaces(Map.of(subject(ref), new LinkedHashSet<>(places)));
    }

    static SecretPlaces on(Obj recordObject) {
        var places = new TreeMap<String, Set<FieldPath>>();
        String text = ANNOTATION.in(recordObject).text();
        JsonText.parse(text.isEmpty() ? "{}" : text)
                .fields()
                .forEach((subject, paths) -> places.put(
                        subject,
                        paths.items().stream().map(SdkContract::readPath).collect(toCollection(LinkedHashSet::new))));
        return new SecretPlaces(places);
    }

    Obj annotate(Obj recordObject) {
        var json = new TreeMap<String, Json>();
        bySubject.forEach((subject, paths) -> json.compute(
                subject,
                (key, none) ->
                        paths.isEmpty() ? null : Json.array(paths.stream().map(SdkContract::writePath))));
        return json.isEmpty() ? recordObject : ANNOTATION.set(recordObject, Json.of(JsonText.print(new Obj(json))));
    }

    SecretPlaces and(SecretPlaces more) {
        var all = new TreeMap<>(bySubject);
        more.bySubject.forEach((subject, paths) -> all.merge(
                subject,
                paths,
                (one, other) -> Stream.concat(one.stream(), other.stream()).collect(toCollection(LinkedHashSet::new))));
        return new SecretPlaces(all);
    }

    Set<FieldPath> of(ObjectRef ref) {
        return bySubject.getOrDefault(subject(ref), Set.of());
    }

    Json markValues(Obj values) {
        Obj marked = values;
        for (FieldPath path : bySubject.getOrDefault(VALUES, Set.of())) {
            if (path.size() == 0) {
                return Json.secret(values);
            }
            marked = path.set(marked, Json.secret(path.in(marked).plain()));
        }
        return marked;
    }

    private static String subject(ObjectRef ref) {
        return ref.groupKind() + " " + ref.id();
    }
}
