package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.Storage;
import io.kubessa.plan.Change;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Occupant;
import io.kubessa.plan.SavedState;
import io.kubessa.secrets.SecretMask;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.UnownedKeys;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.stream.Stream;

/** A delete plan as a report tells it. */
public final class DeleteReport {
    private DeleteReport() {}

    /** {@code patches} are what the Patches of the run declare of the object, and so keep. */
    public static ObjectReport of(Urn urn, SavedState saved, DeletePlan plan, List<Json> patches, SecretMask secrets) {
        var redaction = new Redaction(saved.ref(), List.of(saved.inputs(), saved.object()), secrets::apply);
        ObjectReport report = plan instanceof DeletePlan.LetGo letGo
                ? letGo(urn, letGo, patches, redaction)
                : describe(urn, saved, plan);
        return new ObjectReport(
                report.ref(),
                urn,
                report.action(),
                report.reasons().stream()
                        .map(reason -> reason.mapText(redaction::text))
                        .toList(),
                report.changes(),
                report.patch());
    }

    /** For a delete that nothing more is known of. */
    public static ObjectReport deleted(Urn urn, ObjectRef ref) {
        Reason reason = Reason.of(Reason.Code.DELETE, "The program no longer declares it.");
        return new ObjectReport(ref, urn, Action.DELETED, List.of(reason), List.of(), List.of(JsonPatch.remove("")));
    }

    public static ObjectReport retained(Urn urn, ObjectRef ref) {
        return ObjectReport.of(
                urn,
                ref,
                Action.RELEASED,
                Reason.of(Reason.Code.RELEASED, "It leaves the stack and stays in the cluster (retainOnDelete).")
                        .detailed("retained"));
    }

    /** {@code unlisted} are the kinds that could not be looked at. */
    public static List<Reason> contents(List<ObjectRef> objects, List<String> unlisted) {
        Reason along =
                Reason.of(Reason.Code.TAKES_ALONG, "These are deleted with it:").about(objects);
        Reason unseen = Reason.of(Reason.Code.UNCHECKED, "More may be deleted with it, of kinds that cannot be listed.")
                .detailed("contents")
                .about(unlisted);
        return Stream.of(along, unseen)
                .filter(reason -> !reason.items().isEmpty())
                .toList();
    }

    private static ObjectReport describe(Urn urn, SavedState saved, DeletePlan plan) {
        ObjectRef ref = saved.ref();
        if (plan instanceof DeletePlan.Delete delete) {
            boolean holdsData = Storage.mayHoldData(delete.live())
                    && Contents.of(delete.live()).isEmpty();
            return deleted(urn, ref)
                    .with(
                            holdsData
                                    ? List.of(Reason.of(Reason.Code.DATA_LOSS, "Whatever it holds may be lost."))
                                    : List.of())
                    .with(contents(
                            delete.takenAlong().stream().map(Occupant::ref).toList(), delete.unlisted()));
        }
        if (plan instanceof DeletePlan.Refused refused) {
            List<ObjectRef> inside = refused.reason() instanceof DeletePlan.Objection.Occupied occupied
                    ? occupied.occupants().stream().map(Occupant::ref).toList()
                    : List.of();
            return ObjectReport.of(
                            urn,
                            ref,
                            Action.REFUSED,
                            Reason.of(Reason.Code.DELETE_REFUSED, DeleteMessages.refusal(refused.reason(), ref)))
                    .with(
                            inside.isEmpty()
                                    ? List.of()
                                    : List.of(Reason.of(Reason.Code.TAKES_ALONG, "Deleting it would delete these too:")
                                            .about(inside)));
        }

        if (plan instanceof DeletePlan.Leave leave) {
            return stays(urn, ref, leave.reason());
        }
        return ObjectReport.of(
                urn,
                ref,
                Action.RELEASED,
                Reason.of(Reason.Code.RELEASED, "It is gone already, and only leaves the stack.")
                        .detailed("already-gone"));
    }

    private static ObjectReport letGo(Urn urn, DeletePlan.LetGo plan, List<Json> patches, Redaction redaction) {
        Obj live = plan.live();
        Ownership ownership = Ownership.of(live, plan.write().manager());
        Obj result = plan.write()
                .body()
                .map(body -> LocalApply.prune(live, ownership, UnownedKeys.keptIn(body, live, ownership)))
                .orElse(live);
        List<Change> changes = Differ.between(live, result, ownership.all()).stream()
                .filter(difference -> patches.stream()
                        .noneMatch(patch -> difference.path().in(patch).isPresent()))
                .map(difference -> Change.of(difference, Change.Cause.PROGRAM))
                .toList();
        return new ObjectReport(
                        ObjectRef.of(live),
                        urn,
                        Action.RELEASED,
                        stays(urn, ObjectRef.of(live), plan.reason()).reasons(),
                        changes.stream()
                                .map(change -> redaction.change(change, FieldChange.Cause.PROGRAM, true))
                                .toList(),
                        ChangePatch.of(changes, live, result, redaction))
                .with(Restarts.ofChanging(
                                result, changes.stream().map(Change::path).toList())
                        .stream()
                        .toList());
    }

    private static ObjectReport stays(Urn urn, ObjectRef ref, DeletePlan.Stays reason) {
        Sentence sentence = DeleteMessages.stays(reason, ref);
        return ObjectReport.of(
                urn,
                ref,
                Action.RELEASED,
                Reason.of(sentence.warning() ? Reason.Code.WARNING : Reason.Code.RELEASED, sentence.text()));
    }
}
