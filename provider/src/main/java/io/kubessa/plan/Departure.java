package io.kubessa.plan;

import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;

/**
 * A resource that leaves the stack or makes way for its replacement, and what the rest of the run has to do with its
 * object.
 *
 * @param declarers the other resources that declare the object in this run
 * @param successorDoubt why the object that is to replace this one might not be accepted
 * @param managerInUse whether a Patch of this run applies to the object under the same manager
 */
public record Departure(
        Urn urn,
        SavedState saved,
        String manager,
        boolean patch,
        List<Declarer> declarers,
        Optional<String> successorDoubt,
        boolean managerInUse) {
    /** {@code inState} says that the stack had the resource before this run. */
    public record Declarer(Urn urn, boolean inState) {}
}
