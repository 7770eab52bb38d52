package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.SavedState;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Answers a Diff without a dry run where the answer is certain, since the engine asks for diffs one at a time. */
public record DiffShortcuts(Planner planner, ClusterView cluster, Settings settings, RunLedger ledger) {
    /** Like {@link Planner#plan}, but spares the requests where it is certain, or the user's wish, that nothing is to do. */
    public Plan planUnlessSettled(DesiredObject desired) {
        if (!desired.inputsChanged()
                && isRoutine(desired)
                && (settings.drift() == DriftPolicy.IGNORE || isAsSaved(desired))) {
            return new Plan.Unchanged(Optional.empty(), List.of());
        }
        return planner.plan(desired);
    }

    /** The changes of a step that is surely an update in place. If there are none, only a plan can tell what it is. */
    public List<Change> certainUpdate(DesiredObject desired) {
        List<Change> changes = desired.inputsChanged()
                ? CertainUpdate.changesOf(desired, desired.saved().orElseThrow())
                : List.of();
        return !changes.isEmpty() && isRoutine(desired) && isAsSaved(desired) ? changes : List.of();
    }

    /** The plan for a step of which {@link #certainUpdate} has told. */
    public Plan planInPlace(DesiredObject desired) {
        return CertainUpdate.withoutReplacement(planner.plan(desired));
    }

    /** Whether nothing but its inputs and its object can call for a step. */
    private boolean isRoutine(DesiredObject desired) {
        SavedState saved = desired.saved().orElseThrow();
        if (!saved.cluster().isEmpty() && !saved.cluster().equals(settings.recordedCluster())) {
            // The provider has only now recorded a cluster, and that may be the wrong one.
            WrongCluster.check(desired.saved(), cluster, settings, ledger);
        }
        return !saved.failed()
                && !settings.isSet(Setting.ACCEPT_CLUSTER)
                && desired.formerMark().isEmpty()
                && !settings.isOn(Setting.REMOVE_HOLDER_LABELS)
                && !Annotation.REPLACE_UNREADY.isTrueOn(desired.inputs());
    }

    private boolean isAsSaved(DesiredObject desired) {
        return !settings.isOn(Setting.DRY_RUN_EVERYTHING)
                && UnchangedCheck.isAsSaved(desired, desired.saved().orElseThrow(), cluster);
    }
}
