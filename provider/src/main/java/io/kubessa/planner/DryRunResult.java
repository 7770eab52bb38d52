package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.UncheckedReason;
import java.util.List;

/** What the server says about applying a body to a live object. */
sealed interface DryRunResult {
    default boolean isUnanswered(UncheckedReason.Kind kind) {
        return this instanceof Unanswered unanswered && unanswered.reason().kind() == kind;
    }

    /**
     * It can be done in place.
     *
     * @param obstacles undeclared fields that must go for it
     * @param takesFields whether other managers lose something
     * @param changesOwnership whether our entry changes
     * @param takesTwoApplies whether the result is that of a second apply
     */
    record InPlace(
            Obj result,
            List<Json> preparation,
            List<FieldPath> obstacles,
            boolean takesFields,
            boolean changesOwnership,
            boolean takesTwoApplies)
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
