package io.kubessa.plan;

import io.kubessa.ssa.Mark;
import io.kubessa.support.Digest;
import io.kubessa.support.Urn;

/** What a resource is to its object. */
public sealed interface Role {
    /** It keeps the object alive, and says so with its mark. {@code markManager} is the mark as a manager's name. */
    record Holds(Mark mark, String markManager) implements Role {}

    /** It owns some fields, and never creates or deletes the object. */
    record Patches(String id) implements Role {
        public static Patches of(Urn urn) {
            return new Patches(Digest.of(urn.text(), 12));
        }
    }
}
