package io.kubessa.planner;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Difference;
import io.kubessa.ssa.FieldPreserver;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.StoredForm;
import java.util.List;
import java.util.Optional;

/** Says for each difference between the live object and the dry run's result where it comes from and whether to go ahead. */
final class ChangeClassifier {
    /** {@code scope} is what must stay as it is if the change is left out. */
    record Classified(Change change, DriftRule.Action action, FieldPath scope) {}

    private final DesiredObject desired;
    private final Settings settings;
    private final Obj live;
    private final Obj declared;
    private final Obj previous;
    private final Ownership ownership;
    private final FieldSet shape;
    private final Obj lastSeen;
    private final Holders holders;
    private final boolean continuesEarlierHolder;
    private final boolean appliedByPulumi;

    ChangeClassifier(
            DesiredObject desired,
            Settings settings,
            Obj live,
            Obj declared,
            ManagerMigration migration,
            FieldSet shape) {
        this.desired = desired;
        this.settings = settings;
        this.live = live;
        this.declared = declared;
        this.shape = shape;
        previous = migration.previous();
        ownership = migration.ownership();
        lastSeen = desired.saved().map(saved -> saved.object().plain().asObj()).orElse(Obj.EMPTY);
        holders = desired.holdersOf(live);
        boolean officialPluginHasIt = holders.isEmpty()
                && !desired.isPatch()
                && ownership.others().stream().anyMatch(owner -> Owner.isPluginsName(owner.manager()));
        continuesEarlierHolder = desired.saved().isEmpty() && (holders.includeThisStack() || officialPluginHasIt);
        appliedByPulumi = !holders.ofThisResource().isEmpty()
                || !Ownership.of(live, desired.manager()).ours().isEmpty();
    }

    Classified classify(Difference change, List<FieldPath> obstacles) {
        Classified classified = attribute(change, obstacles);
        return mayBeSecret(change)
                ? new Classified(classified.change().asMaybeSecret(), classified.action(), classified.scope())
                : classified;
    }

    /** Another resource's state has not come by yet, and a run that was killed after its write saved none. */
    private boolean mayBeSecret(Difference change) {
        FieldPath path = change.path();
        if (!change.live().holds(Str.class::isInstance) || !change.live().equals(path.in(live))) {
            return false;
        }
        boolean unsaved =
                !ownership.ours().at(FieldPreserver.unitOf(path, shape)).isEmpty()
                        && appliedByPulumi
                        && !change.live().equals(path.in(lastSeen))
                        && !change.live().equals(path.in(previous));
        boolean anothers = ownership.others().stream()
                .anyMatch(owner -> Owner.isResource(owner.entry())
                        && !owner.fields()
                                .at(FieldPreserver.unitOf(path, shape))
                                .isEmpty());
        return unsaved || anothers;
    }

    private Classified attribute(Difference change, List<FieldPath> obstacles) {
        FieldPath unit = FieldPreserver.unitOf(change.path(), shape);
        Optional<FieldPath> obstacle =
                obstacles.stream().filter(change.path()::isWithin).findFirst();
        if (obstacle.isPresent()) {
            List<Owner> owners = ownership.others().stream()
                    .filter(owner -> !owner.fields().at(obstacle.get()).isEmpty())
                    .toList();
            FieldPath scope = obstacle.get().parent();
            return new Classified(
                    Change.of(change, Change.Cause.REPAIR, owners),
                    decide(changedBy(owners, true), programChanged(scope)),
                    scope);
        }
        if (!unit.in(declared).isPresent()) {
            Change.Cause dropped = change.result().isPresent() ? Change.Cause.DEFAULT : Change.Cause.PROGRAM;
            boolean wasOurs =
                    unit.in(previous).isPresent() || ownership.ours().at(unit).member();
            return new Classified(
                    Change.of(change, wasOurs ? dropped : Change.Cause.SERVER, List.of()),
                    DriftRule.Action.APPLY,
                    unit);
        }
        List<Owner> owners = changedOnlyWhereIgnored(unit) ? List.of() : ownership.othersOwning(unit);
        boolean programChanged = programChanged(unit)
                && !unit.in(previous).equals(unit.equals(change.path()) ? change.result() : unit.in(declared));
        boolean wasDeclared = desired.saved().isPresent() && unit.in(previous).isPresent();
        boolean stillOurs = ownership.ours().at(unit).member();
        boolean gone =
                wasDeclared && !stillOurs && !unit.in(live).isPresent() && !StoredForm.isBlank(unit.in(previous));
        boolean serversOwn = !programChanged
                && stillOurs
                && change.live().equals(change.path().in(lastSeen))
                && !change.result().equals(change.path().in(declared));
        DriftRule.ChangedBy changedBy = gone || (owners.isEmpty() && !programChanged && !serversOwn)
                ? DriftRule.ChangedBy.PERSON
                : changedBy(owners, wasDeclared || !desired.isPatch());
        if (continuesEarlierHolder && changedBy != DriftRule.ChangedBy.NONE && !owners.isEmpty()) {
            // The earlier holder may have ignored this field, and its inputs and ignoreChanges are not known here.
            return new Classified(Change.of(change, Change.Cause.DRIFT, owners), DriftRule.Action.LEAVE, unit);
        }
        if (!programChanged
                && (gone || !owners.isEmpty())
                && changedBy == DriftRule.ChangedBy.PERSON
                && desired.run().previewed().lacked(change.path(), owners)) {
            return new Classified(Change.of(change, Change.Cause.DRIFT, owners), DriftRule.Action.LEAVE, unit);
        }
        Change.Cause cause = programChanged ? Change.Cause.PROGRAM : Change.Cause.DRIFT;
        boolean filledIn = programChanged
                && !change.path().in(declared).isPresent()
                && !change.path().in(previous).isPresent()
                && owners.isEmpty();
        return new Classified(
                Change.of(change, serversOwn || filledIn ? Change.Cause.SERVER : cause, owners),
                decide(changedBy, programChanged),
                unit);
    }

