package io.kubessa.run;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import io.kubessa.kinds.SecretData;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Keeps the passwords, certificates and times that a Chart's templates generate, until the chart or its values change. Each
 * child's inputs carry a note with the digest of both. The first child with such a value also carries those of its siblings, so
 * that a certificate still matches its authority when an earlier run stopped between the two.
 */
public final class GeneratedValues {
    /** The key of the note. It is never sent to the cluster, and the CLI shows no key that starts so. */
    public static final String NOTE = "__generated";

    /** A value is known again by what a transformation leaves as it is. */
    private record Sighting(String origin, Step key, Json value) {}

    private record Slot(String digest, String name) {}

    /** {@code carried} are the values that the note holds, by their slots' names. */
    private record Child(String digest, Map<FieldPath, String> slots, Map<String, Json> carried) {}

    private final Map<Sighting, Slot> rendered = new HashMap<>();
    private final Map<String, Child> children = new HashMap<>();
    private final Map<String, Map<String, Json>> firstChildsValues = new HashMap<>();
    private final Map<Slot, Json> kept = new HashMap<>();

    public synchronized void noteRendered(String digest, String origin, Obj object, List<FieldPath> generated) {
        ObjectRef ref = ObjectRef.of(object);
        for (FieldPath path : generated) {
            if (!path.equals(Metadata.NAME)) {
                rendered.putIfAbsent(
                        new Sighting(origin, path.last(), path.in(object).plain()), new Slot(digest, ref + " " + path));
            }
        }
    }

    /** Notes a child of a Chart, in the order of registration, and says whether it has generated values. */
    public synchronized boolean expectChild(Urn urn, String origin, Obj object) {
        var slots = new LinkedHashMap<FieldPath, String>();
        String digest = "";
        Obj stored = SecretData.foldStringData(object);
        for (FieldPath path : rendered.isEmpty()
                ? List.<FieldPath>of()
                : FieldPath.allWhere(object.plain(), value -> !value.isContainer())) {
            Slot slot = rendered.get(
                    new Sighting(origin, path.last(), path.in(object).plain()));
            if (slot != null) {
                digest = slot.digest();
                slots.put(SecretData.asStored(path), slot.name());
            }
        }
        boolean isFirst = !slots.isEmpty() && !firstChildsValues.containsKey(digest);
        Map<String, Json> all =
                slots.isEmpty() ? new TreeMap<>() : firstChildsValues.computeIfAbsent(digest, any -> new TreeMap<>());
        slots.forEach((path, name) -> all.putIfAbsent(name, path.in(stored).plain()));
        children.put(key(urn), new Child(digest, slots, isFirst ? all : Map.of()));
        return !slots.isEmpty();
    }

    /** The checked inputs of a resource, with the generated values that it is to keep. Without a note, the old inputs are the official plugin's. */
    public synchronized Obj keep(Urn urn, Obj inputs, Obj old) {
        Child child = children.get(key(urn));
        if (child == null || child.slots().isEmpty()) {
            return inputs;
        }
        Json note = old.get(NOTE).isPresent() ? JsonText.parse(old.text(NOTE)) : Json.ABSENT;
        if (!note.isPresent() || note.text("digest").equals(child.digest())) {
            note.get("values")
                    .fields()
                    .forEach((name, value) -> kept.putIfAbsent(new Slot(child.digest(), name), value));
            Obj before = SecretData.foldStringData(old);
            child.slots().forEach((path, name) -> {
                if (path.in(before).isPresent() && !path.in(before).isContainer()) {
                    kept.put(new Slot(child.digest(), name), path.in(before).plain());
                }
            });
        }
        Obj result = inputs;
        for (var slot : child.slots().entrySet()) {
            Json value = kept.get(new Slot(child.digest(), slot.getValue()));
            Json fresh = slot.getKey().in(inputs);
            if (value != null && fresh.isPresent()) {
                result = slot.getKey().set(result, fresh instanceof Secret ? Json.secret(value) : value);
            }
        }
        return SecretData.mark(result);
    }

    /** Adds the note to the checked inputs of a Chart's child. It is one text, so that its parts are not each masked as secrets. */
    public synchronized Obj withNote(Urn urn, Obj inputs) {
        Child child = children.get(key(urn));
        if (child == null || child.slots().isEmpty()) {
            return child == null ? inputs : inputs.with(NOTE, "{}");
        }
        var values = new TreeMap<>(child.carried());
        values.replaceAll((name, fresh) -> kept.getOrDefault(new Slot(child.digest(), name), fresh));
        return inputs.with(
                NOTE,
                Json.secret(Json.of(
                        JsonText.print(Obj.EMPTY.with("digest", child.digest()).with("values", new Obj(values))))));
    }

    private static String key(Urn urn) {
        return urn.type() + "::" + urn.name();
    }
}
