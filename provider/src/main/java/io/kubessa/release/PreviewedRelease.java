package io.kubessa.release;

import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Plan;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.run.RunLedger;
import io.kubessa.support.Digest;
import io.kubessa.support.Urn;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the update of a {@code pulumi up} to its preview, since a chart can render differently in the two. */
record PreviewedRelease(RunLedger ledger, Urn urn) {
    private static final String REVISION = "revision-";

    void note(ReleasePlan plan) {
        ledger.noteShown(
                urn,
                Stream.concat(
                        Stream.of(REVISION + plan.history().latestRevision()),
                        deleted(plan).map(PreviewedRelease::digest)));
    }

    /** Fails if someone has made a revision since the preview, or if the plan deletes what that did not show. */
    void require(ReleasePlan plan) {
        Optional<Set<String>> shown = ledger.previewedUnder(urn).shown();
        if (shown.isEmpty() || plan.revision().isEmpty()) {
            return;
        }
        long now = plan.history().latestRevision();
        if (now > 0 && !shown.get().isEmpty() && !shown.get().contains(REVISION + now)) {
            throw new UserError("Its revision " + now
                    + " was made after the preview. Nothing was changed: run again to see what would become of it.");
        }
        String unshown = deleted(plan)
                .filter(ref -> !shown.get().contains(digest(ref)))
                .map(ref -> "\n  - " + ref)
                .collect(Collectors.joining());
        if (!unshown.isEmpty()) {
            throw new UserError(
                    "It would delete these, which the preview did not show:" + unshown
                            + "\nNone of its objects was written. Run again to see them in the preview. If an input is never known there, run with --skip-preview.");
        }
    }

    private static Stream<ObjectRef> deleted(ReleasePlan plan) {
        return Stream.concat(
                plan.removals().stream()
                        .filter(removal -> removal.plan() instanceof DeletePlan.Delete)
                        .map(Removal::ref),
                plan.allObjects()
                        .filter(object -> object.plan() instanceof Plan.Replace)
                        .map(object -> object.desired().ref()));
    }

    private static String digest(ObjectRef ref) {
        return Digest.of(ref.identity().toString(), 16);
    }
}
