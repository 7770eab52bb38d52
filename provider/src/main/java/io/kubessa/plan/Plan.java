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

    /** Something that the user should read. A warning also means that the object is not all the program asks for. */
    record Note(boolean warning, String text) {
        static Note info(String text) {
            return new Note(false, text);
        }

        static Note warning(String text) {
            return new Note(true, text);
        }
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

    /** {@code doubt} says why the new object could not be tried first. */
    record Replace(
            @Override List<Change> changes,
            List<FieldPath> forcedBy,
            boolean sameName,
            Optional<String> doubt,
            @Override List<Note> notes)
            implements Plan {}

    /** {@code invalid} says that a new object would be refused as well. */
    record Refused(@Override List<Change> changes, String reason, boolean invalid) implements Plan {}

    /** The best local answer. {@code differs} says whether there is anything to do. */
    record Unchecked(
            @Override List<Change> changes,
            boolean differs,
            Gap gap,
            String detail,
            @Override List<Note> notes) implements Plan {}
}
