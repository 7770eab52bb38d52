package io.kubessa.planner;

import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.FieldSet;
import java.util.List;

/** How the inputs differ from those last written: all that can be said without the live object. */
public final class LocalChanges {
    private LocalChanges() {}

    public static List<Change> of(DesiredObject desired) {
        return of(desired, FieldSet.EMPTY);
    }

    /** {@code shape} tells which lists have keys. */
    static List<Change> of(DesiredObject desired, FieldSet shape) {
        return desired.saved().stream()
                .flatMap(saved ->
                        Differ.between(ApplyBody.of(saved.inputs()), ApplyBody.of(desired.inputs()), shape).stream())
                .map(difference -> Change.of(difference, Change.Cause.PROGRAM))
                .toList();
    }
}
