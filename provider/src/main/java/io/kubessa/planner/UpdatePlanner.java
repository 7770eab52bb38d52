package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.ServerAllocatedFields;
import io.kubessa.kinds.Workloads;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.plan.Write;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.Difference;
import io.kubessa.ssa.FieldPreserver;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.StoredForm;
import io.kubessa.ssa.UnownedKeys;
import io.kubessa.support.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Plans the change of one object that exists. */
final class UpdatePlanner {
    /** Leaving one field alone can uncover another, such as the map around it. */
    private static final int MOST_ROUNDS = 8;

    private static final FieldPath STATUS = FieldPath.of("status");

    private final ClusterView cluster;
    private final Settings settings;
    private final DesiredObject desired;
    private final Obj live;
    private final Marking marking;
    private final Obj declared;
    private final ManagerMigration migration;
    private final ProgramEdits edits;
    private final SharedManager sharedManager;
    private final StateChange stateChange;
    private final DryRunner dryRunner;
    private final ChangeClassifier classifier;

    private final List<FieldPath> unknowns;
    private final List<Change> leftAlone = new ArrayList<>();

    /** A label of format 1 goes only with a write that is due anyway, since operators copy it and would roll pods. */
    static Plan plan(
            ClusterView cluster, Settings settings, DesiredObject desired, Obj live, UnaryOperator<Obj> dryApply) {
        boolean keepsLabel = !settings.isOn(Setting.REMOVE_HOLDER_LABELS);
        Plan plan = new UpdatePlanner(cluster, settings, new Marking(desired, live, keepsLabel), dryApply).plan();
        boolean writes = plan instanceof Plan.Update update
                ? update.write().isPresent()
                : plan instanceof Plan.Unchecked && plan.differs();
        return keepsLabel
                        && writes
                        && !Marking.labelsOf(desired.holdersOf(live)).isEmpty()
                ? new UpdatePlanner(cluster, settings, new Marking(desired, live, false), dryApply).plan()
                : plan;
    }

    private UpdatePlanner(ClusterView cluster, Settings settings, Marking marking, UnaryOperator<Obj> dryApply) {
        this.marking = marking;
        this.cluster = cluster;
        this.settings = settings;
        desired = marking.desired();
        live = marking.live();

        Obj asked = ApplyBody.of(desired.inputs());
        unknowns = FieldPath.allWhere(asked, Json::isUnknown);
        declared = withUnknownsAsBefore(asked);
        ManagerMigration handedOver = ManagerMigration.planned(cluster, desired, live, declared);
        edits = new ProgramEdits(settings, desired, live, declared, handedOver);
        migration = handedOver.removing(marking.labelsToRemove()).removing(edits.toRemove(declared));
        stateChange = new StateChange(cluster, marking, migration, declared);
        sharedManager = new SharedManager(desired, live, migration.previous(), declared);
        dryRunner =
                new DryRunner(cluster, desired, live, migration, sharedManager.withOwnPin(marking.pins()), dryApply);
        classifier = new ChangeClassifier(desired, settings, live, declared, migration, dryRunner.shape());
    }

    private Plan plan() {
        var preserver = new FieldPreserver(live, migration.ownership());
        Obj body = preserver.preserve(preserver.preserve(declared, desired.ignored()), sharedManager.pathsToLeave());
        for (int round = 1; ; round++) {
            Obj addressed = addressed(body);
            DryRunResult dryRun = dryRunner.run(addressed);
            List<ChangeClassifier.Classified> classified = classified(dryRun, addressed);
            List<Change> changes = Stream.concat(
                            classified.stream().map(ChangeClassifier.Classified::change), unknownChanges())
                    .toList();
            List<ChangeClassifier.Classified> blocked = classified.stream()
                    .filter(entry -> entry.action() != DriftRule.Action.APPLY)
                    .toList();
            Obj frozen = blocked.isEmpty() && dryRun instanceof DryRunResult.Immutable immutable
                    ? preserver.preserve(body, notAskedFor(immutable, addressed))
                    : body;
            if (!frozen.equals(body) && round < MOST_ROUNDS) {
                leftAlone.addAll(givenUp(addressed, frozen));
                body = frozen;
                continue;
            }
            if (blocked.isEmpty()) {
                return conclude(dryRun, addressed, !body.equals(declared), changes);
            }
            List<Change> failing = blocked.stream()
                    .filter(entry -> entry.action() == DriftRule.Action.FAIL)
                    .map(ChangeClassifier.Classified::change)
                    .toList();
            if (!failing.isEmpty() || round == MOST_ROUNDS) {
                return new Plan.Refused(
                        changes, new Refusal.Conflict(List.copyOf(failing.isEmpty() ? leftAlone : failing)));
            }
            blocked.forEach(entry -> leftAlone.add(entry.change()));
            body = preserver.preserve(
                    body,
                    blocked.stream()
                            .map(ChangeClassifier.Classified::scope)
                            .distinct()
                            .toList());
        }
    }

