package io.kubessa.planner;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Role;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.Difference;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.Pin;
import java.util.List;
import java.util.stream.Stream;

/**
 * Patches that apply under one manager's name. Pulumi's way to remove a field is one Patch that takes it and a second
 * that omits it, and each would undo the other in every run. So the later one records in a pin what it took away, and
 * after that neither touches what is the other's.
 */
record SharedManager(DesiredObject desired, Obj live, Obj previous, Obj declared) {
    /** The pins, with this Patch's own if it is new and another has applied under its manager. */
    List<Owner> withOwnPin(List<Owner> pins) {
        if (!(desired.role() instanceof Role.Patches patch)
                || desired.saved().isPresent()
                || ownership().ours().isEmpty()) {
            return pins;
        }
        Owner own = Pin.forRemovals(
                patch.id(), desired.manager(), appliedByAnother(), desired.ref().apiVersion());
        return Stream.concat(pins.stream().filter(pin -> !pin.manager().equals(own.manager())), Stream.of(own))
                .toList();
    }

    /** What this Patch must send as it is live: what the other has removed, and what the other has added. */
    List<FieldPath> pathsToLeave() {
        List<Owner> pins = desired.isPatch() && desired.saved().isPresent()
                ? ownership().pins().stream()
                        .filter(pin -> Pin.standsFor(pin, desired.manager()))
                        .toList()
                : List.of();
        if (pins.isEmpty() || !(desired.role() instanceof Role.Patches patch)) {
            return List.of();
        }
        Stream<FieldPath> removed = missing(declared, live).stream()
                .filter(path -> path.in(declared).equals(path.in(previous)))
                .filter(path -> pins.stream()
                        .anyMatch(pin -> !Pin.isOfPatch(pin, patch.id()) && Pin.recordsRemovalOf(pin, path)));
        Stream<FieldPath> added = appliedByAnother().stream()
                .filter(path -> pins.stream()
                        .noneMatch(pin -> Pin.isOfPatch(pin, patch.id()) && Pin.recordsRemovalOf(pin, path)));
        return Stream.concat(removed, added).toList();
    }

    private List<FieldPath> appliedByAnother() {
        return missing(ownership().ours().extractFrom(live).asObj(), declared).stream()
                .filter(path -> !path.in(previous).isPresent())
                .toList();
    }

    /** A list that one side lacks is named both whole and by its entries, since its keys are known only while it is live. */
    private List<FieldPath> missing(Obj from, Obj in) {
        FieldSet shape = ownership().all();
        return Stream.concat(Differ.between(from, in, shape).stream(), Differ.byEntry(from, in, shape).stream())
                .filter(difference -> !difference.result().isPresent())
                .map(Difference::path)
                .distinct()
                .toList();
    }

    private Ownership ownership() {
        return Ownership.of(live, desired.manager());
    }
}
