package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import java.util.List;
import java.util.Optional;

/** Reasons to write an object that has the right content: another resource could take away what this one declares. */
final class Claim {
    private Claim() {}

    /** Says why a write is due. {@code result} is the object as that write would leave it. */
    static Optional<Plan.Note> due(Intent intent, Obj live, Obj result) {
        if (intent.saved().isEmpty()) {
            return Optional.empty();
        }
        if (intent.formerMark().isPresent()) {
            return Optional.of(Plan.Note.info("Its mark is renewed, since it names another stack than this one."));
        }
        if (intent.mark().filter(own -> !own.isOn(live)).isPresent()
                && !intent.otherHolders(live).isEmpty()) {
            return Optional.of(
                    Plan.Note.info("It gets this resource's mark, so that its other holder does not delete it."));
        }
        List<FieldPath> borrowed = borrowed(Ownership.of(live, intent.manager()), result);
        return borrowed.isEmpty()
                ? Optional.empty()
                : Optional.of(Plan.Note.info("This resource takes a share in what another has set to the same value: "
                        + Wording.list(borrowed) + "."));
    }

    private static List<FieldPath> borrowed(Ownership now, Obj result) {
        List<Owner> resources = now.others().stream()
                .filter(owner -> !owner.isUpdate() && Owner.isResource(owner.entry()))
                .toList();
        return now.ours().isEmpty() || resources.isEmpty()
                ? List.of()
                : Ownership.of(result, now.manager()).ours().leaves().stream()
                        .filter(path -> now.ours().at(path).isEmpty()
                                && resources.stream().anyMatch(owner -> owner.owns(path)))
                        .toList();
    }
}
