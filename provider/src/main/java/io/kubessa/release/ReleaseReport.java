package io.kubessa.release;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.kinds.Namespaces;
import io.kubessa.plan.Change;
import io.kubessa.release.ReleasePlan.Hook;
import io.kubessa.release.ReleasePlan.PlannedObject;
import io.kubessa.report.Action;
import io.kubessa.report.DeleteReport;
import io.kubessa.report.FieldChange;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.PlanReport;
import io.kubessa.report.PlanSink;
import io.kubessa.report.PlanSink.Purpose;
import io.kubessa.report.Reason;
import io.kubessa.run.ProviderContext;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.Difference;
import io.kubessa.ssa.FieldSet;
import io.kubessa.support.Metadata;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A release's plan as a report tells it: the release itself, and each of its objects and hooks. */
record ReleaseReport(ProviderContext context, DesiredRelease release) {
    void record(ReleasePlan plan, PlanSink sink) {
        sink.record(new PlanSink.Entry(
                itself(plan),
                release.saved().isPresent() ? Purpose.KEEP : Purpose.TAKE,
                uidOf(plan.history()),
                Json.ABSENT));
        plan.allObjects().forEach(object -> {
            boolean wasTheReleases = object.desired()
                    .saved()
                    .filter(saved -> !HelmKinds.releaseOf(saved.inputs()).isEmpty())
                    .isPresent();
            ObjectReport report = PlanReport.of(release.urn(), object.desired(), object.plan(), context.secrets());
            sink.record(
                    plan.revision().isPresent() ? inRevision(report, object) : inStandingRevision(report, object),
                    wasTheReleases ? Purpose.KEEP : Purpose.TAKE,
                    object.desired(),
                    object.plan());
        });
        plan.removals()
                .forEach(removal -> sink.record(new PlanSink.Entry(
                        DeleteReport.of(
                                release.urn(),
                                removal.departure().saved(),
                                removal.plan(),
                                List.of(),
                                context.secrets()),
                        Purpose.DROP,
                        "",
                        Json.ABSENT)));
        Stream.of(
                        plan.revision().stream()
                                .flatMap(revision -> hooks(revision.hooks().toList()).stream()),
                        newNamespace(plan).stream(),
                        plan.leftDefinitions().stream()
                                .map(
                                        crd -> ObjectReport.of(
                                                release.urn(),
                                                crd,
                                                Action.LEFT,
                                                Reason.of(
                                                        Reason.Code.WARNING,
                                                        "It differs from the chart's, and another resource or tool looks after it."))))
                .flatMap(reports -> reports)
                .forEach(report -> sink.record(new PlanSink.Entry(report, Purpose.TRANSIENT, "", Json.ABSENT)));
    }

    /** That of the newest record, which tells this release from one of its name on another cluster. */
    static String uidOf(ReleaseHistory history) {
        return history.latestEntry()
                .map(entry -> Metadata.UID.in(entry.object()).text())
                .orElse("");
    }

