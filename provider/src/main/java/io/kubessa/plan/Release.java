package io.kubessa.plan;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Ownership;
import io.kubessa.support.JsonPatch;
import java.util.List;
import java.util.Optional;

/** Plans how a resource lets go of an object that stays. */
public final class Release {
    private Release() {}

    /** The write that removes what this resource alone declared. Empty if it owns nothing that it may give up. */
    public static Optional<Write> of(Obj live, Saved saved, String manager, boolean patch, List<Mark> otherHolders) {
        Handover handover = Handover.continuing(Ownership.of(live, manager), saved, patch);
        FieldSet ours = handover.ownership().ours();
        if (ours.isEmpty()
                || otherHolders.stream().anyMatch(other -> ours.at(other.path()).member())) {
            return Optional.empty();
        }
        ObjectRef ref = ObjectRef.of(live);
        List<Json> preparation = handover.isNeeded()
                ? List.of(JsonPatch.add(
                        "/metadata/managedFields", handover.ownership().toJson(ref.apiVersion())))
                : List.of();
        return Optional.of(new Write(preparation, Write.UID.set(ref.skeleton(), Write.UID.in(live)), false, true));
    }
}
