package io.kubessa.report;

import io.fabric8.zjsonpatch.DiffFlags;
import io.fabric8.zjsonpatch.JsonDiff;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import io.kubessa.plan.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A plan's changes as a JSON patch. The differ is given one change at a time: it pairs list entries by position, so a
 * diff of the whole would write out values that do not change, among them the secrets of other resources.
 */
final class ChangePatch {
    private static final EnumSet<DiffFlags> FLAGS =
            EnumSet.of(DiffFlags.OMIT_VALUE_ON_REMOVE, DiffFlags.OMIT_COPY_OPERATION);

    /** What a change leaves alone is converted once, and then compared by identity. A CRD has hundreds of changes. */
    private final IdentityHashMap<Json, JsonNode> nodes = new IdentityHashMap<>();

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
        change(value -> path.set(current, value), Json.ABSENT, Json.ABSENT);
        FieldPath parent = path.parent();
        if (parent.in(current).equals(Obj.EMPTY) && !parent.in(result).isPresent()) {
            remove(parent);
        }
    }

    private void put(Change change) {
        FieldPath path = change.path();
        boolean isInPlace = path.last() instanceof Step.Field
                || (change.live().isPresent() && path.in(current).isPresent());
        change(
                value -> isInPlace ? path.set(current, value) : withEntry(path, value),
                change.result(),
                redaction.value(path, change.result()));
    }

    private Obj withEntry(FieldPath path, Json entry) {
        var items = new ArrayList<>(path.parent().in(current).items());
        int wanted = path.last().indexIn(path.parent().in(result).items());
        items.add(wanted < 0 ? items.size() : Math.min(wanted, items.size()), entry);
        return path.parent().set(current, new Arr(items));
    }

    private void reorder(FieldPath list) {
        var items = new ArrayList<>(list.in(current).items());
        List<Json> wanted = list.in(result).items();
        for (int to = 0; to < wanted.size() && items.size() == wanted.size(); to++) {
            int from = to + items.subList(to, items.size()).indexOf(wanted.get(to));
            if (from > to) {
                items.add(to, items.remove(from));
                var moved = new Arr(items);
                change(value -> list.set(current, value), moved, moved);
            }
        }
    }

    /** The patch gets the value as it is shown. Later paths need the true one to find their entries. */
    private void change(Function<Json, Obj> with, Json value, Json shown) {
        JsonNode diff = JsonDiff.asJson(node(current), node(with.apply(shown)), FLAGS);
        for (Json operation : operationsIn(diff)) {
            operations.add(withMaskedKeys(withMaskedKeys(operation.asObj(), "path"), "from"));
        }
        current = with.apply(value);
    }

    /** By the node's own tokens, since its text would need a mapper, which is slow to load. */
    private static List<Json> operationsIn(JsonNode diff) {
        try (JsonParser parser = diff.traverse(ObjectReadContext.empty())) {
            parser.nextToken();
            return JsonText.read(parser).items();
        }
    }

    private Obj withMaskedKeys(Obj operation, String pointer) {
        JsonPointer masked = JsonPointer.empty();
        for (JsonPointer rest = JsonPointer.compile(operation.text(pointer)); !rest.matches(); rest = rest.tail()) {
            masked = rest.getMatchingIndex() >= 0
                    ? masked.appendIndex(rest.getMatchingIndex())
                    : masked.appendProperty(redaction.text(rest.getMatchingProperty()));
        }
        return masked.matches() ? operation : operation.with(pointer, masked.toString());
    }

    private JsonNode node(Json value) {
        JsonNode node = nodes.get(value);
        if (node == null) {
            node = convert(value.unwrapped());
            nodes.put(value, node);
        }
        return node;
    }

    private JsonNode convert(Json value) {
        JsonNodeFactory make = JsonNodeFactory.instance;
        if (value instanceof Obj) {
            ObjectNode object = make.objectNode();
            value.fields().forEach((key, field) -> object.set(key, node(field)));
            return object;
        }
        if (value instanceof Arr) {
            return make.arrayNode()
                    .addAll(value.items().stream().map(this::node).toList());
        }
        if (value instanceof Json.Num number) {
            return make.numberNode(number.value());
        }
        if (value instanceof Json.Bool bool) {
            return make.booleanNode(bool.value());
        }
        return value.isNull() ? make.nullNode() : make.stringNode(value.isUnknown() ? "[unknown]" : value.text());
    }
}
