package io.kubessa.report;

import java.util.List;

/** Tells the delete of one resource and the plan of another as one object that stays. */
public final class Moves {
    private Moves() {}

    /** {@code from} and {@code to} name the two holders. */
    public static ObjectReport of(ObjectReport nextHolder, String from, String to) {

        if (nextHolder.action() == Action.REFUSED || nextHolder.action() == Action.REPLACED) {
            return nextHolder;
        }
        Reason reason = Reason.of(Reason.Code.MOVED, "It stays in the cluster, and goes over to another resource:")
                .about(List.of(from + " → " + to));
        return new ObjectReport(
                        nextHolder.ref(),
                        nextHolder.urn(),
                        Action.MOVED,
                        nextHolder.reasons(),
                        nextHolder.changes(),
                        nextHolder.newObject().isPresent() ? List.of() : nextHolder.patch())
                .without(Reason.Code.MOVED)
                .without(Reason.Code.ADOPTED)
                .with(List.of(reason));
    }
}
