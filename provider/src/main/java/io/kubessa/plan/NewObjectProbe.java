package io.kubessa.plan;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.Optional;

/** Asks whether the inputs would do as a new object while the old one still has the name. */
final class NewObjectProbe {
    private NewObjectProbe() {}

    /** Empty if only the name is in the way. */
    static Optional<ApiError> objection(ClusterView cluster, Intent intent, Obj live) {
        Obj known = intent.inputs()
                .rewrite(value -> value.isUnknown() ? Json.ABSENT : value)
                .asObj();
        try {
            cluster.dryCreate(withoutHeldPorts(intent.marked(Body.of(known)), live), intent.manager());
            return Optional.empty();
        } catch (ApiError e) {
            return Optional.of(Forecaster.verdict(e)).filter(error -> !error.is(ApiError.Kind.ALREADY_EXISTS));
        }
    }

    /** The old Service will have given its node ports back by then. */
    private static Obj withoutHeldPorts(Obj body, Obj live) {
        if (!GroupKind.of(live).equals(GroupKind.SERVICE)) {
            return body;
        }
        List<Json> held = Invented.nodePorts(live).map(port -> port.in(live)).toList();
        Obj free = body;
        for (FieldPath port : Invented.nodePorts(body).toList()) {
            free = held.contains(port.in(body)) ? port.set(free, Json.ABSENT) : free;
        }
        return free;
    }
}
