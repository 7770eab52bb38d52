package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.ConventionalReplacements;
import io.kubessa.kinds.Storage;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.settings.Settings;
import java.util.List;
import java.util.Optional;

/**
 * Decides every replacement.
 *
 * @param current the live object; as it was saved if it cannot be read; empty if it is gone
 */
record ReplacementPolicy(Settings settings, DesiredObject desired, Obj current) {
    /** The changes that replace the object by convention, whatever the server would allow. */
    List<FieldPath> conventional(List<Change> changes) {
        if (desired.isPatch() || desired.saved().isEmpty() || changes.isEmpty() || isShared()) {
            return List.of();
        }
        List<FieldPath> table = ConventionalReplacements.of(desired.inputs(), settings);
        return changes.stream()
                .filter(change -> change.cause() == Change.Cause.PROGRAM || change.cause() == Change.Cause.DEFAULT)
                .map(Change::path)
                .filter(path -> table.stream().anyMatch(path::isWithin))
                .toList();
    }

    /** The replacement, or the refusal of it. */
    Plan decide(
            ReplaceReason reason, List<Change> changes, List<FieldPath> forcedBy, Optional<UncheckedReason> unchecked) {
        Optional<Refusal.Obstacle> obstacle = reason instanceof ReplaceReason.Immutable ? obstacle() : Optional.empty();
        if (obstacle.isPresent()) {
            return new Plan.Refused(changes, new Refusal.CannotReplace(forcedBy, reason, obstacle.get()));
        }
        return new Plan.Replace(
                changes, forcedBy, reason, unchecked, mayLoseData() ? List.of(Note.Plain.DATA_MAY_BE_LOST) : List.of());
    }

    private Optional<Refusal.Obstacle> obstacle() {
        if (desired.saved().isEmpty()) {
            return Optional.of(
                    desired.holdersOf(current).ofThisResource().isPresent()
                            ? Refusal.Obstacle.NOT_DELETED_FIRST
                            : Refusal.Obstacle.BEING_TAKEN_OVER);
        }
        if (isShared()) {
            return Optional.of(Refusal.Obstacle.HELD_BY_ANOTHER);
        }
        return mayLoseData() && !Annotation.ALLOW_REPLACE.isTrueOn(desired.inputs())
                ? Optional.of(Refusal.Obstacle.NEEDS_CONSENT)
                : Optional.empty();
    }

    private boolean isShared() {
        return !desired.holdersOf(current).others().isEmpty();
    }

    private boolean mayLoseData() {
        return !desired.isPatch() && Storage.mayHoldData(desired.ref().groupKind());
    }
}
