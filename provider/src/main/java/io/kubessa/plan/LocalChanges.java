package io.kubessa.plan;

import io.kubessa.ssa.FieldSet;
import java.util.List;

/** How the inputs differ from those last written: all that can be said without the live object. */
public final class LocalChanges {
    private LocalChanges() {}

    public static List<Change> of(Intent intent) {
        return intent.saved().stream()
                .flatMap(saved ->
                        Differ.between(Body.of(saved.inputs()), Body.of(intent.inputs()), FieldSet.EMPTY).stream())
                .toList();
    }
}
