package io.kubessa.plan;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.Optional;

/** Plans an object that does not exist, or will not by then. */
record CreatePlanner(ClusterView cluster, Intent intent) {
    Plan plan() {
        if (intent.inputs().holdsUnknown()) {
            return uncheckedForUnknowns();
        }
        Write write = write();
        return new Plan.Create(
                write,
                Invented.asUnknown(cluster.dryApply(write.body(), intent.manager()), write.body(), Obj.EMPTY),
                List.of());
    }

    /** Empty if the answer may be another for an object that exists. */
    Optional<Plan> planIfNameIsFree() {
        try {
            return Optional.of(plan());
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.NAMESPACE_MISSING, ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    Plan planAfter(Obj predecessor) {
        if (intent.inputs().holdsUnknown()) {
            return uncheckedForUnknowns();
        }
        Optional<ApiError> objection = NewObjectProbe.objection(cluster, intent, predecessor);
        if (objection.isPresent()) {
            throw objection.get();
        }
        return new Plan.Create(write(), intent.inputs(), List.of());
    }

    Plan uncheckedForUnknowns() {
        return new Plan.Unchecked(
                List.of(),
                true,
                Gap.UNKNOWN_VALUES,
                Wording.unknowns(FieldPath.allWhere(intent.inputs(), Json::isUnknown)),
                List.of());
    }

    private Write write() {
        return Write.creating(intent.marked(Body.of(intent.inputs())));
    }
}
