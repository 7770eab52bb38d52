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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Keeps the passwords, certificates and times that a Chart's templates generate, until the chart or its values change. Each
 * child's inputs carry a note with its values and the digest of both. The first child with such a value also carries those of its siblings, so
 * that a certificate still matches its authority when an earlier run stopped between the two.
 */
public final class GeneratedValues {
    /** The key of the note. It is never sent to the cluster, and the CLI shows no key that starts so. */
    public static final String NOTE = "__generated";

    /** A value is known again by what a transformation leaves as it is. */
    private record Fingerprint(String origin, Step key, Json value) {}

    private record Slot(String digest, String name) {}

    /** {@code carried} are the values that the note holds, by their slots' names. */
    private record Child(String digest, Map<FieldPath, String> slots, Map<String, Json> carried) {}

    private final Map<Fingerprint, Slot> rendered = new HashMap<>();
    private final Map<String, Child> children = new HashMap<>();
    private final Map<String, Map<String, Json>> firstChildsValues = new HashMap<>();
    private final Map<Slot, Json> kept = new HashMap<>();
    private final Map<Slot, Set<String>> fixedWords = new HashMap<>();
    private final Set<String> changedDigests = new HashSet<>();

    /** {@code repeated} is the object as a second rendering gave it. */
    public synchronized void noteRendered(
            String digest, String origin, Obj object, Obj repeated, List<FieldPath> generated) {
        ObjectRef ref = ObjectRef.of(object);
        for (FieldPath path : generated) {
            if (!path.equals(Metadata.NAME)) {
                var slot = new Slot(digest, ref + " " + path);
                rendered.putIfAbsent(
                        new Fingerprint(origin, path.last(), path.in(object).plain()), slot);
                fixedWords.put(
                        slot,
                        GeneratedText.fixedWords(GeneratedText.at(path, object), GeneratedText.at(path, repeated)));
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
                    new Fingerprint(origin, path.last(), path.in(object).plain()));
            if (slot != null) {
                digest = slot.digest();
                slots.put(SecretData.asStored(path), slot.name());
            }
        }
        boolean isFirst = !slots.isEmpty() && !firstChildsValues.containsKey(digest);
        Map<String, Json> all =
                slots.isEmpty() ? new TreeMap<>() : firstChildsValues.computeIfAbsent(digest, any -> new TreeMap<>());
        slots.forEach((path, name) -> all.putIfAbsent(name, path.in(stored).plain()));
        children.put(urn.typeAndName(), new Child(digest, slots, isFirst ? all : Map.of()));
        return !slots.isEmpty();
    }

    public synchronized boolean hasAny(Urn urn) {
        Child child = children.get(urn.typeAndName());
        return child != null && !child.slots().isEmpty();
    }

    /**
     * The checked inputs of a resource, with the generated values that it is to keep.
     *
     * @param old its saved inputs, which have no note if the official plugin saved them; or the live object that it takes over
     */
    public synchronized Obj keep(Urn urn, Obj inputs, Obj old) {
        Child child = children.get(urn.typeAndName());
        if (child == null || child.slots().isEmpty()) {
            return inputs;
        }
        Json note = old.get(NOTE).isPresent() ? JsonText.parse(old.text(NOTE)) : Json.ABSENT;
        if (!note.isPresent()) {
            keepByPlace(child, inputs, SecretData.foldStringData(old));
        } else if (note.text("digest").equals(child.digest())) {
            note.get("values")
                    .fields()
                    .forEach((name, value) -> kept.putIfAbsent(new Slot(child.digest(), name), value));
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

    /** Without a note, only the values themselves can show that the chart or its values have changed. */
    private void keepByPlace(Child child, Obj inputs, Obj old) {
        var found = new HashMap<Slot, Json>();
        child.slots().forEach((path, name) -> {
            var slot = new Slot(child.digest(), name);
            Json value = path.in(old).plain();
            boolean isSameEntry = path.parent().equals(FieldPath.of("data"))
                    || path.parent()
                            .in(old)
                            .text("name")
                            .equals(path.parent().in(inputs).text("name"));
            if (value.isPresent() && !value.isContainer() && isSameEntry) {
                found.put(slot, value);
                if (!GeneratedText.wordsOf(GeneratedText.at(path, old))
                        .containsAll(fixedWords.getOrDefault(slot, Set.of()))) {
                    changedDigests.add(child.digest());
                }
            }
        });
        if (!changedDigests.contains(child.digest())) {
            kept.putAll(found);
        }
    }

    /** Adds the note to the checked inputs of a Chart's child. It is one text, so that its parts are not each masked as secrets. */
    public synchronized Obj withNote(Urn urn, Obj inputs) {
        Child child = children.get(urn.typeAndName());
        if (child == null || child.slots().isEmpty()) {
            return child == null ? inputs : inputs.with(NOTE, "{}");
        }
        var values = new TreeMap<>(child.carried());
        values.replaceAll((name, fresh) -> kept.getOrDefault(new Slot(child.digest(), name), fresh));
        child.slots().forEach((path, name) -> values.put(name, path.in(inputs).plain()));
        values.values().removeIf(value -> !value.isPresent() || value.isUnknown());
        return inputs.with(
                NOTE,
                Json.secret(Json.of(
                        JsonText.print(Obj.EMPTY.with("digest", child.digest()).with("values", new Obj(values))))));
    }
}
