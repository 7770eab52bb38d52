package io.kubessa.report;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Rollouts;
import java.util.List;
import java.util.Optional;

/** Says why a workload's pods will restart. */
final class Restarts {
    private Restarts() {}

    static Optional<Reason> ofChanging(Obj result, List<FieldPath> changed) {
        List<FieldPath> causes = Rollouts.causesAmong(changed, result);
        return causes.isEmpty()
                ? Optional.empty()
                : Optional.of(Reason.of(Reason.Code.RESTART, "Its pods restart, since these change:")
                        .about(causes));
    }

    static Optional<Reason> ofReplacing(ObjectRef ref) {
        return Rollouts.keepsPodsRunning(ref)
                ? Optional.of(Reason.of(Reason.Code.RESTART, "Its pods go with it, and new ones start."))
                : Optional.empty();
    }
}
