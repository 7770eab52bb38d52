package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.plan.Change;
import io.kubessa.support.JsonPatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A plan's changes as a JSON patch. A general differ pairs list entries by position, and so would write out values
 * that do not change, among them the secrets of other resources.
 */
final class ChangePatch {
    private final Obj result;
    private final Redaction redaction;
    private final List<Json> operations = new ArrayList<>();
    private Obj current;

    private ChangePatch(Obj live, Obj result, Redaction redaction) {
        current = live;
        this.result = result;
        this.redaction = redaction;
    }

    static List<Json> of(List<Change> changes, Obj live, Obj result, Redaction redaction) {
        var patch = new ChangePatch(live, result, redaction);
        // From the end, so that no removal moves an entry that another names by its position.
        for (int i = changes.size() - 1; i >= 0; i--) {
            if (!changes.get(i).result().isPresent()) {
                patch.remove(changes.get(i).path());
            }
        }
        changes.stream()
                .filter(change -> change.result().isPresent() && !isOfOrder(change, live))
                .forEach(patch::put);
        changes.stream()
                .map(change ->
                        isOfOrder(change, live) ? change.path() : change.path().parent())
                .distinct()
                .sorted(Comparator.comparing(FieldPath::size).reversed())
                .forEach(patch::reorder);
        return List.copyOf(patch.operations);
    }

    /** Such a change has the entries' keys for its values. */
    private static boolean isOfOrder(Change change, Obj live) {
        return change.live() instanceof Arr
                && change.result() instanceof Arr
                && !change.live().equals(change.path().in(live));
    }

    private void remove(FieldPath path) {
        if (!path.in(current).isPresent()) {
            return;
        }
        operations.add(JsonPatch.remove(pointer(path)));
        current = path.set(current, Json.ABSENT);
        FieldPath parent = path.parent();
        if (parent.in(current).equals(Obj.EMPTY) && !parent.in(result).isPresent()) {
            remove(parent);
        }
    }

    private void put(Change change) {
        FieldPath path = change.path();
        Json shown = redaction.value(path, change.result());
        if (change.live().isPresent() && path.in(current).isPresent()) {
            operations.add(JsonPatch.replace(pointer(path), shown));
            current = path.set(current, change.result());
        } else {
            add(path, change.result(), shown);
        }
    }

    private void add(FieldPath path, Json value, Json shown) {
        FieldPath parent = path.parent();
        if (!parent.in(current).isPresent()) {
            Json empty = path.last() instanceof Step.Field ? Obj.EMPTY : new Arr(List.of());
            add(parent, empty, empty);
        }
        if (path.last() instanceof Step.Field) {
            current = path.set(current, value);
            operations.add(JsonPatch.add(pointer(path), shown));
            return;
        }
        var items = new ArrayList<>(parent.in(current).items());
        int wanted = path.last().indexIn(parent.in(result).items());
        int position = wanted < 0 ? items.size() : Math.min(wanted, items.size());
        items.add(position, value);
        current = parent.set(current, new Arr(items));
        operations.add(JsonPatch.add(pointer(parent) + "/" + position, shown));
    }

    private void reorder(FieldPath list) {
        var items = new ArrayList<>(list.in(current).items());
        List<Json> wanted = list.in(result).items();
        for (int to = 0; to < wanted.size() && items.size() == wanted.size(); to++) {
            int from = to + items.subList(to, items.size()).indexOf(wanted.get(to));
            if (from > to) {
                items.add(to, items.remove(from));
                current = list.set(current, new Arr(items));
                operations.add(JsonPatch.move(pointer(list) + "/" + from, pointer(list) + "/" + to));
            }
        }
    }

    /** Each key is masked before it is escaped. */
    private String pointer(FieldPath path) {
        return path.byPosition(current).steps().stream()
                .map(step -> step instanceof Step.Field field
                        ? "/" + redaction.text(field.name()).replace("~", "~0").replace("/", "~1")
                        : "/" + ((Step.Index) step).position())
                .collect(joining());
    }
}
