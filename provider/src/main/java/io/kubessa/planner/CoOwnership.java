package io.kubessa.planner;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.RunFacts;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import java.util.List;
import java.util.Optional;

/** Reasons to write an object that has the right content: another resource could take away what this one declares. */
final class CoOwnership {
    private CoOwnership() {}

    /** Says why a write is due. {@code result} is the object as that write would leave it. */
    static Optional<Note> due(DesiredObject desired, Obj live, Obj result) {
        if (desired.saved().isEmpty()) {
            return Optional.empty();
        }
        if (desired.formerMark().isPresent()) {
            return Optional.of(Note.Plain.MARK_RENEWED);
        }
        Holders holders = desired.holdersOf(live);
        // The objects of a release otherwise get their marks with its next revision.
        boolean hadMark = desired.saved().get().mark().isPresent()
                && desired.run().membership() != RunFacts.Membership.OF_RELEASE;
        if (!desired.isPatch() && !holders.includeOwn() && (hadMark || !holders.isEmpty())) {
            return Optional.of(Note.Plain.MARK_ADDED);
        }
        Ownership now = Ownership.of(live, desired.manager());
        // A holder with a pin may have lost every field, and its entry with them.
        List<FieldPath> ownedOnlyByOthers =
                now.ours().isEmpty() && !holders.includeOwn() ? List.of() : ownedOnlyByOthers(now, result);
        return ownedOnlyByOthers.isEmpty() ? Optional.empty() : Optional.of(new Note.SharesFields(ownedOnlyByOthers));
    }

    private static List<FieldPath> ownedOnlyByOthers(Ownership now, Obj result) {
        List<Owner> resources = now.others().stream()
                .filter(owner -> !owner.isUpdate() && Owner.isResource(owner.entry()))
                .toList();
        return resources.isEmpty()
                ? List.of()
                : Ownership.of(result, now.manager()).ours().leaves().stream()
                        .filter(path -> now.ours().at(path).isEmpty()
                                && resources.stream().anyMatch(owner -> owner.owns(path)))
                        .toList();
    }
}
