package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import java.util.List;

/** Something about a plan that its changes do not show. */
public sealed interface Note {
    /** Whether the object will lack something that the program asks for. */
    default boolean leavesADifference() {
        return this instanceof LeftAlone
                || this instanceof LeftUnshown
                || this instanceof LeftInTakeover
                || this instanceof LeftGone;
    }

    /** The notes that need no details. */
    enum Plain implements Note {
        /**
         * A Create meets the object that an earlier Create of the same resource made. A preview is not told whether a
         * Delete comes before it.
         */
        KEPT_UNLESS_DELETED_FIRST,
        DATA_LOST_IF_DELETED_FIRST,
        TAKEN_OVER_FROM_THIS_STACK,
        MARK_RENEWED,
        MARK_ADDED,
        CLUSTER_CHANGED,
        NO_DRY_RUN,
        RUN_AGAIN,
        RESTORED,
        RESTORED_WITHOUT_DATA,
        DATA_MAY_BE_LOST
    }

    record Adopted(List<String> managers) implements Note {}

    /** These fields go when the object's earlier holder lets go of it. */
    record LeftToEarlierHolder(List<FieldPath> paths, boolean resetsReplicas) implements Note {}

    record Migrated(List<String> from, boolean removesLastApplied) implements Note {}

    /** Another resource has set these fields to the declared values, and this one becomes an owner too. */
    record SharesFields(List<FieldPath> paths) implements Note {}

    /** Differences from the program that are not undone. */
    record LeftAlone(List<Change> changes) implements Note {}

    /** The marks of format 1, which were labels, are replaced by marks in managedFields. */
    record LabelsRemoved(List<FieldPath> paths) implements Note {}

    /** The object is updated and not replaced, which would lose these values. */
    record InPlaceToKeep(List<FieldPath> paths) implements Note {}

    /** The new object of a replacement will not have these live values. */
    record NotCarriedOver(List<FieldPath> paths) implements Note {}

    /** A new resource is not told its ignoreChanges, so it leaves what others changed to its next update. */
    record LeftInTakeover(List<Change> changes) implements Note {}

    /** A person changed these after the preview that the user agreed to. */
    record LeftUnshown(List<Change> changes) implements Note {}

    /** The program has dropped these fields, which other managers keep. */
    record KeptByOthers(List<Change> changes) implements Note {}

    /** The program has changed or dropped these fields, and the server leaves them as they are. */
    record KeptByServer(List<FieldPath> paths) implements Note {}

    record ReplicasReset(Json to) implements Note {}

    record LeftGone(NotRestored reason) implements Note {}
}
