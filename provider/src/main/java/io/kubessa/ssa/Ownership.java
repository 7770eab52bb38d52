package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An object's {@code managedFields}, split into what one manager applied and everyone else's entries. */
public record Ownership(String manager, FieldSet ours, List<Owner> others) {
    public static Ownership of(Json object, String manager) {
        FieldSet ours = FieldSet.EMPTY;
        var others = new ArrayList<Owner>();
        for (Json entry : object.get("metadata", "managedFields").items()) {
            var owner = new Owner(entry.asObj(), FieldSet.parse(entry.get("fieldsV1")));
            if (owner.isApplyBy(manager)) {
                ours = owner.fields();
            } else {
                others.add(owner);
            }
        }
        return new Ownership(manager, ours, List.copyOf(others));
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
        return new Ownership(manager, ours.union(fields), others);
    }

    public Ownership mapOthers(UnaryOperator<Owner> change) {
        return new Ownership(
                manager,
                ours,
                others.stream()
                        .map(change)
                        .filter(owner -> !owner.fields().isEmpty())
                        .toList());
    }

    /** Makes the path ours alone, so that an apply which omits it removes it. */
    public Ownership taking(FieldPath path) {
        return adding(FieldSet.of(path))
                .mapOthers(owner -> owner.withFields(owner.fields().without(path)));
    }

    public Json toJson(String apiVersion) {
        Stream<Owner> own = ours.isEmpty() ? Stream.empty() : Stream.of(Owner.applying(manager, apiVersion, ours));
        return Json.array(Stream.concat(others.stream(), own).map(Owner::toJson));
    }
}
