package io.kubessa.plan;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Metadata;
import java.util.Optional;

/**
 * What the stack remembers of an object, whichever plugin wrote it.
 *
 * @param object the live object at the last write or refresh
 * @param inputs the inputs of the last write
 * @param manager "" in state from before field managers were recorded
 * @param mark empty for a Patch, and for an object that was imported or that the official plugin wrote
 * @param cluster "" if unknown
 * @param settled present if {@code object} was all that {@code inputs} ask for, with a digest of what was ignored
 * @param failed whether the wait for its readiness failed
 */
public record SavedState(
        Obj object,
        Obj inputs,
        String manager,
        Optional<Mark> mark,
        String cluster,
        Optional<String> settled,
        boolean failed) {
    /** For an object that this run has not written. */
    public static SavedState unwritten(Obj object, Obj inputs, String manager, Optional<Mark> mark, String cluster) {
        return new SavedState(object, inputs, manager, mark, cluster, Optional.empty(), false);
    }

    public SavedState asFailed() {
        return new SavedState(object, inputs, manager, mark, cluster, settled, true);
    }

    public ObjectRef ref() {
        return ObjectRef.of(object);
    }

    public SavedState withInputs(Obj other) {
        return new SavedState(object, other, manager, mark, cluster, settled, failed);
    }

    public Holders holdersOf(Obj live) {
        return Holders.of(live, mark, Optional.empty());
    }

    /** Whether the live object is the one that was saved, or a restored copy that bears its mark. */
    public boolean isSameObjectAs(Obj live) {
        String uid = Metadata.UID.in(object).text();
        return uid.isEmpty()
                || uid.equals(Metadata.UID.in(live).text())
                || holdersOf(live).includeOwn();
    }
}
