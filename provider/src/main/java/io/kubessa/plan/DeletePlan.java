package io.kubessa.plan;

import io.kubessa.common.Json.Obj;
import io.kubessa.ssa.Holder;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;

/** What happens to an object when its resource leaves the stack, or makes way for its replacement. */
public sealed interface DeletePlan {
    record AlreadyGone() implements DeletePlan {}

    /**
     * The object is deleted.
     *
     * @param policyIsUnknown whether the saved annotation names no propagation policy, so that the safest is taken
     * @param takenAlong what goes with the object, and might be missed
     * @param unlisted the kinds among its contents that could not be looked at
     */
    record Delete(
            Obj live,
            Propagation propagation,
            boolean policyIsUnknown,
            boolean waitsUntilGone,
            List<Occupant> takenAlong,
            List<String> unlisted)
            implements DeletePlan {}

    /**
     * The object stays, without the resource's mark and the fields that it alone declared.
     *
     * @param fieldsStay the server's message, if the object cannot do without those fields
     */
    record LetGo(Obj live, Write write, Stays reason, Optional<String> fieldsStay) implements DeletePlan {}

    /** The resource leaves the stack, and nothing is written. */
    record Leave(Stays reason) implements DeletePlan {}

    /** The resource stays in the stack. */
    record Refused(Objection reason) implements DeletePlan {}

    /** Why the object outlives the resource. */
    sealed interface Stays {
        /** {@code resource} is empty for a holder that this run has not declared. */
        record KnownHolder(Holder holder, Optional<Urn> resource, boolean isReplacement, boolean sameStack) {}

        record Held(List<KnownHolder> holders) implements Stays {}

        record Declared(Urn by) implements Stays {}

        /** Another Patch now applies under the same manager. */
        record ManagerInUse(String manager) implements Stays {}

        enum Plain implements Stays {
            ONLY_PATCHED,
            ANOTHER_OBJECT,
            MARK_LOST,
            OUTLIVES_ITS_RELEASE,
            LEFT_ITS_RELEASE,
            CLUSTER_UNREACHABLE
        }
    }

    sealed interface Objection {
        /** Another resource declares the object, and has not taken it over yet. */
        record NotTakenOver(Urn by) implements Objection {}

        /** The object that is to replace this one is refused, or cannot be checked. */
        record SuccessorInDoubt(String doubt) implements Objection {}

        record Occupied(List<Occupant> occupants) implements Objection {}

        record PatchIsNeeded(String serverMessage) implements Objection {}
    }
}
