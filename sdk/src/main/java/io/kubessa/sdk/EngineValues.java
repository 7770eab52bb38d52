package io.kubessa.sdk;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.pulumi.core.Output;
import io.kubessa.common.FieldPath;
import java.util.ArrayList;
import tools.jackson.databind.JsonNode;

/**
 * Turns a tree with Outputs into what the engine is sent. Pulumi's own serializer either drops nulls or cannot hold an
 * Output, so each Output is awaited here and its secret or unknown mark written in its place.
 */
final class EngineValues {
    private EngineValues() {}

    /** The result is always known and plain, however its parts are marked, and has all their dependencies. */
    static Output<JsonNode> settle(JsonNode tree, FieldPath at, String subject) {
        var parts = new ArrayList<Output<JsonNode>>();
        JsonTrees.leaves(tree, JsonNode::isPojo)
                .forEach((path, holder) ->
                        parts.add(settle(JsonTrees.output(holder).orElseThrow(), at.then(path), subject)));
        if (parts.isEmpty()) {
            return Output.of(tree);
        }
        return Output.all(parts).applyValue(values -> {
            var next = values.iterator();
            return JsonTrees.mapLeaves(tree, leaf -> leaf.isPojo() ? next.next() : leaf);
        });
    }

    static JsonNode secret(JsonNode value) {
        return JsonTrees.NODES
                .objectNode()
                .put(PulumiInternals.SIGNATURE_KEY, PulumiInternals.SECRET_SIGNATURE)
                .set("value", value);
    }

    static boolean isSecret(JsonNode settled) {
        return settled.has(PulumiInternals.SIGNATURE_KEY);
    }

    static JsonElement encode(JsonNode settled) {
        if (settled.isObject()) {
            var object = new JsonObject();
            settled.properties().forEach(field -> object.add(field.getKey(), encode(field.getValue())));
            return object;
        }
        if (settled.isArray()) {
            var list = new JsonArray();
            settled.forEach(item -> list.add(encode(item)));
            return list;
        }
        if (settled.isNumber()) {
            // By way of its text, or the float 0.1 would arrive as 0.10000000149.
            return new JsonPrimitive(Double.valueOf(settled.numberValue().toString()));
        }
        if (settled.isBoolean()) {
            return new JsonPrimitive(settled.booleanValue());
        }
        return settled.isNull() ? JsonNull.INSTANCE : new JsonPrimitive(settled.asString());
    }

    private static Output<JsonNode> settle(Output<?> output, FieldPath at, String subject) {
        return PulumiInternals.resolve(output).apply(resolved -> {
            if (!resolved.known()) {
                return Output.<JsonNode>of(JsonTrees.NODES.stringNode(PulumiInternals.UNKNOWN));
            }
            var value = JsonTrees.tree(resolved.value(), subject);
            NumberCheck.requireExact(value, at, subject);
            return settle(value, at, subject).applyValue(settled -> resolved.secret() ? secret(settled) : settled);
        });
    }
}
