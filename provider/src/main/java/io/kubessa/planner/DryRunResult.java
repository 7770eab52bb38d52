package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.UncheckedReason;
import java.util.List;

/** What the server says about applying a body to a live object. */
sealed interface DryRunResult {
    /**
     * It can be done in place.
     *
     * @param obstacles undeclared fields that must go for it
     * @param takesFields whether other managers lose something
     * @param changesOwnership whether our entry changes
     */
    record InPlace(
            Obj result,
            List<Json> preparation,
            List<FieldPath> obstacles,
            boolean takesFields,
            boolean changesOwnership)
            implements DryRunResult {}

    /** The server, or its admission, takes the object only as a new one. */
    record Immutable(ApiError error) implements DryRunResult {
        boolean concerns(FieldPath path, Obj live) {
            return error.causes().stream()
                    .flatMap(cause -> FieldPath.parse(cause.field()).stream())
                    .anyMatch(path.byPosition(live)::isWithin);
        }
    }

    /** {@code invalid} says that a new object would be refused as well. */
    record Rejected(ApiError error, boolean invalid) implements DryRunResult {}

    /** The server could not be asked. */
    record Unanswered(UncheckedReason reason, ApiError error) implements DryRunResult {}
}