    /** Where the live object differs from the program and stays so, because of ignoreChanges or of another manager. */
    private List<FieldPath> valuesLeftAlone() {
        Stream<FieldPath> ignored = desired.ignored().isEmpty()
                ? Stream.empty()
                : Differ.between(live, dryRunner.guess(declared), dryRunner.shape()).stream()
                        .filter(difference -> difference.live().isPresent()
                                && difference.result().isPresent())
                        .map(Difference::path)
                        .filter(path -> desired.ignored().stream().anyMatch(path.byPosition(live)::isWithin));
        return Stream.concat(ignored, leftAlone.stream().map(Change::path)).toList();
    }

    /** The values that the body asks for, and that it no longer does once the immutable part is left as it is. */
    private List<Change> givenUp(Obj body, Obj frozen) {
        return Differ.between(live, dryRunner.guess(body), dryRunner.shape()).stream()
                .filter(difference -> !difference.path().in(frozen).equals(difference.result())
                        && difference.path().in(declared).isPresent()
                        && !StoredForm.reflects(difference.live(), difference.result()))
                .map(difference -> classifier.classify(difference, List.of()).change())
                .filter(change -> change.cause() == Change.Cause.DRIFT)
                .toList();
    }

    /** Where the immutable part differs although the program is as before. Drift and webhooks never replace an object. */
    private List<FieldPath> notAskedFor(DryRunResult.Immutable immutable, Obj body) {
        return Differ.between(live, dryRunner.guess(body), dryRunner.shape()).stream()
                .map(Difference::path)
                .filter(path -> immutable.concerns(path, live)
                        && !classifier.programChanged(path)
                        && path.in(declared).isPresent())
                .toList();
    }

    private Plan conclude(DryRunResult dryRun, Obj body, boolean preserved, List<Change> changes) {
        if (dryRun instanceof DryRunResult.Rejected rejected && rejected.invalid() && unknowns.isEmpty()) {
            return ServerErrors.refused(changes, rejected.error(), true);
        }
        ReplacementPolicy replacements = ReplacementPolicy.forLive(settings, desired, live, body, valuesLeftAlone());
        Optional<Plan> replacement = new ReplacementPlanner(cluster, desired, live, replacements)
                .plan(dryRun, changes, edits.needingANewObject());
        if (replacement.isPresent()) {
            return replacement.get();
        }
        if (dryRun.isUnanswered(UncheckedReason.Kind.NO_DRY_RUN) && unknowns.isEmpty()) {
            return inPlace(dryRunner.assumed(body), body, preserved, changes, List.of(Note.Plain.NO_DRY_RUN));
        }
        if (dryRun instanceof DryRunResult.Rejected rejected && unknowns.isEmpty()) {
            return ServerErrors.refused(changes, rejected.error(), false);
        }
        if (dryRun instanceof DryRunResult.Unanswered unanswered) {
            boolean differs = !changes.isEmpty() || stateChange.isDue();
            return new Plan.Unchecked(changes, differs, unanswered.reason(), notes(changes, differs, List.of()));
        }
        return unknowns.isEmpty()
                ? inPlace(
                        (DryRunResult.InPlace) dryRun,
                        body,
                        preserved,
                        changes,
                        Stream.concat(
                                        replacements.insteadOfConvention(changes).stream(),
                                        unreflected(((DryRunResult.InPlace) dryRun).result()))
                                .toList())
                : uncheckedForUnknowns(changes);
    }

    private Plan inPlace(
            DryRunResult.InPlace dryRun, Obj body, boolean preserved, List<Change> changes, List<Note> remarks) {
        boolean contentChanges = !changes.stream().allMatch(classifier::isRestamp);
        Optional<Note> claim = CoOwnership.due(desired, live, dryRun.result());
        if (!contentChanges && !stateChange.isDue() && claim.isEmpty()) {
            return new Plan.Unchanged(Optional.of(live), notes(List.of(), false, remarks));
        }
        boolean unmarked = !desired.isPatch() && !desired.holdersOf(live).includeOwn();
        if (!contentChanges && !unmarked && !dryRun.changesOwnership()) {
            return new Plan.Update(
                    live, Optional.empty(), live, stateChange.inputChanges(), notes(List.of(), false, remarks));
        }
        var write = new Write(
                desired.manager(),
                dryRun.preparation(),
                Optional.of(body),
                dryRun.takesFields(),
                dryRun.takesFields() || preserved,
                dryRun.takesTwoApplies());
        return new Plan.Update(
                live,
                Optional.of(write),
                ServerAllocatedFields.asUnknown(dryRun.result(), body, live),
                changes.isEmpty() ? stateChange.inputChanges() : changes,
                notes(
                        changes,
                        true,
                        Stream.concat(remarks.stream(), claim.stream()).toList()));
    }

