package io.kubessa.release;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.manifest.HelmOutput;
import io.kubessa.plan.Change;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.RestOfRun;
import io.kubessa.ssa.Holders;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a run would do to a release. A preview shows it, and a real run makes a fresh one and carries it out.
 *
 * @param cause why a revision is due, or would be
 * @param revision empty if the latest stands, and only drift is seen to
 * @param digest as in {@link ReleaseState}
 * @param definitions the objects of {@code crds/}
 * @param leftDefinitions those of them that differ, and that someone else looks after
 */
record ReleasePlan(
        ReleaseHistory history,
        RevisionPolicy.Cause cause,
        Optional<Revision> revision,
        String digest,
        List<PlannedObject> definitions,
        List<ObjectRef> leftDefinitions,
        List<PlannedObject> objects,
        List<Removal> removals) {

    enum Operation {
        INSTALL,
        UPGRADE,
        ROLLBACK;

        /** As in the names of hooks and statuses. */
        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** {@code record} is still pending. */
    record Revision(
            Operation operation, ReleaseRecord record, SecretPlaces secretPlaces, List<Hook> before, List<Hook> after) {
        Stream<Hook> hooks() {
            return Stream.concat(before.stream(), after.stream());
        }
    }

    /** {@code generated} are the places that each rendering fills anew. */
    record PlannedObject(DesiredObject desired, Plan plan, List<FieldPath> generated) {
        /** Whether more changes than the object's managedFields. */
        boolean changesContent() {
            return plan instanceof Plan.Update
                    ? plan.changes().stream().anyMatch(change -> change.cause() != Change.Cause.INPUTS_ONLY)
                    : plan.differs();
        }
    }

    /** An object that leaves the release. */
    record Removal(Departure departure, RestOfRun run, DeletePlan plan) {
        ObjectRef ref() {
            return departure.saved().ref();
        }
    }

    /**
     * @param refusal the server's, if the object is not valid
     * @param nameIsTaken whether an object of its name exists that is not an earlier hook
     */
    record Hook(String event, Obj object, Set<String> deletePolicies, Optional<Refusal> refusal, boolean nameIsTaken) {
        static final String BEFORE_CREATION = "before-hook-creation";
        static final String SUCCEEDED = "hook-succeeded";
        static final String FAILED = "hook-failed";

        Hook meeting(Optional<Obj> live) {
            boolean taken = live.filter(other -> !other.get("metadata", "annotations", HelmOutput.HOOK)
                                    .isPresent()
                            || !Holders.of(other).isEmpty())
                    .isPresent();
            return new Hook(event, object, deletePolicies, refusal, taken);
        }

        /** Such a hook only makes sure that a Namespace or a CRD is there. */
        boolean isSuperfluous() {
            return nameIsTaken && Contents.of(object).isPresent();
        }

        boolean isBlocked() {
            return nameIsTaken && !isSuperfluous();
        }

        /** A Job that a killed run left would not run again, whatever its policy. */
        boolean isMadeAnew() {
            return isDeletedWhen(BEFORE_CREATION) || HelmKinds.runsToItsEnd(object);
        }

        /** Helm spares a CRD. A Namespace would take its contents along just as well. */
        boolean isDeletedWhen(String policy) {
            return deletePolicies.contains(policy) && Contents.of(object).isEmpty();
        }

        ObjectRef ref() {
            return ObjectRef.of(object);
        }
    }

    static ReleasePlan withoutRevision(
            ReleaseHistory history, RevisionPolicy.Cause cause, String digest, List<PlannedObject> objects) {
        return new ReleasePlan(history, cause, Optional.empty(), digest, List.of(), List.of(), objects, List.of());
    }

    Stream<PlannedObject> allObjects() {
        return Stream.concat(definitions.stream(), objects.stream());
    }

    boolean differs() {
        return revision.isPresent() || objects.stream().anyMatch(ReleasePlan::restores);
    }

    /** Without a revision, an object that cannot be put right is only warned of: Helm 3 stores what server-side apply refuses. */
    static boolean restores(PlannedObject object) {
        return object.plan().differs()
                && !(object.plan() instanceof Plan.Refused || object.plan() instanceof Plan.Replace);
    }
}
