package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.ConventionalReplacements;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Storage;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Propagation;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.plan.RunFacts;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Ownership;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides every replacement.
 *
 * @param current the live object; as it was saved if it cannot be read; empty if it is gone
 * @param holders empty if the object was not read
 * @param othersValues the live values that this resource leaves alone, and that a new object would not have
 */
record ReplacementPolicy(
        Settings settings,
        DesiredObject desired,
        Obj current,
        Optional<Holders> holders,
        List<FieldPath> othersValues) {
    /** {@code body} is what an update would send, and {@code ignored} are the live values that it leaves alone. */
    static ReplacementPolicy forLive(
            Settings settings, DesiredObject desired, Obj live, Obj body, List<FieldPath> ignored) {
        Ownership ownership = ManagerMigration.of(desired, live, body).ownership();
        Stream<FieldPath> othersData = Storage.dataKeys(live).stream()
                .filter(key -> !key.in(body).isPresent())
                .filter(key -> ownership.others().stream()
                        .anyMatch(owner -> owner.fields().asStored().at(key).member()));
        return new ReplacementPolicy(
                settings,
                desired,
                live,
                Optional.of(desired.holdersOf(live)),
                Stream.concat(othersData, ignored.stream()).distinct().toList());
    }

    static ReplacementPolicy forUnread(Settings settings, DesiredObject desired) {
        return new ReplacementPolicy(
                settings,
                desired,
                desired.saved().map(SavedState::object).orElse(Obj.EMPTY),
                Optional.empty(),
                List.of());
    }

    static ReplacementPolicy forGone(Settings settings, DesiredObject desired) {
        return new ReplacementPolicy(settings, desired, Obj.EMPTY, Optional.empty(), List.of());
    }

    /** The changes that replace the object by convention. Where that would lose anything, only the server decides. */
    List<FieldPath> conventional(List<Change> changes) {
        return othersValues.isEmpty() && !mayLoseData() && !isShared() && !hasLostItsMark()
                ? inConventionalTable(changes)
                : List.of();
    }

    /** Says why an update is made in place where programs would expect a new object. */
    Optional<Note> insteadOfConvention(List<Change> changes) {
        return othersValues.isEmpty() || inConventionalTable(changes).isEmpty()
                ? Optional.empty()
                : Optional.of(new Note.InPlaceToKeep(othersValues));
    }

    /** The replacement, or the refusal of it. */
    Plan decide(
            ReplaceReason reason, List<Change> changes, List<FieldPath> forcedBy, Optional<UncheckedReason> unchecked) {
        Optional<Refusal.Obstacle> obstacle = obstacle(reason);
        if (obstacle.isPresent()) {
            return new Plan.Refused(
                    changes,
                    new Refusal.CannotReplace(
                            forcedBy,
                            reason,
                            obstacle.get(),
                            holders.map(all -> all.patchRemovingOthers(current)).orElse(List.of())));
        }
        var notes = new ArrayList<Note>();
        if (mayLoseData() && !isShared()) {
            notes.add(Note.Plain.DATA_MAY_BE_LOST);
        }
        if (!othersValues.isEmpty()) {
            notes.add(new Note.NotCarriedOver(othersValues));
        }
        return desired.saved().isEmpty()
                ? new Plan.Recreate(
                        current,
                        Propagation.chosenIn(desired.inputs()).orElse(Propagation.ORPHAN),
                        changes,
                        forcedBy,
                        reason,
                        notes)
                : new Plan.Replace(changes, forcedBy, reason, unchecked, notes);
    }

    private List<FieldPath> inConventionalTable(List<Change> changes) {
        if (desired.isPatch() || desired.run().isInRelease() || desired.saved().isEmpty() || changes.isEmpty()) {
            return List.of();
        }
        List<FieldPath> table = ConventionalReplacements.of(desired.inputs(), settings);
        return changes.stream()
                .filter(change -> change.cause() == Change.Cause.PROGRAM || change.cause() == Change.Cause.DEFAULT)
                .map(Change::path)
                .filter(path -> table.stream().anyMatch(path::isWithin))
                .toList();
    }

    private Optional<Refusal.Obstacle> obstacle(ReplaceReason reason) {
        if (reason instanceof ReplaceReason.Renamed renamed) {
            // The old object has a name of its own, and its Delete sees to its other holders.
            return renamed.certainly() && !isShared() ? missingConsent() : Optional.empty();
        }
        if (reason instanceof ReplaceReason.Immutable immutable
                && Definitions.dropsStoredVersion(current, immutable.serverMessage())) {
            return Optional.of(Refusal.Obstacle.VERSION_STILL_STORED);
        }
        if (desired.saved().isEmpty()) {
            return obstacleInACreate()
                    .or(() -> desired.run().replacing() == RunFacts.Replacing.ASKED_FOR
                            ? Optional.empty()
                            : missingConsent());
        }
        if (reason instanceof ReplaceReason.Denied && !Annotation.ALLOW_REPLACE.isTrueOn(desired.inputs())) {
            return Optional.of(Refusal.Obstacle.NOT_ASKED_FOR);
        }
        if (isShared()) {
            return Optional.of(Refusal.Obstacle.HELD_BY_ANOTHER);
        }
        if (hasLostItsMark()) {
            return Optional.of(Refusal.Obstacle.MARK_LOST);
        }
        return missingConsent()
                .or(() -> desired.run().previewed().promisedAnUpdate()
                        ? Optional.of(Refusal.Obstacle.NOT_PREVIEWED)
                        : Optional.empty());
    }

    /** A Create deletes only what an earlier Create of its resource made, and no Namespace or CRD, whose contents only a Delete guards. */
    private Optional<Refusal.Obstacle> obstacleInACreate() {
        if (isShared() || holders.filter(all -> !all.ofThisResource().isEmpty()).isEmpty()) {
            return Optional.of(Refusal.Obstacle.BEING_TAKEN_OVER);
        }
        return desired.run().replacing() == RunFacts.Replacing.AFTER_DIFF
                        || Contents.of(current).isPresent()
                ? Optional.of(Refusal.Obstacle.NOT_DELETED_FIRST)
                : Optional.empty();
    }

    private Optional<Refusal.Obstacle> missingConsent() {
        return mayLoseData() && !Annotation.ALLOW_REPLACE.isTrueOn(desired.inputs())
                ? Optional.of(Refusal.Obstacle.NEEDS_CONSENT)
                : Optional.empty();
    }

    private boolean isShared() {
        return holders.filter(all -> !all.others().isEmpty()).isPresent();
    }

    /** Its Delete would leave the object. */
    private boolean hasLostItsMark() {
        return holders.isPresent()
                && !desired.run().isInRelease()
                && desired.saved()
                        .filter(saved -> saved.mark().isPresent()
                                && !saved.holdersOf(current).includeOwn())
                        .isPresent();
    }

    private boolean mayLoseData() {
        return !desired.isPatch()
                && !current.fields().isEmpty()
                && (Storage.mayHoldData(current) || !Collections.disjoint(othersValues, Storage.dataKeys(current)));
    }
}
