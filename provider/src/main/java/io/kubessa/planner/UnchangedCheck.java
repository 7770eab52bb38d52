package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.support.Digest;
import io.kubessa.support.Metadata;
import java.util.List;

/**
 * Proves from metadata alone that an object still is what the program asks for, which saves its dry run.
 *
 * <p>It cannot see that the server would now answer differently for an object that has not moved, as it does after a
 * new mutating webhook or CRD default. {@code dryRunEverything} turns it off.
 */
public final class UnchangedCheck {
    private UnchangedCheck() {}

    /** What to save for an object that is settled as long as these paths stay ignored. */
    public static String digestOfIgnored(List<FieldPath> ignored) {
        return ignored.isEmpty() ? "" : Digest.of(ignored.toString(), 12);
    }

    /** Whether nothing that the manager applied can have changed between two readings of an object. */
    public static boolean isUnchangedBetween(Obj earlier, Obj later, String manager) {
        Json before = earlier.get("metadata").plain();
        Json now = later.get("metadata");
        if (Metadata.isTerminating(later) || !before.get("uid").equals(now.get("uid"))) {
            return false;
        }
        if (before.get("resourceVersion").equals(now.get("resourceVersion"))) {
            return true;
        }
        boolean counts = now.get("generation").isPresent() && BuiltInKinds.countsGenerations(GroupKind.of(earlier));
        Json fields = Owner.applyEntry(later, manager).get("fieldsV1");
        if (!counts
                || !before.get("generation").equals(now.get("generation"))
                || !fields.isPresent()
                || !fields.equals(
                        Owner.applyEntry(earlier, manager).get("fieldsV1").plain())) {
            return false;
        }
        FieldSet ourMetadata = FieldSet.parse(fields.get("f:metadata"));
        return ourMetadata
                .extractFrom(Mark.withoutLabels(earlier).get("metadata").plain())
                .equals(ourMetadata.extractFrom(Mark.withoutLabels(later).get("metadata")));
    }

    /** For whole objects of kinds that have no generation. */
    public static boolean differOnlyInStatus(Obj earlier, Obj later) {
        return Differ.between(earlier.without("status"), later.without("status"), FieldSet.EMPTY)
                .isEmpty();
    }

    static boolean isAsSaved(DesiredObject desired, SavedState saved, ClusterView cluster) {
        return saved.settled()
                        .filter(ignoring -> ignoring.isEmpty() || ignoring.equals(digestOfIgnored(desired.ignored())))
                        .isPresent()
                && cluster.recentMetadata(desired.ref())
                        .filter(live -> isUnchangedBetween(saved.object(), live, desired.manager()))
                        .isPresent();
    }
}
