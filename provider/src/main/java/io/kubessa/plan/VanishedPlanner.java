package io.kubessa.plan;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Plans for an object that the stack knows and the cluster no longer has. */
record VanishedPlanner(ClusterView cluster, Settings settings, Intent intent, Saved saved) {
    Plan plan() {
        return unlessLeftGone(() -> {
            Plan creation = new CreatePlanner(cluster, intent).plan();
            if (creation instanceof Plan.Create create) {
                return new Plan.Create(create.write(), create.result(), notes());
            }
            return creation;
        });
    }

    Plan planWhileTerminating(Obj live) {
        return unlessLeftGone(() -> Wording.terminating(live, notes()));
    }

    private Plan unlessLeftGone(Supplier<Plan> restore) {
        List<Change> changes = LocalChanges.of(intent);
        boolean changed = saved.mark().isPresent()
                ? !changes.isEmpty()
                : changes.stream()
                        .anyMatch(change ->
                                change.live().isPresent() && change.result().isPresent());
        if (!changed
                && intent.ref().groupKind().equals(GroupKind.JOB)
                && saved.object().get("spec", "ttlSecondsAfterFinished").isPresent()) {
            return new Plan.Unchanged(Optional.empty(), List.of());
        }
        Optional<String> obstacle = obstacleToRestoring(changed);
        if (obstacle.isPresent()) {
            String text = "It is gone from the cluster. " + obstacle.get();
            return changed
                    ? new Plan.Refused(changes, text, false)
                    : new Plan.Unchanged(Optional.empty(), List.of(Plan.Note.warning(text)));
        }
        List<FieldPath> forcedBy = Replacement.conventional(intent, changes, settings);
        if (!forcedBy.isEmpty()) {
            return new Plan.Replace(
                    changes,
                    forcedBy,
                    true,
                    Optional.empty(),
                    Replacement.notes(intent.ref(), Wording.list(forcedBy) + " changed"));
        }
        try {
            return restore.get();
        } catch (ApiError e) {
            Gap gap = Gap.behind(e).orElseThrow(() -> e);
            return new Plan.Unchecked(
                    changes,
                    true,
                    gap,
                    gap == Gap.KIND_NOT_SERVED ? Wording.notServed(intent.ref()) : Wording.detail(e),
                    notes());
        }
    }

    private Optional<String> obstacleToRestoring(boolean changed) {
        if (intent.isPatch()) {
            return Optional.of("A Patch never creates its target. Create it again, or remove the Patch.");
        }
        if (saved.cluster().isEmpty() || cluster.id().isEmpty()) {
            return Optional.of("It is not restored, since nothing shows that " + cluster.describe()
                    + " is the cluster it was deployed to. If it is, run `pulumi refresh` and then `pulumi up`.");
        }
        boolean restores = changed
                || settings.drift() == DriftPolicy.RESTORE
                || settings.isOn(Setting.ENABLE_PATCH_FORCE)
                || Annotation.PATCH_FORCE.isTrueOn(intent.inputs());
        return restores
                ? Optional.empty()
                : Optional.of("With this drift setting it returns when its inputs change, or after `pulumi refresh`.");
    }

    private List<Plan.Note> notes() {
        String text = "It is gone from the cluster, and is created again.";
        return List.of(
                intent.ref().kind().startsWith("PersistentVolume")
                        ? Plan.Note.warning(text + " It comes back empty: its data is not restored.")
                        : Plan.Note.info(text));
    }
}
