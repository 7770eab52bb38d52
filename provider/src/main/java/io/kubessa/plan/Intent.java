package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.ssa.Mark;
import java.util.List;
import java.util.Optional;

/**
 * What one resource wants of its object.
 *
 * @param inputs the checked inputs, which may hold secrets and unknowns
 * @param saved what the stack remembers; empty for a resource that is being created
 * @param mark empty for a Patch resource, which holds some fields and never the object
 * @param adopt whether the user agreed to take over an object that exists
 */
public record Intent(
        ObjectRef ref,
        Obj inputs,
        Optional<Saved> saved,
        String manager,
        Optional<Mark> mark,
        List<FieldPath> ignored,
        boolean adopt) {
    public boolean isPatch() {
        return mark.isEmpty();
    }

    public boolean inputsChanged() {
        return saved.isEmpty() || !saved.get().inputs().equals(inputs);
    }

    Intent withoutNulls() {
        return new Intent(
                ref,
                Body.withoutNulls(inputs),
                saved.map(old -> old.withInputs(Body.withoutNulls(old.inputs()))),
                manager,
                mark,
                ignored,
                adopt);
    }

    /** The saved mark, if it is from before the stack was renamed or the resource moved to another. */
    Optional<Mark> formerMark() {
        return saved.flatMap(Saved::mark)
                .filter(old -> mark.filter(own -> !own.isOfSameStackAs(old)).isPresent());
    }

    /** A resource that has saved no mark takes the one under its own key. */
    Intent knowing(Obj live) {
        boolean markLost = saved.isPresent() && saved.get().mark().isEmpty();
        return new Intent(
                ref,
                inputs,
                saved,
                manager,
                mark.map(own -> markLost ? own.counterpartOn(live).orElse(own) : own),
                ignored,
                adopt);
    }

    Obj marked(Obj body) {
        return mark.map(own -> own.putOn(body)).orElse(body);
    }

    boolean isHeldByThisStack(Obj live) {
        return mark.filter(own -> Mark.allOn(live).stream().anyMatch(own::isOfSameStackAs))
                .isPresent();
    }

    /** The marks of other resources, of this stack or another. */
    List<Mark> otherHolders(Obj live) {
        return Mark.allOn(live).stream()
                .filter(other -> mark.isPresent()
                        && !other.key().equals(mark.get().key())
                        && !formerMark().equals(Optional.of(other)))
                .toList();
    }
}
