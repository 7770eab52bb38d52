package io.kubessa.report;

import java.util.List;

/** Tells the delete of one resource and the plan of another as one object that stays. */
public final class Moves {
    private Moves() {}

    /** {@code from} and {@code to} name the two holders. */
    public static ObjectReport of(ObjectReport heir, String from, String to) {

        if (heir.action() == Action.REFUSED || heir.action() == Action.REPLACED) {
            return heir;
        }
        Reason reason = Reason.of(Reason.Code.MOVED, "It stays in the cluster, and goes over to another resource:")
                .about(List.of(from + " → " + to));
        return new ObjectReport(
                        heir.ref(),
                        heir.urn(),
                        Action.MOVED,
                        heir.reasons(),
                        heir.changes(),
                        heir.newObject().isPresent() ? List.of() : heir.patch())
                .without(Reason.Code.MOVED)
                .without(Reason.Code.ADOPTED)
                .with(List.of(reason));
    }
}