    private Stream<Note> unreflected(Obj result) {
        List<Change> byOthers = edits.keptByOthers(result);
        List<FieldPath> byServer =
                edits.keptByServer(result, () -> new CreatePlanner(cluster, desired).sampleBeside(live)).stream()
                        .filter(path -> leftAlone.stream()
                                .map(Change::path)
                                .noneMatch(left -> left.isWithin(path) || path.isWithin(left)))
                        .toList();
        return Stream.concat(
                byOthers.isEmpty() ? Stream.empty() : Stream.of(new Note.KeptByOthers(byOthers)),
                byServer.isEmpty() ? Stream.empty() : Stream.of(new Note.KeptByServer(byServer)));
    }

    private Plan uncheckedForUnknowns(List<Change> changes) {
        return new Plan.Unchecked(
                changes, true, UncheckedReason.unknownValues(unknowns), notes(changes, true, List.of()));
    }

    private List<ChangeClassifier.Classified> classified(DryRunResult dryRun, Obj body) {
        List<FieldPath> obstacles = dryRun instanceof DryRunResult.InPlace inPlace ? inPlace.obstacles() : List.of();
        Stream<Difference> changes;
        ChangeClassifier informed;
        if (dryRun instanceof DryRunResult.InPlace inPlace) {
            FieldSet shape = dryRunner
                    .shape()
                    .union(Ownership.of(inPlace.result(), desired.manager()).all());
            changes =
                    Differ.between(live, ServerAllocatedFields.asUnknown(inPlace.result(), body, live), shape).stream();
            // An owned map that is empty looks like a single value, until the result shows fields owned inside it.
            informed = new ChangeClassifier(desired, settings, live, declared, migration, shape);
        } else {
            informed = classifier;
            changes = Differ.between(live, dryRunner.guess(body), dryRunner.shape()).stream()
                    .filter(classifier::isEvident);
        }
        return changes.filter(change ->
                        !change.path().isWithin(STATUS) || STATUS.in(declared).isPresent())
                .filter(change -> unknowns.stream().noneMatch(change.path().byPosition(declared)::isWithin))
                .map(change -> informed.classify(change, obstacles))
                .toList();
    }

    private Stream<Change> unknownChanges() {
        return unknowns.stream()
                .map(path -> LocalApply.byKey(path, declared, dryRunner.shape()))
                .map(classifier::unknownAt);
    }

    private List<Note> notes(List<Change> changes, boolean writes, List<Note> remarks) {
        var notes = new ArrayList<>(remarks);
        if (desired.saved().isEmpty() && !desired.isPatch()) {
            notes.addAll(new TakeoverNotes(desired, live, declared).notes());
        }
        if (desired.saved()
                .filter(saved -> WrongCluster.wasSavedOnAnother(saved, cluster))
                .isPresent()) {
            notes.add(Note.Plain.CLUSTER_CHANGED);
        }
        if (writes && !marking.labelsToRemove().isEmpty()) {
            notes.add(new Note.LabelsRemoved(marking.labelsToRemove()));
        }
        if (writes && !migration.from().isEmpty()) {
            notes.add(new Note.Migrated(
                    migration.from(), !Annotation.LAST_APPLIED.on(live).isEmpty()));
        }
        if (!leftAlone.isEmpty()) {
            notes.add(classifier.leftAlone(List.copyOf(leftAlone)));
        }
        changes.stream()
                .filter(change ->
                        change.cause() == Change.Cause.DEFAULT && change.path().equals(Workloads.REPLICAS))
                .forEach(change -> notes.add(new Note.ReplicasReset(change.result())));
        return notes;
    }

    /** Lets the server check everything else. */
    private Obj withUnknownsAsBefore(Obj asked) {
        Obj before = unknowns.isEmpty()
                ? asked
                : desired.saved().map(saved -> ApplyBody.of(saved.inputs())).orElse(Obj.EMPTY);
        Obj known = asked;
        for (int i = unknowns.size() - 1; i >= 0; i--) {
            known = unknowns.get(i).set(known, unknowns.get(i).in(before));
        }
        return known;
    }

    /** Adds the mark, what keeps unowned keys, and the guard against another object of this name. */
    private Obj addressed(Obj body) {
        return Metadata.UID.set(
                UnownedKeys.keptIn(marking.onBody(Mark.withoutLabels(body)), live, migration.ownership()),
                Metadata.UID.in(live));
    }
}
