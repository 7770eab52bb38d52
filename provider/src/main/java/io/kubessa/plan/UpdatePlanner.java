package io.kubessa.plan;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Ownership;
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
    private final Intent intent;
    private final Obj live;
    private final Obj declared;
    private final Handover handover;
    private final Forecaster forecaster;
    private final Judge judge;
    private final List<FieldPath> unknowns;
    private final List<Change> leftAlone = new ArrayList<>();

    UpdatePlanner(ClusterView cluster, Settings settings, Intent intent, Obj live, UnaryOperator<Obj> dryApply) {
        this.cluster = cluster;
        this.settings = settings;
        this.intent = intent;
        this.live = live;
        Obj asked = Body.of(intent.inputs());
        unknowns = FieldPath.allWhere(asked, Json::isUnknown);
        declared = withUnknownsAsBefore(asked);
        handover = handover();
        forecaster = new Forecaster(cluster, intent, live, handover, dryApply);
        judge = new Judge(intent, settings, live, declared, handover, forecaster.shape());
    }

    Plan plan() {
        var pinning = new Pinning(live, handover.ownership());
        Obj body = pinning.pin(declared, intent.ignored());
        for (int round = 1; ; round++) {
            Obj addressed = addressed(body);
            Forecast forecast = forecaster.forecast(addressed);
            List<Judge.Finding> findings = findings(forecast, addressed);
            List<Change> changes = Stream.concat(findings.stream().map(Judge.Finding::change), unknownChanges())
                    .toList();
            List<Judge.Finding> blocked = findings.stream()
                    .filter(finding -> finding.action() != DriftRule.Action.APPLY)
                    .toList();
            Obj frozen = blocked.isEmpty() && forecast instanceof Forecast.Immutable immutable
                    ? pinning.pin(body, notAskedFor(immutable, addressed))
                    : body;
            if (!frozen.equals(body) && round < MOST_ROUNDS) {
                changes.stream()
                        .filter(change -> change.cause() == Change.Cause.DRIFT
                                && !change.path().in(frozen).equals(change.result()))
                        .forEach(leftAlone::add);
                body = frozen;
                continue;
            }
            if (blocked.isEmpty()) {
                return conclude(forecast, addressed, !body.equals(declared), changes);
            }
            List<Change> failing = blocked.stream()
                    .filter(finding -> finding.action() == DriftRule.Action.FAIL)
                    .map(Judge.Finding::change)
                    .toList();
            if (!failing.isEmpty() || round == MOST_ROUNDS) {
                return new Plan.Refused(
                        changes, Wording.conflict(failing.isEmpty() ? leftAlone : failing, intent), false);
            }
            blocked.forEach(finding -> leftAlone.add(finding.change()));
            body = pinning.pin(
                    body, blocked.stream().map(Judge.Finding::scope).distinct().toList());
        }
    }

    /** Where the immutable part differs although the program is as before. Drift and webhooks never replace an object. */
    private List<FieldPath> notAskedFor(Forecast.Immutable immutable, Obj body) {
        return Differ.between(live, forecaster.guess(body), forecaster.shape()).stream()
                .map(Change::path)
                .filter(path -> immutable.concerns(path, live)
                        && !judge.programChanged(path)
                        && path.in(declared).isPresent())
                .toList();
    }

    private Plan conclude(Forecast forecast, Obj body, boolean pinned, List<Change> changes) {
        if (forecast instanceof Forecast.Rejected rejected && rejected.invalid() && unknowns.isEmpty()) {
            return new Plan.Refused(changes, Wording.refusal(rejected.error()), true);
        }
        List<FieldPath> conventional = Replacement.conventional(intent, changes, settings);
        if (!conventional.isEmpty() && intent.otherHolders(live).isEmpty()) {
            return replaceByConvention(forecast, changes, conventional);
        }
        if (forecast instanceof Forecast.Immutable immutable) {
            return replaceOfNecessity(changes, immutable);
        }
        if (forecast instanceof Forecast.Rejected rejected && unknowns.isEmpty()) {
            return new Plan.Refused(changes, Wording.refusal(rejected.error()), false);
        }
        if (forecast instanceof Forecast.Blind blind) {
            boolean differs = !changes.isEmpty() || mustRecord();
            return new Plan.Unchecked(
                    changes, differs, blind.gap(), Wording.detail(blind.error()), notes(changes, differs));
        }
        return unknowns.isEmpty()
                ? inPlace((Forecast.InPlace) forecast, body, pinned, changes)
                : uncheckedForUnknowns(changes);
    }

    private Plan inPlace(Forecast.InPlace forecast, Obj body, boolean pinned, List<Change> changes) {
        boolean contentChanges = !changes.stream().allMatch(judge::isRestamp);
        Optional<Plan.Note> claim = Claim.due(intent, live, forecast.result());
        if (!contentChanges && !mustRecord() && claim.isEmpty()) {
            return new Plan.Unchanged(Optional.of(live), notes(List.of(), false));
        }
        boolean unmarked = intent.mark().filter(mark -> !mark.isOn(live)).isPresent();
        if (!contentChanges && !unmarked && !forecast.changesOwnership()) {
            return new Plan.Update(live, Optional.empty(), live, inputChanges(), notes(List.of(), false));
        }
        var write = new Write(forecast.preparation(), body, forecast.takesFields(), forecast.takesFields() || pinned);
        return new Plan.Update(
                live,
                Optional.of(write),
                Invented.asUnknown(forecast.result(), body, live),
                changes.isEmpty() ? inputChanges() : changes,
                Stream.concat(notes(changes, true).stream(), claim.stream()).toList());
    }

    private Plan replaceByConvention(Forecast forecast, List<Change> changes, List<FieldPath> forcedBy) {
        Optional<ApiError> objection = forecast instanceof Forecast.Immutable || !unknowns.isEmpty()
                ? Optional.empty()
                : NewObjectProbe.objection(cluster, intent, live).or(() -> missingRightToApply(forecast));
        if (objection.filter(error -> Gap.behind(error).isEmpty()).isPresent()) {
            return new Plan.Refused(changes, Wording.refusal(objection.get()), true);
        }
        return new Plan.Replace(
                changes,
                forcedBy,
                true,
                objection.map(Wording::detail),
                Replacement.notes(intent.ref(), Wording.list(forcedBy) + " changed"));
    }

    /** The probe is a POST, but the new object comes by an apply. */
    private static Optional<ApiError> missingRightToApply(Forecast forecast) {
        return forecast instanceof Forecast.Blind blind && blind.gap() == Gap.FORBIDDEN
                ? Optional.of(blind.error())
                : Optional.empty();
    }

    private Plan replaceOfNecessity(List<Change> changes, Forecast.Immutable immutable) {
        ApiError error = immutable.error();
        List<FieldPath> paths = changes.stream()
                .filter(change -> change.cause() != Change.Cause.DRIFT)
                .map(Change::path)
                .toList();
        if (paths.isEmpty()) {
            return new Plan.Refused(changes, Wording.refusal(error), false);
        }
        Optional<String> obstacle = Wording.obstacleToReplacing(intent, live);
        if (obstacle.isPresent()) {
            return new Plan.Refused(
                    changes,
                    "Only a new object can have this change (" + error.getMessage() + "). " + obstacle.get(),
                    false);
        }
        List<FieldPath> forcedBy =
                paths.stream().filter(path -> immutable.concerns(path, live)).toList();
        return new Plan.Replace(
                changes,
                forcedBy.isEmpty() ? paths : forcedBy,
                true,
                Optional.empty(),
                Replacement.notes(intent.ref(), "the server takes this only on a new object: " + error.getMessage()));
    }

    private Plan uncheckedForUnknowns(List<Change> changes) {
        return new Plan.Unchecked(changes, true, Gap.UNKNOWN_VALUES, Wording.unknowns(unknowns), notes(changes, true));
    }

    private List<Judge.Finding> findings(Forecast forecast, Obj body) {
        List<FieldPath> obstacles = forecast instanceof Forecast.InPlace inPlace ? inPlace.obstacles() : List.of();
        Stream<Change> changes;
        Judge informed;
        if (forecast instanceof Forecast.InPlace inPlace) {
            FieldSet shape = forecaster
                    .shape()
                    .union(Ownership.of(inPlace.result(), intent.manager()).all());
            changes = Differ.between(live, Invented.asUnknown(inPlace.result(), body, live), shape).stream();
            // An owned map that is empty looks like a single value, until the result shows fields owned inside it.
            informed = new Judge(intent, settings, live, declared, handover, shape);
        } else {
            informed = judge;
            changes = Differ.between(live, forecaster.guess(body), forecaster.shape()).stream()
                    .filter(judge::isEvident);
        }
        return changes.filter(change ->
                        !change.path().isWithin(STATUS) || STATUS.in(declared).isPresent())
                .filter(change -> unknowns.stream().noneMatch(change.path().byPosition(declared)::isWithin))
                .map(change -> informed.judge(change, obstacles))
                .toList();
    }

    private Stream<Change> unknownChanges() {
        return unknowns.stream()
                .map(path -> LocalApply.byKey(path, declared, forecaster.shape()))
                .map(path -> new Change(path, path.in(live), Json.UNKNOWN));
    }

    /**
     * Whether the stack's record must change even if the object's content does not. The official plugin saved inputs in
     * a normal form of its own, so only a difference in secrets counts there.
     */
    private boolean mustRecord() {
        Optional<Saved> saved = intent.saved();
        if (saved.isEmpty() || (handover.isNeeded() && handover.due())) {
            return true;
        }
        boolean newSecret = FieldPath.allWhere(intent.inputs(), Secret.class::isInstance).stream()
                .anyMatch(path -> path.in(saved.get().inputs()).isPresent()
                        && !path.in(saved.get().inputs()).holdsSecret());
        // A run that died after its write left a mark that Delete must know as its own.
        boolean unsavedMark = saved.get().mark().isEmpty()
                && intent.mark().filter(mark -> mark.isOn(live)).isPresent();
        return newSecret
                || unsavedMark
                || (intent.inputsChanged() && saved.get().mark().isPresent());
    }

    private List<Change> inputChanges() {
        return intent.saved().filter(saved -> saved.mark().isPresent()).stream()
                .flatMap(saved -> Differ.between(handover.previous(), declared, FieldSet.EMPTY).stream())
                .map(change -> change.causedBy(Change.Cause.INPUTS_ONLY, List.of()))
                .toList();
    }

    private List<Plan.Note> notes(List<Change> changes, boolean writes) {
        var notes = new ArrayList<Plan.Note>();
        if (intent.saved().isEmpty() && !intent.isPatch()) {
            Wording.adoption(intent, live).ifPresent(notes::add);
            Wording.leftToEarlierHolder(intent, live, declared).ifPresent(notes::add);
        }
        if (writes && handover.isNeeded()) {
            notes.add(Wording.handover(handover, live));
        }
        if (!leftAlone.isEmpty()) {
            notes.add(Plan.Note.warning(Wording.leftAlone(leftAlone, intent)));
        }
        Wording.resetReplicas(changes).ifPresent(notes::add);
        return notes;
    }

    /** Adds the guard against another object of this name, and every mark that would go if our manager did not resend it. */
    private Obj addressed(Obj body) {
        Obj marked = intent.marked(body);
        for (Mark other : intent.otherHolders(live)) {
            marked = handover.ownership().ours().at(other.path()).member() ? other.putOn(marked) : marked;
        }
        return Write.UID.set(marked, Write.UID.in(live));
    }

    /** Lets the server check everything else. */
    private Obj withUnknownsAsBefore(Obj asked) {
        Obj before = unknowns.isEmpty()
                ? asked
                : intent.saved().map(saved -> Body.of(saved.inputs())).orElse(Obj.EMPTY);
        Obj known = asked;
        for (int i = unknowns.size() - 1; i >= 0; i--) {
            known = unknowns.get(i).set(known, unknowns.get(i).in(before));
        }
        return known;
    }

    private Handover handover() {
        Ownership now = Ownership.of(live, intent.manager());
        if (intent.saved().isEmpty()) {
            return intent.isPatch() || !Mark.allOn(live).isEmpty()
                    ? Handover.none(now)
                    : Handover.adopting(now, live, declared);
        }
        Handover planned = Handover.continuing(now, intent.saved().get(), intent.isPatch());
        if (intent.isPatch() || !now.all().isEmpty() || planned.previous().equals(declared)) {
            return planned;
        }
        try {
            return planned.ofUntracked(Ownership.of(
                            cluster.dryApply(Write.UID.set(planned.previous(), Write.UID.in(live)), intent.manager()),
                            intent.manager())
                    .ours());
        } catch (ApiError e) {
            // The dry run of the new inputs comes next, and reports what matters.
            return planned;
        }
    }
}
