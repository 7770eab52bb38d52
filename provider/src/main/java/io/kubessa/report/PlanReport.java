package io.kubessa.report;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Urn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A plan as a report tells it. */
public final class PlanReport {
    private final DesiredObject desired;
    private final Plan plan;
    private final Redaction redaction;
    private final List<Change> applied;

    private PlanReport(DesiredObject desired, Plan plan, SecretMask secrets) {
        this.desired = desired;
        this.plan = plan;
        redaction = Redaction.of(desired, secrets::apply);
        applied = plan.changes().stream()
                .filter(change -> change.cause() != Change.Cause.INPUTS_ONLY)
                .toList();
    }

    public static ObjectReport of(Urn urn, DesiredObject desired, Plan plan, SecretMask secrets) {
        if (plan instanceof Plan.Unchanged && plan.notes().isEmpty()) {
            return new ObjectReport(desired.ref(), urn, Action.UNCHANGED, List.of(), List.of(), List.of());
        }
        var report = new PlanReport(desired, plan, secrets);
        return new ObjectReport(desired.ref(), urn, report.action(), List.of(), report.changes(), report.patch())
                .with(report.reasons().stream()
                        .map(reason -> reason.mapText(report.redaction::text))
                        .toList());
    }

    /** Only what others did to the object: the plan's drift, and the fields that people have added. */
    public static ObjectReport ofDrift(
            Urn urn, DesiredObject desired, Plan plan, List<Change> additions, SecretMask secrets) {
        ObjectReport whole = of(urn, desired, plan, secrets);
        Redaction redaction = Redaction.of(desired, secrets::apply);
        List<FieldChange> drift = Stream.concat(
                        whole.changes().stream().filter(FieldChange::isDrift),
                        additions.stream().map(added -> redaction.change(added, FieldChange.Cause.ADDED, false)))
                .toList();
        boolean restores = whole.hasDrift() && whole.action().isChange();
        Action action =
                restores ? whole.action() : whole.hasDrift() || !drift.isEmpty() ? Action.LEFT : Action.UNCHANGED;
        List<Reason> reasons = whole.reasons().stream()
                .filter(reason -> reason.code() == Reason.Code.UNCHECKED
                        || (whole.hasDrift() && !reason.code().isRemark()))
                .toList();
        return new ObjectReport(whole.ref(), urn, action, reasons, drift, restores ? whole.patch() : List.of());
    }

    private Action action() {
        if (plan instanceof Plan.Refused) {
            return Action.REFUSED;
        }
        if (plan instanceof Plan.Replace || plan instanceof Plan.Recreate) {
            return desired.isPatch() ? Action.UPDATED : Action.REPLACED;
        }
        if (!plan.differs()
                || (plan instanceof Plan.Update update
                        && update.write().isEmpty()
                        && desired.saved().isPresent())) {
            return plan.isComplete() ? Action.UNCHANGED : Action.LEFT;
        }
        if (hasNote(Note.Adopted.class::isInstance)) {
            return Action.ADOPTED;
        }
        if (hasNote(Note.Plain.TAKEN_OVER_FROM_THIS_STACK::equals)) {
            return Action.MOVED;
        }
        if (makesANewObject()) {
            return hasNote(NoteReasons::isRestoring) ? Action.RESTORED : Action.CREATED;
        }
        if (hasNote(Note.Migrated.class::isInstance)) {
            return Action.HANDED_OVER;
        }
        boolean onlyDrift =
                !applied.isEmpty() && applied.stream().allMatch(change -> change.cause() == Change.Cause.DRIFT);
        return onlyDrift ? Action.RESTORED : Action.UPDATED;
    }

    private boolean makesANewObject() {
        return plan instanceof Plan.Create
                || (plan instanceof Plan.Unchecked
                        && !desired.isPatch()
                        && (desired.saved().isEmpty()
                                || hasNote(NoteReasons::isRestoring)
                                || hasNote(Note.Plain.RUN_AGAIN::equals)));
    }

    private boolean hasNote(Predicate<Note> test) {
        return plan.notes().stream().anyMatch(test);
    }

    private List<FieldChange> changes() {
        Stream<FieldChange> left = plan.notes().stream()
                .flatMap(note -> NoteReasons.changesLeftBy(note).stream())
                .map(change -> redaction.change(change, FieldChange.Cause.DRIFT, false));
        return Stream.concat(
                        applied.stream()
                                .map(change ->
                                        redaction.change(change, cause(change), !(plan instanceof Plan.Refused))),
                        left)
                .toList();
    }

    private static FieldChange.Cause cause(Change change) {
        return switch (change.cause()) {
            case PROGRAM, INPUTS_ONLY -> FieldChange.Cause.PROGRAM;
            case DEFAULT -> FieldChange.Cause.DEFAULT;
            case DRIFT -> FieldChange.Cause.DRIFT;
            case SERVER -> FieldChange.Cause.SERVER;
            case REPAIR -> FieldChange.Cause.REPAIR;
        };
    }

