package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DeletePlan;
import io.kubessa.support.Messages;

/** The sentences for a delete plan. */
public final class DeleteMessages {
    private DeleteMessages() {}

    /** Tells of a plan that was carried out. */
    public static void show(DeletePlan plan, ObjectRef ref, Messages messages) {
        if (plan instanceof DeletePlan.LetGo letGo) {
            letGo.fieldsStay()
                    .ifPresent(said -> Sentence.warning(
                                    "The fields that only this resource declared stay, since the object cannot do without them: "
                                            + said)
                            .show(ref, messages));
            stays(letGo.reason(), ref).show(ref, messages);
        } else if (plan instanceof DeletePlan.Leave leave) {
            stays(leave.reason(), ref).show(ref, messages);
        }
    }

    public static String refusal(DeletePlan.Objection objection) {
        if (objection instanceof DeletePlan.Objection.NotTakenOver heir) {
            return "It is not deleted: " + heir.by()
                    + " declares it too, and has not taken it over yet. Run again once that succeeds.";
        }
        if (objection instanceof DeletePlan.Objection.SuccessorInDoubt successor) {
            return "It is not deleted, since the object that is to replace it might not be accepted: "
                    + successor.doubt();
        }
        return "The object cannot do without the fields of this Patch ("
                + ((DeletePlan.Objection.PatchIsNeeded) objection).serverMessage()
                + "). Have another manager set them, or give the Patch retainOnDelete.";
    }

    private static Sentence stays(DeletePlan.Stays reason, ObjectRef ref) {
        if (reason instanceof DeletePlan.Stays.Held held) {
            return Sentence.info("It is released and not deleted, since "
                    + held.holders().stream().map(holder -> holder(holder, ref)).collect(joining("; and ")) + ".");
        }
        if (reason instanceof DeletePlan.Stays.Declared declared) {
            return Sentence.info("It is released and not deleted, since " + declared.by() + " declares it too.");
        }
        if (reason instanceof DeletePlan.Stays.ManagerInUse inUse) {
            return Sentence.info(
                    "Its fields stay, since another Patch now applies under the manager " + inUse.manager() + ".");
        }
        return switch ((DeletePlan.Stays.Plain) reason) {
            case ONLY_PATCHED -> Sentence.info("The fields of this Patch are released. The object stays.");
            case ANOTHER_OBJECT ->
                Sentence.warning(
                        "It is left in place: it is not the object that this stack created, but another of the same name. To hold such an object, accept it with `pulumi refresh` first.");
            case CLUSTER_UNREACHABLE ->
                Sentence.warning(
                        "The cluster is out of reach, so it is only dropped from the stack (deleteUnreachable).");
        };
    }

    private static String holder(DeletePlan.Stays.KnownHolder known, ObjectRef ref) {
        if (known.isReplacement()) {
            return "its replacement holds the same object, which was not really recreated";
        }
        if (known.resource().isPresent()) {
            return known.resource().get() + " holds it";
        }
        return "%s holds it (if that is no more, remove its mark: kubectl label %s %s%s %s-)"
                .formatted(
                        known.sameStack() ? "another resource of this stack" : "another stack",
                        ref.groupKind(),
                        ref.name(),
                        ref.namespace().isEmpty() ? "" : " -n " + ref.namespace(),
                        known.holder().mark().key());
    }
}
