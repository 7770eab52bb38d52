package io.kubessa.resource;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.planner.WrongCluster;
import io.kubessa.run.RunLedger;
import io.kubessa.support.Urn;

/** Names the object that an error is about, and the manifest that it came from. */
final class Subjects {
    private Subjects() {}

    static UserError about(Urn urn, Obj object, RunLedger ledger, UserError error) {
        if (error instanceof Resources.NotReady || error instanceof WrongCluster) {
            return error;
        }
        return new UserError(of(urn, object, ledger) + ": " + error.getMessage());
    }

    static String of(Urn urn, Obj object, RunLedger ledger) {
        ObjectRef ref = ObjectRef.of(object);
        String origin =
                ledger.child(urn).map(child -> " (from " + child.origin() + ")").orElse("");
        return (ref.name().isEmpty() ? (ref.kind() + " \"" + urn.name() + "\"").strip() : ref.toString()) + origin;
    }
}
