package io.kubessa.plan;

import io.kubessa.common.ObjectRef;
import io.kubessa.ssa.Holder;
import java.util.List;

/** An object that would go with a Namespace or a CRD, and that someone would miss. */
public record Occupant(ObjectRef ref, Claimant claimant, List<Holder> holders) {
    public enum Claimant {
        ANOTHER_STACK,
        /** The program still declares it. */
        THIS_RUN,
        /** A person or another deploying tool made it, and it may hold data. */
        SOMEONE,
        /** It has no mark, so it may be another stack's, or this one's and on its way out. */
        SOME_STACK,
        /** A claim of this stack, which is on its way out or was retained. */
        THIS_STACK,
        /** A claim that a controller made. */
        CONTROLLER
    }
}
