package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.Jobs;
import io.kubessa.kinds.Storage;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.NotRestored;
import io.kubessa.plan.Note;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.plan.RunFacts;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.StoredForm;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Plans for an object that the stack knows and the cluster no longer has. */
record VanishedPlanner(ClusterView cluster, Settings settings, DesiredObject desired, SavedState saved) {
    Plan plan() {
        return unlessLeftGone(() -> {
            Plan creation = new CreatePlanner(cluster, desired).plan();
            return creation instanceof Plan.Create create
                    ? new Plan.Create(
                            create.write(),
                            create.result(),
                            Stream.concat(notes().stream(), create.notes().stream())
                                    .toList())
                    : creation;
        });
    }

    Plan planWhileTerminating(Obj live) {
        return unlessLeftGone(() -> new Plan.Unchecked(List.of(), true, UncheckedReason.terminating(live), notes()));
    }

    private Plan unlessLeftGone(Supplier<Plan> restore) {
        List<Change> changes = LocalChanges.of(desired);
        boolean changed = changes.stream().anyMatch(this::isTheProgramsDoing);
        boolean due = changed
                || desired.run().membership() == RunFacts.Membership.OF_NEW_REVISION
                || saved.failed()
                || WrongCluster.wasSavedOnAnother(saved, cluster);
        if (!due && Jobs.removesItself(saved.object())) {
            return new Plan.Unchanged(Optional.empty(), List.of());
        }
        Optional<NotRestored> obstacle = obstacleToRestoring(due);
        if (obstacle.isPresent()) {
            return due
                    ? new Plan.Refused(changes, new Refusal.Gone(obstacle.get()))
                    : new Plan.Unchanged(Optional.empty(), List.of(new Note.LeftGone(obstacle.get())));
        }
        ReplacementPolicy policy = ReplacementPolicy.forGone(settings, desired);
        List<FieldPath> forcedBy = policy.conventional(changes);
        if (!forcedBy.isEmpty()) {
            return policy.decide(new ReplaceReason.Convention(), changes, forcedBy, Optional.empty());
        }
        try {
            return restore.get();
        } catch (ApiError e) {
            return new Plan.Unchecked(changes, true, ServerErrors.unchecked(e).orElseThrow(() -> e), notes());
        }
    }

    private Optional<NotRestored> obstacleToRestoring(boolean due) {
        if (desired.isPatch()) {
            return Optional.of(new NotRestored.OnlyPatched());
        }
        // The remedy is a refresh, which would keep a Job that has removed itself.
        // A release needs none, since its record shows its cluster.
        if ((saved.cluster().isEmpty() || cluster.id().isEmpty())
                && !Jobs.removesItself(saved.object())
                && !desired.run().isInRelease()) {
            return Optional.of(new NotRestored.UnknownCluster(cluster.describe()));
        }
        boolean restores = due || settings.drift() == DriftPolicy.RESTORE || DriftRule.isForced(desired, settings);
        return restores ? Optional.empty() : Optional.of(new NotRestored.DriftSetting());
    }

    private List<Note> notes() {
        if (Storage.isVolumeOrClaim(desired.ref().groupKind())) {
            return List.of(Note.Plain.RESTORED_WITHOUT_DATA);
        }
        return List.of(saved.failed() ? Note.Plain.RUN_AGAIN : Note.Plain.RESTORED);
    }

    /** The official plugin and an import saved inputs in a form of their own, with more metadata, or with defaults. */
    private boolean isTheProgramsDoing(Change change) {
        if (saved.mark().isPresent()
                || (change.live().isPresent() && change.result().isPresent())) {
            return true;
        }
        boolean imported = Mark.ofManager(saved.manager()).isPresent();
        return !change.path().isWithin(Metadata.ALL)
                && (!StoredForm.isBlank(change.result()) || (!imported && !StoredForm.isBlank(change.live())));
    }
}
