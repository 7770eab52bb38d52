package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Annotation;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Occupant;
import io.kubessa.plan.SavedState;
import io.kubessa.support.Messages;
import java.util.ArrayList;
import java.util.List;

/** The sentences for a delete plan. */
public final class DeleteMessages {
    private static final int MOST_NAMED = 10;

    private DeleteMessages() {}

    /** Tells of a plan whose writes have been sent. */
    public static void show(DeletePlan plan, SavedState saved, Messages messages) {
        ObjectRef ref = saved.ref();
        if (plan instanceof DeletePlan.Delete delete) {
            warnings(delete, saved).forEach(text -> Sentence.warning(text).show(ref, messages));
        } else if (plan instanceof DeletePlan.LetGo letGo) {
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

    public static String refusal(DeletePlan.Objection objection, ObjectRef ref) {
        if (objection instanceof DeletePlan.Objection.Occupied occupied) {
            return "It is not deleted, since that would delete these too:" + lines(occupied.occupants())
                    + "\nTo keep them, declare the resource with retainOnDelete, run `pulumi up`, and remove it then. To delete them all, run again with "
                    + "KUBESSA_DELETE_CONTENTS_OF=" + Kubectl.quoted(ref.name()) + ".";
        }
        if (objection instanceof DeletePlan.Objection.NotTakenOver notTakenOver) {
            return "It is not deleted: " + notTakenOver.by()
                    + " declares it too, and has not taken it over yet. Run again once that succeeds.";
        }
        if (objection instanceof DeletePlan.Objection.SuccessorInDoubt successor) {
            return "It is not deleted, since the object that is to replace it might not be accepted. "
                    + successor.doubt();
        }
        return "The object cannot do without the fields of this Patch ("
                + ((DeletePlan.Objection.PatchIsNeeded) objection).serverMessage()
                + "). Have another manager set them, or give the Patch retainOnDelete.";
    }

    private static List<String> warnings(DeletePlan.Delete delete, SavedState saved) {
        var warnings = new ArrayList<String>();
        if (delete.policyIsUnknown()) {
            Annotation policy = Annotation.DELETION_PROPAGATION_POLICY;
            warnings.add(
                    "Its saved annotation %s is \"%s\", which names no policy. So it is deleted as with orphan, and the objects that it owns stay."
                            .formatted(policy.key(), policy.on(saved.inputs())));
        }
        if (!delete.takenAlong().isEmpty()) {
            warnings.add("These are deleted with it:" + lines(delete.takenAlong()));
        }
        if (!delete.unlisted().isEmpty()) {
            warnings.add("It is deleted without a look at all that goes with it, since these cannot be listed: "
                    + PlanMessages.list(delete.unlisted()) + ".");
        }
        return warnings;
    }

    private static String lines(List<Occupant> occupants) {
        String more = occupants.size() > MOST_NAMED ? "\n  and " + (occupants.size() - MOST_NAMED) + " more" : "";
        return occupants.stream()
                        .limit(MOST_NAMED)
                        .map(occupant -> "\n  " + occupant.ref() + ", " + claimant(occupant))
                        .collect(joining())
                + more;
    }

    private static String claimant(Occupant occupant) {
        return switch (occupant.claimant()) {
            case ANOTHER_STACK -> "held by another stack" + PlanMessages.stackNames(occupant.holders());
            case THIS_RUN -> "which the program still declares";
            case SOMEONE -> "made by a person or another tool";
            case SOME_STACK -> "written by the official plugin, for this stack or another";
            case CONTROLLER -> "made by a controller";
            case THIS_STACK -> "held by this stack";
        };
    }

    static Sentence stays(DeletePlan.Stays reason, ObjectRef ref) {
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
            case MARK_LOST ->
                Sentence.warning(
                        "It is left in place: something has erased this resource's mark from its managedFields, so others may hold it unseen. To delete it: "
                                + Kubectl.delete(ref));
            case OUTLIVES_ITS_RELEASE -> Sentence.info("It stays, and is no longer part of the release.");
            case LEFT_ITS_RELEASE -> Sentence.info("It stays, since its annotations no longer name this release.");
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
        String who = known.sameStack()
                ? "another resource of this stack"
                : known.holder().stackName().map(name -> "the stack " + name).orElse("another stack");
        return who + " holds it (if that is no more, delete it with: " + Kubectl.delete(ref) + ")";
    }
}