    /**
     * Whether a webhook merely writes its own value anew, as one that stamps the time does with every request. That is no
     * reason to write.
     */
    boolean isRestamp(Change change) {
        if (!change.managers().isEmpty()
                || !change.live().isPresent()
                || !change.result().isPresent()
                || change.live().isContainer()) {
            return false;
        }
        Json asked = change.path().in(declared);
        if (!asked.isPresent()) {
            return change.cause() == Change.Cause.SERVER;
        }
        return asked.equals(change.path().in(previous))
                && ownership
                        .ours()
                        .at(FieldPreserver.unitOf(change.path(), shape))
                        .member()
                && !asked.equals(change.live())
                && !asked.equals(change.result())
                && !change.path().in(lastSeen).equals(change.result());
    }

    /** Whether a difference from a local guess is real, and not just the server's way of writing what was declared. */
    boolean isEvident(Difference change) {
        FieldPath unit = FieldPreserver.unitOf(change.path(), shape);
        boolean untouched = ownership.ours().at(unit).member()
                || (!change.live().isPresent() && StoredForm.isBlank(change.result()))
                || (change.live().equals(change.path().in(lastSeen))
                        && ownership.othersOwning(unit).isEmpty());
        return programChanged(change.path()) || !untouched;
    }

    Change unknownAt(FieldPath path) {
        var difference = new Difference(path, path.in(live), Json.UNKNOWN);
        Change change = Change.of(difference, Change.Cause.PROGRAM);
        return mayBeSecret(difference) ? change.asMaybeSecret() : change;
    }

    /** Says why these changes are left out. */
    Note leftAlone(List<Change> changes) {
        if (continuesEarlierHolder) {
            return new Note.LeftInTakeover(changes);
        }
        boolean unshown = settings.drift() == DriftPolicy.RESTORE
                && changes.stream()
                        .anyMatch(change -> desired.run().previewed().lacked(change.path(), change.owners())
                                && change.owners().stream().allMatch(owner -> settings.isManual(owner.manager())));
        return unshown ? new Note.LeftUnshown(changes) : new Note.LeftAlone(changes);
    }

    boolean programChanged(FieldPath path) {
        return !path.in(previous).equals(path.in(declared));
    }

    private DriftRule.Action decide(DriftRule.ChangedBy changedBy, boolean programChanged) {
        return DriftRule.decide(changedBy, programChanged, DriftRule.isForced(desired, settings), settings.drift());
    }

    /** A Patch takes a field that it has never held only by force, even from a person. */
    private DriftRule.ChangedBy changedBy(List<Owner> owners, boolean mayOverrulePeople) {
        List<Owner> others = owners.stream().filter(owner -> !yields(owner)).toList();
        if (others.isEmpty()) {
            return DriftRule.ChangedBy.NONE;
        }
        return mayOverrulePeople && others.stream().allMatch(owner -> settings.isManual(owner.manager()))
                ? DriftRule.ChangedBy.PERSON
                : DriftRule.ChangedBy.MANAGER;
    }

    /** Another holder from this stack, or the official plugin on an object that the user asked to adopt. */
    private boolean yields(Owner owner) {
        return holders.isOfAnotherHolderInThisStack(owner)
                || (desired.saved().isEmpty()
                        && !desired.isPatch()
                        && holders.others().isEmpty()
                        && Owner.isPluginsName(owner.manager()));
    }

    /** A list that is one value changes owner as a whole, even if the other manager touched only what is ignored. */
    private boolean changedOnlyWhereIgnored(FieldPath unit) {
        return !desired.ignored().isEmpty()
                && !StoredForm.reflects(unit.in(live), unit.in(previous))
                && StoredForm.reflects(
                        unit.in(live),
                        unit.in(new FieldPreserver(live, ownership).preserve(previous, desired.ignored())));
    }
}
