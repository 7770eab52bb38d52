package io.kubessa.plan;

import io.kubessa.ssa.Mark;

/** What a resource is to its object. */
public sealed interface Role {
    /** It keeps the object alive, and says so with its mark. {@code markManager} is the mark as a manager's name. */
    record Holds(Mark mark, String markManager) implements Role {}

    /** It owns some fields, and never creates or deletes the object. */
    record Patches() implements Role {}
}