    /** A hook's manifest is left out, since nothing tells which of its values are made from secrets. */
    List<ObjectReport> hooks(List<Hook> hooks) {
        return hooks.stream()
                .filter(hook -> !hook.isSuperfluous())
                .collect(Collectors.groupingBy(Hook::ref, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(runs -> {
                    ObjectReport report = ObjectReport.of(release.urn(), runs.getKey(), Action.CREATED)
                            .with(runs.getValue().stream()
                                    .map(hook -> Reason.of(
                                                    Reason.Code.HOOK,
                                                    "It is a " + hook.event() + " hook."
                                                            + ReleaseMessages.fatesOf(hook).stream()
                                                                    .map(fate -> " It " + fate + ".")
                                                                    .collect(Collectors.joining()))
                                            .detailed(hook.event()))
                                    .toList());
                    Hook first = runs.getValue().get(0);
                    return first.isBlocked()
                            ? refused(report, ReleaseMessages.nameIsTaken(first))
                            : first.refusal()
                                    .map(refusal -> refused(report, ReleaseMessages.fault(report.ref(), refusal)))
                                    .orElse(report);
                })
                .toList();
    }

    /** Without a new revision, nothing is replaced and nothing fails. */
    ObjectReport inStandingRevision(ObjectReport report, PlannedObject object) {
        return object.plan().differs() && !ReleasePlan.restores(object)
                ? report.notCarriedOut(
                        Action.LEFT,
                        Reason.of(Reason.Code.WARNING, context.secrets().apply(ReleaseMessages.notRestored(object))))
                : report;
    }

    /** A release that someone has upgraded, rolled back or uninstalled with helm. */
    ObjectReport changedByHand(ReleaseHistory history, boolean restored) {
        ObjectRef ref = release.inputs().ref();
        Action action = restored ? Action.RESTORED : Action.LEFT;
        Optional<ReleaseRecord> latest =
                history.latest().filter(record -> !record.status().equals(ReleaseRecord.UNINSTALLED));
        if (latest.isEmpty()) {
            return ObjectReport.of(
                    release.urn(), ref, action, Reason.of(Reason.Code.GONE, "Someone has uninstalled it."));
        }
        ReleaseRecord record = latest.get();
        Json values = release.inputs().values();
        Obj live = madeFrom(record.revision(), record.chart("version"), ReleaseReader.marked(record.values(), values));
        Obj declared = madeFrom(
                release.saved().orElseThrow().revision(),
                release.inputs().json().text("version"),
                values);
        List<Change> changes = Differ.between(
                        live.plain().asObj(), declared.plain().asObj(), FieldSet.EMPTY)
                .stream()
                .filter(difference ->
                        difference.result().isPresent() || !release.inputs().reusesValues())
                .map(difference -> Change.of(
                        new Difference(difference.path(), difference.path().in(live), difference.result()),
                        Change.Cause.DRIFT))
                .toList();
        var writer = new FieldChange.Writer(
                "helm", record.time().truncatedTo(ChronoUnit.SECONDS).toString());
        return new ObjectReport(
                ref,
                release.urn(),
                action,
                List.of(),
                PlanReport.byHand(ref, declared, changes, writer, restored, context.secrets()),
                List.of());
    }

    private static Obj madeFrom(long revision, String version, Json values) {
        return Obj.EMPTY
                .with("revision", Json.of(revision))
                .with("version", version)
                .with("values", values);
    }

    private ObjectReport itself(ReleasePlan plan) {
        boolean revises = plan.revision().isPresent();
        List<Reason> reasons = revises
                ? List.of(Reason.of(
                        Reason.Code.REVISION, context.secrets().apply(ReleaseMessages.headline(plan, release))))
                : List.of();
        if (plan.cause() == RevisionPolicy.Cause.CHANGED_BY_HAND
                || plan.cause() == RevisionPolicy.Cause.UNINSTALLED_BY_HAND) {
            return changedByHand(plan.history(), revises).with(reasons);
        }
        Action action = revises ? Action.UPDATED : Action.UNCHANGED;
        if (release.saved().isEmpty()) {
            action = plan.history().deployed().isPresent() ? Action.ADOPTED : Action.CREATED;
        }
        return ObjectReport.of(release.urn(), release.inputs().ref(), action).with(reasons);
    }

    private ObjectReport inRevision(ObjectReport report, PlannedObject object) {
        return ReleaseMessages.obstacle(object, false)
                .filter(any -> report.action() != Action.REFUSED)
                .map(why -> refused(report, why))
                .orElse(report);
    }

    private ObjectReport refused(ObjectReport report, String why) {
        return report.notCarriedOut(
                Action.REFUSED,
                Reason.of(Reason.Code.REFUSED, context.secrets().apply(why.replace(report.ref() + ": ", ""))));
    }

    private Optional<ObjectReport> newNamespace(ReleasePlan plan) {
        ObjectRef namespace = Namespaces.named(release.inputs().namespace());
        return plan.revision()
                .filter(revision -> revision.operation() == ReleasePlan.Operation.INSTALL
                        && release.inputs().is("createNamespace"))
                .filter(any -> plan.objects().stream()
                                .noneMatch(object -> object.desired().ref().equals(namespace))
                        && isMissing(namespace))
                .map(any -> ObjectReport.of(
                        release.urn(),
                        namespace,
                        Action.CREATED,
                        Reason.of(Reason.Code.NOTE, "The release makes it (createNamespace), and never deletes it.")));
    }

    private boolean isMissing(ObjectRef namespace) {
        try {
            return context.cluster().get(namespace).isEmpty();
        } catch (ApiError e) {
            // An account that may only preview need not be able to read it.
            return false;
        }
    }
}
