package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.kinds.MutableFields;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Ownership;
import java.util.List;

/**
 * Tells from the inputs alone that a step is an update in place. The engine asks for diffs one at a time and runs
 * updates side by side, so such a Diff leaves the dry run to its Update.
 */
final class CertainUpdate {
    private CertainUpdate() {}

    /** The program's changes, given that the object is as it was saved. Empty unless they are surely made in place. */
    static List<Change> changesOf(DesiredObject desired, SavedState saved) {
        List<FieldPath> mutable = MutableFields.of(desired.ref().groupKind());
        // Without a mark the saved inputs are in the official plugin's form, and may differ where nothing changes.
        if (mutable.isEmpty()
                || saved.mark().isEmpty()
                || desired.isPatch()
                || desired.inputs().holdsUnknown()
                || Annotation.ALLOW_REPLACE.isTrueOn(desired.inputs())) {
            return List.of();
        }
        List<Change> changes = LocalChanges.of(
                desired, Ownership.of(saved.object(), desired.manager()).all());
        return changes.stream()
                        .map(Change::path)
                        .allMatch(path -> mutable.stream().anyMatch(path::isWithin))
                ? changes
                : List.of();
    }

    /** A webhook can make any field immutable. The engine has been told of an update, so that plan cannot be carried out. */
    static Plan withoutReplacement(Plan plan) {
        return plan instanceof Plan.Replace replace
                ? new Plan.Refused(
                        replace.changes(),
                        new Refusal.CannotReplace(
                                replace.forcedBy(), replace.reason(), Refusal.Obstacle.NOT_ASKED_FOR, List.of()))
                : plan;
    }
}
