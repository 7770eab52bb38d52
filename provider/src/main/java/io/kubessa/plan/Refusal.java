package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.ssa.Holder;
import java.util.List;

/** Why a change is not made. */
public sealed interface Refusal {
    /** The program changes fields that another manager has set. */
    record Conflict(List<Change> changes) implements Refusal {}

    /** {@code alsoAsNew} says that a new object would be refused as well. */
    record ByServer(Fault fault, String serverMessage, boolean alsoAsNew) implements Refusal {}

    enum Fault {
        INVALID_VALUE,
        SCHEMA_MISMATCH,
        DUPLICATE_KEYS,
        /** By a webhook or an admission policy. */
        DENIED,
        OTHER
    }

    /** Admission denies the new object, perhaps only while the one that it replaces exists. */
    record DeniedBeside(ObjectRef predecessor, String serverMessage) implements Refusal {}

    /** The name is taken, and the user has not agreed to adopt the object. */
    record Exists(List<String> managers, List<Holder> holders) implements Refusal {}

    /** Someone deleted the stack's object, and made another of the same name. */
    record AnotherObject() implements Refusal {}

    /** Its annotations name another Helm release, as {@code namespace/name}. */
    record OfAnotherRelease(String release) implements Refusal {}

    record Gone(NotRestored reason) implements Refusal {}

    /** {@code unmarking} is the JSON patch that would remove the marks of the object's other holders. */
    record CannotReplace(List<FieldPath> forcedBy, ReplaceReason reason, Obstacle obstacle, List<Json> unmarking)
            implements Refusal {}

    enum Obstacle {
        /** The engine has not deleted the old object, although it was asked to. */
        NOT_DELETED_FIRST,
        BEING_TAKEN_OVER,
        HELD_BY_ANOTHER,
        MARK_LOST,
        /** The preview showed an update, and the run has since changed what the server allows. */
        NOT_PREVIEWED,
        /** Going round a webhook is the user's choice. */
        NOT_ASKED_FOR,
        VERSION_STILL_STORED,
        NEEDS_CONSENT
    }
}
