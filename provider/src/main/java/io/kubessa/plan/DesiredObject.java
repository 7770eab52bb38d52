package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What one resource wants of its object.
 *
 * @param inputs the checked inputs, which may hold secrets and unknowns
 * @param saved what the stack remembers; empty for a resource that is being created
 */
public record DesiredObject(
        ObjectRef ref,
        Obj inputs,
        Optional<SavedState> saved,
        String manager,
        Role role,
        List<FieldPath> ignored,
        RunFacts run) {
    public boolean isPatch() {
        return role instanceof Role.Patches;
    }

    public Optional<Mark> mark() {
        return role instanceof Role.Holds holds ? Optional.of(holds.mark()) : Optional.empty();
    }

    /** The saved mark, if it is from before the stack was renamed or the resource moved to another. */
    public Optional<Mark> formerMark() {
        return saved.flatMap(SavedState::mark)
                .filter(old -> mark().filter(own -> !own.isOfSameStackAs(old)).isPresent());
    }

    /** The live object's holders, as this resource sees them. */
    public Holders holdersOf(Obj live) {
        return Holders.of(live, mark(), formerMark());
    }

    public boolean inputsChanged() {
        return saved.isEmpty() || !saved.get().inputs().equals(inputs);
    }

    /** With the same change made to the new inputs and the saved ones. */
    public DesiredObject mapInputs(UnaryOperator<Obj> change) {
        return new DesiredObject(
                ref,
                change.apply(inputs),
                saved.map(old -> old.withInputs(change.apply(old.inputs()))),
                manager,
                role,
                ignored,
                run);
    }

    /** As the holder of the saved object, for inputs that name another. */
    public DesiredObject holding(Optional<Mark> savedMark) {
        Role old = role instanceof Role.Holds holds
                ? new Role.Holds(savedMark.orElse(holds.mark()), holds.markManager())
                : role;
        return new DesiredObject(ref, inputs, saved, manager, old, ignored, run);
    }
}