    private List<Json> patch() {
        if (plan instanceof Plan.Update update) {
            return ChangePatch.of(applied, update.live(), update.result(), redaction);
        }
        if (action() == Action.REPLACED) {
            return List.of(JsonPatch.replace("", redaction.manifest(desired.inputs())));
        }
        if (makesANewObject()) {
            return List.of(JsonPatch.add("", redaction.manifest(desired.inputs())));
        }
        return plan instanceof Plan.Refused
                ? List.of()
                : ChangePatch.of(
                        applied,
                        lastSeen(),
                        CrdSchemas.unpack(desired.inputs()).plain().asObj(),
                        redaction);
    }

    private Obj lastSeen() {
        return desired.saved().map(saved -> saved.object().plain().asObj()).orElse(Obj.EMPTY);
    }

    private List<Reason> reasons() {
        var reasons = new ArrayList<Reason>();
        if (plan instanceof Plan.Refused refused) {
            reasons.add(Reason.of(Reason.Code.REFUSED, PlanMessages.refusal(refused.reason(), desired)));
            if (refused.reason() instanceof Refusal.AnotherObject) {
                reasons.add(Reason.of(Reason.Code.GONE, "Someone deleted it, and made another of the same name."));
            }
            return reasons;
        }
        if (plan instanceof Plan.Replace replace && !desired.isPatch()) {
            reasons.add(replacement(replace.reason(), replace.forcedBy()));
            replace.unchecked().map(this::unchecked).ifPresent(reasons::add);
        } else if (plan instanceof Plan.Recreate recreate) {
            reasons.add(replacement(recreate.reason(), recreate.forcedBy()));
        } else if (plan instanceof Plan.Unchecked unchecked) {
            reasons.add(unchecked(unchecked.reason()));
        }
        plan.notes().forEach(note -> reasons.addAll(NoteReasons.of(note, desired)));
        restart().ifPresent(reasons::add);
        return reasons;
    }

    private Optional<Reason> restart() {
        if (action() == Action.REPLACED) {
            return Restarts.ofReplacing(desired.ref());
        }
        if (makesANewObject()) {
            return Optional.empty();
        }
        Stream<FieldPath> going = plan.notes().stream()
                .flatMap(
                        note -> note instanceof Note.LeftToEarlierHolder left ? left.paths().stream() : Stream.empty());
        return Restarts.ofChanging(
                plan instanceof Plan.Update update ? update.result() : desired.inputs(),
                Stream.concat(applied.stream().map(Change::path), going).toList());
    }

    /** The server's own message is left out where the fields say as much: it can quote a whole pod template. */
    private static Reason replacement(ReplaceReason reason, List<FieldPath> forcedBy) {
        Function<String, Reason> because =
                text -> Reason.of(Reason.Code.REPLACE, text).about(forcedBy);
        if (reason instanceof ReplaceReason.Immutable && !forcedBy.isEmpty()) {
            return because.apply("These fields cannot change on an existing object:")
                    .detailed("immutable");
        }
        if (reason instanceof ReplaceReason.Renamed renamed) {
            return because.apply(
                            renamed.certainly()
                                    ? "The program names another object:"
                                    : "The program may name another object, once this is known:")
                    .detailed("renamed");
        }
        if (reason instanceof ReplaceReason.Convention) {
            return because.apply("A change of these fields makes a new object:").detailed("convention");
        }
        return Reason.of(Reason.Code.REPLACE, PlanMessages.replacement(reason, forcedBy))
                .detailed(
                        reason instanceof ReplaceReason.Denied
                                ? "denied"
                                : reason instanceof ReplaceReason.Unfinished ? "unfinished" : "immutable");
    }

    private Reason unchecked(UncheckedReason reason) {
        return Reason.of(
                        Reason.Code.UNCHECKED,
                        "The API server could not check " + UncheckedMessages.subject(reason) + ".")
                .detailed(Codes.of(reason.kind()))
                .about(
                        reason.kind() == UncheckedReason.Kind.UNKNOWN_VALUES
                                ? reason.names()
                                : List.of(UncheckedMessages.detail(reason, desired.ref())));
    }

    /** Differences in what a release is made from. {@code inputs} tell which values are secret. */
    public static List<FieldChange> byHand(
            ObjectRef release,
            Obj inputs,
            List<Change> changes,
            FieldChange.Writer writer,
            boolean applied,
            SecretMask secrets) {
        var redaction = new Redaction(release, List.of(inputs), secrets::apply);
        return changes.stream()
                .map(change -> redaction.change(change, FieldChange.Cause.DRIFT, applied))
                .map(change -> new FieldChange(
                        change.path(), change.before(), change.after(), change.cause(), applied, List.of(writer)))
                .toList();
    }
}
