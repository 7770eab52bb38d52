package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.FieldSet;
import java.util.List;
import java.util.Optional;

/** What a run must record of an object even if its content stays as it is. */
record StateChange(ClusterView cluster, Marking marking, ManagerMigration migration, Obj declared) {
    /** The official plugin saved inputs in a normal form of its own, so only a difference in secrets counts there. */
    boolean isDue() {
        DesiredObject desired = marking.desired();
        Optional<SavedState> saved = desired.saved();
        if (saved.isEmpty()
                || WrongCluster.wasSavedOnAnother(saved.get(), cluster)
                || !marking.labelsToRemove().isEmpty()
                || (migration.isNeeded() && migration.due() && !desired.run().isInRelease())) {
            return true;
        }
        boolean newSecret = FieldPath.allWhere(desired.inputs(), Secret.class::isInstance).stream()
                .anyMatch(path -> path.in(saved.get().inputs()).isPresent()
                        && !path.in(saved.get().inputs()).holdsSecret());
        // A run that died after its write left a mark that Delete must know as its own.
        boolean unsavedMark = saved.get().mark().isEmpty()
                && desired.holdersOf(marking.live()).includeOwn();
        return newSecret
                || unsavedMark
                || (desired.inputsChanged() && saved.get().mark().isPresent());
    }

    List<Change> inputChanges() {
        return marking.desired().saved().filter(saved -> saved.mark().isPresent()).stream()
                .flatMap(saved -> Differ.between(migration.previous(), declared, FieldSet.EMPTY).stream())
                .map(difference -> Change.of(difference, Change.Cause.INPUTS_ONLY))
                .toList();
    }
}
