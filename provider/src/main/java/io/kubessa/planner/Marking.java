package io.kubessa.planner;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Role;
import io.kubessa.plan.Write;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.Pin;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How a write leaves a resource's mark on its object, and takes away those that it supersedes.
 *
 * <p>An entry that carries a mark has {@link Mark#withLastingClaim}. Only one manager can have that; any other holder gets a {@link Pin}.
 *
 * @param keepsLabel whether the resource's label of format 1 stays
 */
record Marking(DesiredObject desired, Obj live, boolean keepsLabel) {
    private static final FieldPath GENERATE_NAME = Metadata.ALL.child("generateName");

    /** A new object is always written under the mark's own manager, so that it never exists without a mark. */
    static Write creating(DesiredObject desired, Obj body) {
        if (!(desired.role() instanceof Role.Holds holds)) {
            throw new IllegalArgumentException("A Patch never creates its target");
        }
        return Write.creating(Mark.withLastingClaim(body), holds.markManager());
    }

    /**
     * The JSON patch that gives a new object's fields to the manager that its resource names, and pins the mark. It tests our
     * entry and not the object's version, which a controller changes at once. Empty if that entry is not the only Apply entry.
     */
    static List<Json> handingOver(DesiredObject desired, Obj created) {
        if (!(desired.role() instanceof Role.Holds holds)) {
            return List.of();
        }
        Ownership now = Ownership.of(created, holds.markManager());
        if (now.ours().isEmpty()
                || !now.pins().isEmpty()
                || !now.others().stream().allMatch(Owner::isUpdate)) {
            return List.of();
        }
        Obj entry = Owner.applyEntry(created, holds.markManager()).asObj();
        String place = "/metadata/managedFields/"
                + Metadata.MANAGED_FIELDS.in(created).items().indexOf(entry);
        var fields = new Owner(
                entry.with("manager", desired.manager()),
                GENERATE_NAME.in(desired.inputs()).isPresent()
                        ? now.ours()
                        : now.ours().without(GENERATE_NAME));
        Owner pin = Pin.forMark(
                holds.markManager(), desired.manager(), desired.ref().apiVersion());
        return List.of(
                JsonPatch.test("/metadata/uid", Metadata.UID.in(created)),
                JsonPatch.test(place, entry),
                fields.fields().isEmpty() ? JsonPatch.remove(place) : JsonPatch.replace(place, fields.toJson()),
                JsonPatch.add("/metadata/managedFields/-", pin.toJson()));
    }

    /** Adds what keeps our entry alive, and each label that would go if our manager did not send it again. */
    Obj onBody(Obj body) {
        if (!(desired.role() instanceof Role.Holds holds)) {
            return body;
        }
        Ownership now = Ownership.of(live, desired.manager());
        Obj marked = entryIsEnough(holds, now) ? Mark.withLastingClaim(body) : body;
        Stream<Mark> kept = Stream.concat(
                desired.holdersOf(live).others().stream().map(Holder::mark),
                keepsLabel ? Stream.of(holds.mark()) : Stream.empty());
        for (Mark mark :
                kept.filter(mark -> now.ours().at(mark.labelPath()).member()).toList()) {
            marked = mark.withLabelOn(marked);
        }
        return marked;
    }

    /** The pins that the object is to have. */
    List<Owner> pins() {
        Ownership now = Ownership.of(live, desired.manager());
        if (!(desired.role() instanceof Role.Holds holds)) {
            return now.pins();
        }
        Owner own = Pin.forMark(
                holds.markManager(), desired.manager(), desired.ref().apiVersion());
        Predicate<Owner> isOwn =
                pin -> pin.manager().equals(own.manager()) && pin.fields().equals(own.fields());
        List<Mark> ofThisResource = desired.holdersOf(live).ofThisResource().stream()
                .map(Holder::mark)
                .toList();
        var pins = new ArrayList<>(now.pins());
        pins.removeIf(pin -> !isOwn.test(pin)
                && Mark.ofManager(pin.manager())
                        .filter(ofThisResource::contains)
                        .isPresent());
        if (!entryIsEnough(holds, now) && pins.stream().noneMatch(isOwn)) {
            pins.add(own);
        }
        return pins;
    }

    /** The labels of format 1 that this write removes. */
    List<FieldPath> labelsToRemove() {
        return keepsLabel ? List.of() : labelsOf(desired.holdersOf(live));
    }

    static List<FieldPath> labelsOf(Holders holders) {
        return holders.ofThisResource().stream()
                .filter(Holder::hasLabel)
                .map(holder -> holder.mark().labelPath())
                .toList();
    }

    private boolean entryIsEnough(Role.Holds holds, Ownership now) {
        if (!desired.manager().equals(holds.markManager())) {
            return false;
        }
        Set<String> superseded = desired.holdersOf(live).managersOfThisResource();
        return GENERATE_NAME.in(desired.inputs()).isPresent()
                || (!GENERATE_NAME.in(live).isPresent()
                        && now.othersOwning(GENERATE_NAME).stream()
                                .map(Owner::manager)
                                .allMatch(superseded::contains));
    }
}
