package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.ssa.Difference;
import io.kubessa.ssa.Owner;
import java.util.List;

/**
 * One value that a run would change.
 *
 * @param owners those who own it now, if others do
 * @param mayBeSecret whether a Pulumi resource wrote the live value, and this one's state cannot show that it is no secret
 */
public record Change(FieldPath path, Json live, Json result, Cause cause, List<Owner> owners, boolean mayBeSecret) {
    public enum Cause {
        PROGRAM,
        /** The program dropped the field, and the server fills it in. */
        DEFAULT,
        DRIFT,
        /** A default or a webhook. */
        SERVER,
        /** An undeclared field that stands in the way of the change. */
        REPAIR,
        /** The inputs differ and the object does not. */
        INPUTS_ONLY
    }

    public static Change of(Difference difference, Cause cause) {
        return of(difference, cause, List.of());
    }

    public static Change of(Difference difference, Cause cause, List<Owner> owners) {
        return new Change(difference.path(), difference.live(), difference.result(), cause, owners, false);
    }

    public Change asMaybeSecret() {
        return new Change(path, live, result, cause, owners, true);
    }

    public List<String> managers() {
        return owners.stream().map(Owner::toString).distinct().toList();
    }
}
