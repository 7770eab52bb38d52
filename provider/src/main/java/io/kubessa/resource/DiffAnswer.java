package io.kubessa.resource;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.plan.Change;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A plan as the engine takes it: paths and kinds of change, and no values. */
public record DiffAnswer(boolean differs, List<Entry> entries, boolean deleteBeforeReplace) {
    public static final DiffAnswer NONE = new DiffAnswer(false, List.of(), false);

    public enum Kind {
        ADD,
        DELETE,
        UPDATE
    }

    /** {@code inputsOnly} has the CLI take the old value from the saved inputs, not from the outputs. */
    public record Entry(FieldPath path, Kind kind, boolean replaces, boolean inputsOnly) {}

    /** Positions in lists are those of {@code after}, or of {@code before} for what goes. */
    public static DiffAnswer of(
            List<Change> changes, List<FieldPath> forcedBy, Obj before, Obj after, boolean deleteBeforeReplace) {
        var entries = new LinkedHashMap<FieldPath, Entry>();
        Set<FieldPath> forcing = new LinkedHashSet<>(forcedBy);
        for (Change change : changes) {
            FieldPath path = spellable(change.path().byPosition(change.result().isPresent() ? after : before));
            Kind kind = path.size() < change.path().size()
                            || change.live().isPresent() == change.result().isPresent()
                    ? Kind.UPDATE
                    : change.live().isPresent() ? Kind.DELETE : Kind.ADD;
            entries.merge(
                    path,
                    new Entry(path, kind, forcing.remove(change.path()), change.cause() == Change.Cause.INPUTS_ONLY),
                    DiffAnswer::both);
        }
        forcing.stream()
                .map(DiffAnswer::spellable)
                .forEach(path -> entries.merge(path, new Entry(path, Kind.UPDATE, true, false), DiffAnswer::both));
        entries.remove(FieldPath.ROOT);
        // One position can be an entry that goes and, after the shift, a change inside the next.
        for (Entry entry : List.copyOf(entries.values())) {
            IntStream.range(1, entry.path().size())
                    .mapToObj(entry.path()::prefix)
                    .filter(entries::containsKey)
                    .findFirst()
                    .ifPresent(outer -> {
                        entries.merge(outer, entry, DiffAnswer::both);
                        entries.remove(entry.path());
                    });
        }
        return new DiffAnswer(true, List.copyOf(entries.values()), deleteBeforeReplace);
    }

    private static Entry both(Entry first, Entry second) {
        return new Entry(
                first.path(),
                Kind.UPDATE,
                first.replaces() || second.replaces(),
                first.inputsOnly() && second.inputsOnly());
    }

    /** The engine's paths cannot hold a key that ends in a backslash, so the map around it stands for it. */
    private static FieldPath spellable(FieldPath path) {
        return new FieldPath(path.steps().stream()
                .takeWhile(step ->
                        !(step instanceof Step.Field field && field.name().endsWith("\\")))
                .toList());
    }
}
