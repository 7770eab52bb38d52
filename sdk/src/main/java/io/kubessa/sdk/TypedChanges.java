package io.kubessa.sdk;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries what a lambda did to a typed object over to the object as it was rendered. Writing the typed object back whole
 * would lose whatever its class cannot hold: empty lists, nulls, Outputs, fields it has never heard of.
 */
final class TypedChanges {
    private static final int NEW = -1;

    /** The ways to recognise a list item after the lambda, surest first. */
    private static final List<BiPredicate<JsonNode, JsonNode>> SAME_ITEM = List.of(
            JsonNode::equals,
            (before, after) -> before.has("name") && before.path("name").equals(after.path("name")),
            (before, after) ->
                    withoutName(before).size() > 0 && withoutName(before).equals(withoutName(after)));

    private TypedChanges() {}

    /** {@code before} and {@code after} are the typed object's JSON on either side of the lambda. */
    static JsonNode carryOver(JsonNode original, JsonNode before, JsonNode after) {
        if (before.equals(after)) {
            return original;
        }
        if (before.isObject() && after.isObject()) {
            return objects(
                    original instanceof ObjectNode object ? object : JsonTrees.NODES.objectNode(), before, after);
        }
        if (original.isArray() && before.isArray() && after.isArray() && original.size() == before.size()) {
            return lists(original, before, after);
        }
        return after;
    }

    private static JsonNode objects(ObjectNode original, JsonNode before, JsonNode after) {
        before.propertyNames().stream().filter(key -> !after.has(key)).forEach(original::remove);
        for (var field : after.properties()) {
            var key = field.getKey();
            if (!before.path(key).equals(field.getValue())) {
                original.set(key, carryOver(original.path(key), before.path(key), field.getValue()));
            }
        }
        return original;
    }

    private static JsonNode lists(JsonNode original, JsonNode before, JsonNode after) {
        var source = new int[after.size()];
        Arrays.fill(source, NEW);
        var taken = new boolean[before.size()];
        SAME_ITEM.forEach(same -> pair(before, after, source, taken, same));
        if (before.size() == after.size()) {
            pair(before, after, source, taken, (old, now) -> !old.has("name") && !now.has("name"));
        }
        var result = JsonTrees.NODES.arrayNode();
        for (int i = 0; i < after.size(); i++) {
            int from = source[i];
            result.add(from == NEW ? after.get(i) : carryOver(original.get(from), before.get(from), after.get(i)));
        }
        return result;
    }

    private static void pair(
            JsonNode before, JsonNode after, int[] source, boolean[] taken, BiPredicate<JsonNode, JsonNode> same) {
        // Items that stayed in place go first: two that look alike may differ in what the class cannot show.
        for (int i = 0; before.size() == after.size() && i < after.size(); i++) {
            if (source[i] == NEW && !taken[i] && same.test(before.get(i), after.get(i))) {
                source[i] = i;
                taken[i] = true;
            }
        }
        for (int i = 0; i < after.size(); i++) {
            for (int j = 0; source[i] == NEW && j < before.size(); j++) {
                if (!taken[j] && same.test(before.get(j), after.get(i))) {
                    source[i] = j;
                    taken[j] = true;
                }
            }
        }
    }

    private static JsonNode withoutName(JsonNode item) {
        return item instanceof ObjectNode object ? object.deepCopy().without("name") : item;
    }
}
