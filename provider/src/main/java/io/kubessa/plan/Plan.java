package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.Optional;

/** What a run would do to one object. A preview shows it; a real run makes a fresh one and carries it out. */
public sealed interface Plan {
    default List<Change> changes() {
        return List.of();
    }

    default List<Note> notes() {
        return List.of();
    }

    /** The object that an update, or the finding that none is needed, rests on. */
    default Optional<Obj> knownLive() {
        if (this instanceof Unchanged unchanged) {
            return unchanged.live();
        }
        return this instanceof Update update ? Optional.of(update.live()) : Optional.empty();
    }

    /** Whether there is anything to do. */
    default boolean differs() {
        return !(this instanceof Unchanged);
    }

    /** Whether the object will be all that the program asks for. */
    default boolean isComplete() {
        return notes().stream().noneMatch(Note::leavesADifference);
    }

    /** {@code live} is empty if the object was not read, or is gone and stays so. */
    record Unchanged(Optional<Obj> live, @Override List<Note> notes) implements Plan {}

    record Create(Write write, Obj result, @Override List<Note> notes) implements Plan {}

    /** Without a write, only the stack's record changes. */
    record Update(
            Obj live,
            Optional<Write> write,
            Obj result,
            @Override List<Change> changes,
            @Override List<Note> notes) implements Plan {}

    /** The engine deletes the object and creates another. {@code unchecked} says why the new one could not be tried. */
    record Replace(
            @Override List<Change> changes,
            List<FieldPath> forcedBy,
            ReplaceReason reason,
            Optional<UncheckedReason> unchecked,
            @Override List<Note> notes)
            implements Plan {}

    /** A Create deletes the object that an earlier Create of its resource made, since the engine has not and that one cannot be updated. */
    record Recreate(
            Obj live,
            Propagation propagation,
            @Override List<Change> changes,
            List<FieldPath> forcedBy,
            ReplaceReason reason,
            @Override List<Note> notes)
            implements Plan {}

    record Refused(@Override List<Change> changes, Refusal reason) implements Plan {
        /** Whether the inputs would be refused as a new object too. */
        public boolean isInvalid() {
            return reason instanceof Refusal.ByServer server && server.alsoAsNew();
        }
    }

    /** The best answer that can be had without the server. */
    record Unchecked(
            @Override List<Change> changes,
            @Override boolean differs,
            UncheckedReason reason,
            @Override List<Note> notes)
            implements Plan {}
}
