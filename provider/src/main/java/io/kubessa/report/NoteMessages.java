package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;

/** The sentences for a plan's notes. */
final class NoteMessages {
    private NoteMessages() {}

    static Sentence of(Note note, DesiredObject desired) {
        if (note instanceof Note.Adopted adopted) {
            return Sentence.info("It exists, written by " + PlanMessages.managers(adopted.managers())
                    + ", and is adopted in place.");
        }
        if (note instanceof Note.LeftToEarlierHolder left) {
            String text =
                    "When the other resource lets go, what it alone declares is removed or falls back to its default: "
                            + left.paths().stream().map(FieldPath::toString).collect(joining(", ")) + ".";
            return left.resetsReplicas()
                    ? Sentence.warning(text + " To keep the present number of replicas, declare it in this run.")
                    : Sentence.info(text);
        }
        if (note instanceof Note.Migrated migrated) {
            return Sentence.info(
                    "Its fields are handed over from " + String.join(", ", migrated.from()) + " to server-side apply"
                            + (migrated.removesLastApplied() ? ", and its last-applied annotation is removed." : "."));
        }
        if (note instanceof Note.LabelsRemoved labels) {
            return Sentence.info(
                    "The label that Kubessa 0.1 put on it is removed: " + PlanMessages.list(labels.paths()) + ".");
        }
        if (note instanceof Note.SharesFields shares) {
            return Sentence.info("This resource takes a share in what another has set to the same value: "
                    + PlanMessages.list(shares.paths()) + ".");
        }
        if (note instanceof Note.LeftAlone left) {
            return Sentence.warning("These fields differ from the program and are left as they are:\n"
                    + ChangeText.lines(left.changes(), desired) + "\n" + PlanMessages.waysOutOfAConflict(desired));
        }
        if (note instanceof Note.InPlaceToKeep kept) {
            return Sentence.warning(
                    "It is updated in place and keeps its name, since a new object would lose what others have set: "
                            + PlanMessages.list(kept.paths()) + ". Restart the pods that need the change.");
        }
        if (note instanceof Note.NotCarriedOver lost) {
            return Sentence.warning("The new object will not have what others have set in this one: "
                    + PlanMessages.list(lost.paths()) + ".");
        }
        if (note instanceof Note.LeftInTakeover left) {
            return Sentence.warning(
                    "Others have changed these fields, and Pulumi does not tell a new resource its ignoreChanges. So they are left as they are, and the next `pulumi up` sees to those that are not ignored:\n"
                            + ChangeText.lines(left.changes(), desired));
        }
        if (note instanceof Note.LeftUnshown left) {
            return Sentence.warning(
                    "These fields differ from the program, and the preview did not show them as changing. They are left as they are until the next `pulumi up`:\n"
                            + ChangeText.lines(left.changes(), desired));
        }
        if (note instanceof Note.KeptByOthers kept) {
            return Sentence.warning(
                    "The program no longer declares these fields, and they stay, since others have set them too: "
                            + PlanMessages.list(kept.changes().stream()
                                    .map(change -> change.path() + " (" + String.join(", ", change.managers()) + ")")
                                    .toList())
                            + ".");
        }
        if (note instanceof Note.KeptByServer kept) {
            return Sentence.warning(
                    "The program changes or drops these fields, and the API server leaves them as they are: "
                            + PlanMessages.list(kept.paths())
                            + ". It may take them only on a new object, or not at all.");
        }
        if (note instanceof Note.ReplicasReset reset) {
            return Sentence.warning("The program no longer declares spec.replicas, so it falls back to "
                    + reset.to().text()
                    + ". To keep the present number for an autoscaler, add spec.replicas to ignoreChanges.");
        }
        if (note instanceof Note.LeftGone gone) {
            return Sentence.warning(PlanMessages.notRestored(gone.reason()));
        }
        return plain((Note.Plain) note, desired.ref());
    }

    private static Sentence plain(Note.Plain note, ObjectRef ref) {
        return switch (note) {
            case KEPT_UNLESS_DELETED_FIRST ->
                Sentence.info(
                        "It exists and is already this resource's. A replacement that deletes first (deleteBeforeReplace, replaceWith) makes it anew. Otherwise it is kept and not really recreated.");
            case DATA_LOST_IF_DELETED_FIRST ->
                Sentence.warning("If it is deleted first, whatever it holds may be lost.");
            case TAKEN_OVER_FROM_THIS_STACK ->
                Sentence.info(
                        "It exists and another resource of this stack holds it, so it is kept and taken over in place.");
            case MARK_RENEWED -> Sentence.info("Its mark is renewed, since it names another stack than this one.");
            case MARK_ADDED -> Sentence.info("It gets this resource's mark, which it lacks, in its managedFields.");
            case NO_DRY_RUN ->
                Sentence.warning(
                        "It was not checked by the API server, since an admission webhook takes no dry run. A change is written all the same.");
            case CLUSTER_CHANGED -> Sentence.info("The stack now records it on this cluster.");
            case RUN_AGAIN ->
                Sentence.info("It did not become ready and is gone from the cluster, so it is created again.");
            case RESTORED -> Sentence.info("It is gone from the cluster, and is created again.");
            case RESTORED_WITHOUT_DATA ->
                Sentence.warning(
                        "It is gone from the cluster, and is created again. It comes back empty: its data is not restored.");
            case DATA_MAY_BE_LOST ->
                Sentence.warning("The old " + ref.kind() + " is deleted, and whatever it holds may be lost.");
        };
    }
}
