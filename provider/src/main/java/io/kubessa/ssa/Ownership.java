package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.support.JsonPatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An object's {@code managedFields}, split into what one manager applied, everyone else's entries, and the pins. */
public record Ownership(String manager, FieldSet ours, List<Owner> others, List<Owner> pins) {
    public static Ownership of(Json object, String manager) {
        FieldSet ours = FieldSet.EMPTY;
        var others = new ArrayList<Owner>();
        var pins = new ArrayList<Owner>();
        for (Json entry : object.get("metadata", "managedFields").items()) {
            var owner = new Owner(entry.asObj(), FieldSet.parse(entry.get("fieldsV1")));
            if (owner.isApplyBy(manager)) {
                ours = owner.fields();
            } else {
                (Pin.isPin(entry) ? pins : others).add(owner);
            }
        }
        return new Ownership(manager, ours, List.copyOf(others), List.copyOf(pins));
    }

    public FieldSet theirs() {
        return others.stream().map(Owner::fields).reduce(FieldSet.EMPTY, FieldSet::union);
    }

    /** Everything that anyone owns. Its shape tells keyed lists from those that are one value. */
    public FieldSet all() {
        return ours.union(theirs());
    }

    public List<Owner> othersOwning(FieldPath path) {
        return others.stream().filter(owner -> owner.owns(path)).toList();
    }

    public Ownership adding(FieldSet fields) {
        return withOurs(ours.union(fields));
    }

    /** Gives up the path and all below it. */
    public Ownership without(FieldPath path) {
        return withOurs(ours.without(path));
    }

    public Ownership withOurs(FieldSet fields) {
        return new Ownership(manager, fields, others, pins);
    }

    public Ownership withPins(List<Owner> entries) {
        return new Ownership(manager, ours, others, List.copyOf(entries));
    }

    public Ownership renamed(String name) {
        return new Ownership(name, ours, others, pins);
    }

    public Ownership mapOthers(UnaryOperator<Owner> change) {
        return new Ownership(
                manager,
                ours,
                others.stream()
                        .map(change)
                        .filter(owner -> !owner.fields().isEmpty())
                        .toList(),
                pins);
    }

    /** Makes the path ours alone, so that an apply which omits it removes it. */
    public Ownership taking(FieldPath path) {
        return adding(FieldSet.of(path))
                .mapOthers(owner -> owner.withFields(owner.fields().without(path)));
    }

    /** The operation of a JSON patch that stores these entries. */
    public Json asPatch(String apiVersion) {
        Stream<Owner> own = ours.isEmpty() ? Stream.empty() : Stream.of(Owner.applying(manager, apiVersion, ours));
        return JsonPatch.add(
                "/metadata/managedFields",
                Json.array(Stream.of(others.stream(), pins.stream(), own)
                        .flatMap(entries -> entries)
                        .map(Owner::toJson)));
    }
}
