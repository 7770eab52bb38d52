package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;

/**
 * The requests that carry out a plan.
 *
 * @param preparation a JSON patch to send first, if not empty: a hand-over or a repair
 * @param body what to apply, with its guard against the wrong object
 * @param force whether the apply takes fields from other managers
 * @param exact whether the apply is right only for the very version of the object that was planned on
 */
public record Write(List<Json> preparation, Obj body, boolean force, boolean exact) {
    static final FieldPath VERSION = FieldPath.of("metadata", "resourceVersion");
    static final FieldPath UID = FieldPath.of("metadata", "uid");

    /** No stored object has this version, and the server drops it on creation: so this apply can only create. */
    static Write creating(Obj body) {
        return new Write(List.of(), VERSION.set(body, Json.of("1")), true, false);
    }

    /** The body to apply to the object as it is after the preparation. */
    public Obj bodyFor(Obj prepared) {
        return exact ? VERSION.set(body, VERSION.in(prepared)) : body;
    }
}
