package io.kubessa.plan;

import io.kubessa.ssa.Mark;

/** What a resource is to its object. */
public sealed interface Role {
    /** It keeps the object alive, and says so with its mark. */
    record Holds(Mark mark) implements Role {}

    /** It owns some fields, and never creates or deletes the object. */
    record Patches() implements Role {}
}
