package io.kubessa.sdk;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import com.pulumi.core.Output;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Numbers;
import java.util.ArrayList;
import tools.jackson.databind.JsonNode;

/**
 * Turns a tree with Outputs into what the engine is sent. Pulumi's own serializer either drops nulls or cannot hold an
 * Output, so each Output is awaited here and its secret or unknown mark written in its place.
 */
final class EngineValues {
    private EngineValues() {}

    /** The result is always known and plain, however its parts are marked, and has all their dependencies. */
    static Output<JsonNode> settle(JsonNode tree, FieldPath at, String subject, CallSite site) {
        var parts = new ArrayList<Output<JsonNode>>();
        JsonTrees.leaves(tree, JsonNode::isPojo)
                .forEach((path, holder) ->
                        parts.add(settle(JsonTrees.output(holder).orElseThrow(), at.then(path), subject, site)));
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
        return JsonTrees.string(settled.path(PulumiInternals.SIGNATURE_KEY)).equals(PulumiInternals.SECRET_SIGNATURE);
    }

    static boolean isUnknown(JsonNode settled) {
        return JsonTrees.string(settled).equals(PulumiInternals.UNKNOWN);
    }

    static boolean holdsSecret(JsonNode settled) {
        return isSecret(settled) || settled.valueStream().anyMatch(EngineValues::holdsSecret);
    }

    static boolean holdsUnknown(JsonNode settled) {
        return isUnknown(settled) || settled.valueStream().anyMatch(EngineValues::holdsUnknown);
    }

    /** A copy without the marks of secrets. */
    static JsonNode plain(JsonNode settled) {
        if (isSecret(settled)) {
            return plain(settled.path("value"));
        }
        if (settled.isObject()) {
            var object = JsonTrees.NODES.objectNode();
            settled.properties().forEach(field -> object.set(field.getKey(), plain(field.getValue())));
            return object;
        }
        return settled.isArray()
                ? JsonTrees.NODES
                        .arrayNode()
                        .addAll(settled.valueStream().map(EngineValues::plain).toList())
                : settled;
    }

    /** What the engine sent or is sent, with its marks in their places. */
    static JsonNode decode(Struct struct) {
        var object = JsonTrees.NODES.objectNode();
        struct.getFieldsMap().forEach((key, value) -> object.set(key, decode(value)));
        return object;
    }

    private static JsonNode decode(Value value) {
        return switch (value.getKindCase()) {
            case STRUCT_VALUE -> decode(value.getStructValue());
            case LIST_VALUE ->
                JsonTrees.NODES
                        .arrayNode()
                        .addAll(value.getListValue().getValuesList().stream()
                                .map(EngineValues::decode)
                                .toList());
            case STRING_VALUE -> JsonTrees.NODES.stringNode(value.getStringValue());
            case NUMBER_VALUE -> JsonTrees.number(Numbers.fromDouble(value.getNumberValue()));
            case BOOL_VALUE -> JsonTrees.NODES.booleanNode(value.getBoolValue());
            default -> JsonTrees.NODES.nullNode();
        };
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

    private static Output<JsonNode> settle(Output<?> output, FieldPath at, String subject, CallSite site) {
        return PulumiInternals.resolve(output).apply(resolved -> {
            if (!resolved.known()) {
                return Output.<JsonNode>of(JsonTrees.NODES.stringNode(PulumiInternals.UNKNOWN));
            }
            var value = site.attribute(() -> {
                var tree = Models.tree(resolved.value(), subject);
                NumberCheck.requireExact(tree, at, subject);
                return tree;
            });
            return settle(value, at, subject, site)
                    .applyValue(settled -> resolved.secret() ? secret(settled) : settled);
        });
    }
}
