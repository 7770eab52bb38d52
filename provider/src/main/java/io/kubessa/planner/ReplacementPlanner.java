package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.plan.UncheckedReason;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out whether the changes of a live object call for a new one, and puts that to the policy. */
record ReplacementPlanner(ClusterView cluster, DesiredObject desired, Obj live, ReplacementPolicy policy) {
    /** Empty if they do not. {@code silentlyKept} are changes that the server would pass over in place. */
    Optional<Plan> plan(DryRunResult dryRun, List<Change> changes, List<Change> silentlyKept) {
        List<Change> intended =
                Stream.concat(changes.stream(), silentlyKept.stream()).toList();
        List<FieldPath> conventional = policy.conventional(intended);
        // Without a dry run no successor can be tried, so an object that would have to go first is rather updated.
        boolean mayGoUntried =
                Annotation.AUTONAMED.isTrueOn(desired.inputs()) || Annotation.ALLOW_REPLACE.isTrueOn(desired.inputs());
        if (!conventional.isEmpty() && (mayGoUntried || !dryRun.isUnanswered(UncheckedReason.Kind.NO_DRY_RUN))) {
            return Optional.of(byConvention(dryRun, intended, conventional));
        }
        return dryRun instanceof DryRunResult.Immutable immutable
                ? Optional.of(ofNecessity(changes, immutable))
                : Optional.empty();
    }

    private Plan byConvention(DryRunResult dryRun, List<Change> changes, List<FieldPath> forcedBy) {
        Optional<ApiError> objection = dryRun instanceof DryRunResult.Immutable
                        || desired.inputs().holdsUnknown()
                ? Optional.empty()
                : new CreatePlanner(cluster, desired).objectionInPlaceOf(live).or(() -> missingRightToApply(dryRun));
        if (objection.filter(error -> ServerErrors.unchecked(error).isEmpty()).isPresent()) {
            return ServerErrors.refused(changes, objection.get(), true);
        }
        return policy.decide(
                new ReplaceReason.Convention(), changes, forcedBy, objection.flatMap(ServerErrors::unchecked));
    }

    /** The probe is a POST, but the new object comes by an apply. */
    private static Optional<ApiError> missingRightToApply(DryRunResult dryRun) {
        return dryRun instanceof DryRunResult.Unanswered unanswered
                        && unanswered.reason().kind() == UncheckedReason.Kind.FORBIDDEN
                ? Optional.of(unanswered.error())
                : Optional.empty();
    }

    private Plan ofNecessity(List<Change> changes, DryRunResult.Immutable immutable) {
        ApiError error = immutable.error();
        List<FieldPath> paths = changes.stream()
                .filter(change -> change.cause() != Change.Cause.DRIFT)
                .map(Change::path)
                .toList();
        if (paths.isEmpty() && desired.saved().isPresent()) {
            return ServerErrors.refused(changes, error, false);
        }
        List<FieldPath> forcedBy =
                paths.stream().filter(path -> immutable.concerns(path, live)).toList();
        return policy.decide(
                ServerErrors.isDenial(error)
                        ? new ReplaceReason.Denied(ServerErrors.message(error))
                        : new ReplaceReason.Immutable(ServerErrors.message(error)),
                changes,
                forcedBy.isEmpty() ? paths : forcedBy,
                Optional.empty());
    }
}
