package io.kubessa.plan;

/** Why a change takes a new object. */
public sealed interface ReplaceReason {
    /** The inputs name another object, or may once they are known. */
    record Renamed(boolean certainly) implements ReplaceReason {}

    /** The official plugin replaces the object for this change, and programs rely on that. */
    record Convention() implements ReplaceReason {}

    /** The server takes the inputs only as a new object. */
    record Immutable(String serverMessage) implements ReplaceReason {}

    /** A webhook or an admission policy forbids the change, and admits a new object. */
    record Denied(String serverMessage) implements ReplaceReason {}

    /** It has not completed, and has the annotation that asks for another try. */
    record Unfinished() implements ReplaceReason {}
}
