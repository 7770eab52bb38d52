package io.kubessa.report;

import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.UncheckedReason;
import java.util.List;

/** A plan's notes, with the codes that a report gives them. */
final class NoteReasons {
    private NoteReasons() {}

    static List<Reason> of(Note note, DesiredObject desired) {
        if (note instanceof Note.LeftAlone) {
            // The fields are listed as drift.
            return List.of();
        }
        Sentence sentence = NoteMessages.of(note, desired);
        if (note == Note.Plain.RESTORED_WITHOUT_DATA) {
            return List.of(
                    of(Note.Plain.RESTORED, desired).get(0),
                    Reason.of(Reason.Code.DATA_LOSS, "It comes back empty: its data is not restored."));
        }
        if (note == Note.Plain.NO_DRY_RUN) {
            return List.of(Reason.of(Reason.Code.UNCHECKED, sentence.text())
                    .detailed(Codes.of(UncheckedReason.Kind.NO_DRY_RUN)));
        }
        return List.of(Reason.of(code(note, sentence), sentence.text()));
    }

    static boolean isRestoring(Note note) {
        return note == Note.Plain.RESTORED || note == Note.Plain.RESTORED_WITHOUT_DATA;
    }

    static List<Change> changesLeftBy(Note note) {
        if (note instanceof Note.LeftAlone left) {
            return left.changes();
        }
        if (note instanceof Note.LeftInTakeover left) {
            return left.changes();
        }
        return note instanceof Note.LeftUnshown left ? left.changes() : List.of();
    }

    private static Reason.Code code(Note note, Sentence sentence) {
        if (note == Note.Plain.RESTORED || note instanceof Note.LeftGone) {
            return Reason.Code.GONE;
        }
        if (note == Note.Plain.DATA_MAY_BE_LOST) {
            return Reason.Code.DATA_LOSS;
        }
        if (note == Note.Plain.TAKEN_OVER_FROM_THIS_STACK) {
            return Reason.Code.MOVED;
        }
        if (note instanceof Note.Adopted) {
            return Reason.Code.ADOPTED;
        }
        if (note instanceof Note.Migrated) {
            return Reason.Code.HANDED_OVER;
        }
        return sentence.warning() || note instanceof Note.LeftToEarlierHolder ? Reason.Code.WARNING : Reason.Code.NOTE;
    }
}
