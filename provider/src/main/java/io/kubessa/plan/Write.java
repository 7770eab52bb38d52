package io.kubessa.plan;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;

/**
 * The requests that carry out a plan.
 *
 * @param preparation a JSON patch to send first, if not empty: a change of managedFields, or a repair
 * @param body what to apply, with its guard against the wrong object; empty if the patch is all
 * @param force whether the apply takes fields from other managers
 * @param exact whether the apply is right only for the very version of the object that was planned on
 * @param twice whether the apply is repeated, since the first only moves our entry to another API version
 */
public record Write(
        String manager, List<Json> preparation, Optional<Obj> body, boolean force, boolean exact, boolean twice) {
    /** No stored object has this version, and the server drops it on creation: so this apply can only create. */
    public static Write creating(Obj body, String manager) {
        return new Write(manager, List.of(), Optional.of(Metadata.VERSION.set(body, Json.of("1"))), true, false, false);
    }

    /** The body to apply to the object as it is after the preparation. */
    public Optional<Obj> bodyFor(Obj prepared) {
        return body.map(sent -> exact ? Metadata.VERSION.set(sent, Metadata.VERSION.in(prepared)) : sent);
    }
}
