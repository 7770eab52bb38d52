package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/**
 * The SDK's form of an object: a Jackson tree in which any value may be an Output. No mapper is started for it, which
 * would take a third of a second and must agree with fabric8 on the version of Jackson's annotations.
 */
final class JsonTrees {
    static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private static final int DIGITS_OF_A_LONG = 19;

    private JsonTrees() {}

    static JsonNode parse(String text) {
        return fromCommon(JsonText.parse(text));
    }

    /** The documents that are not empty, as the plugin and kubectl read them. */
    static List<JsonNode> readYaml(String text) {
        return readYaml(text, "yaml");
    }

    static List<JsonNode> readYamlFile(Path file) {
        return readYaml(readText(file), file.toString());
    }

    static String readText(Path file) {
        try {
            return YamlFile.text(file);
        } catch (UserError e) {
            throw new ProgramError(String.valueOf(e.getMessage()));
        }
    }

    static JsonNode fromCommon(Json value) {
        if (value instanceof Json.Obj object) {
            var node = NODES.objectNode();
            object.fields().forEach((key, field) -> node.set(key, fromCommon(field)));
            return node;
        }
        if (value instanceof Json.Arr list) {
            var node = NODES.arrayNode();
            list.items().forEach(item -> node.add(fromCommon(item)));
            return node;
        }
        if (value instanceof Json.Num number) {
            return number(number.value());
        }
        if (value instanceof Json.Bool flag) {
            return NODES.booleanNode(flag.value());
        }
        return value instanceof Json.Str text ? NODES.stringNode(text.value()) : NODES.nullNode();
    }

    /** An Output becomes null. */
    static Json toCommon(JsonNode tree) {
        if (tree.isObject()) {
            var fields = new LinkedHashMap<String, Json>();
            tree.properties().forEach(field -> fields.put(field.getKey(), toCommon(field.getValue())));
            return new Json.Obj(fields);
        }
        if (tree.isArray()) {
            return Json.array(tree.valueStream().map(JsonTrees::toCommon));
        }
        if (tree.isNumber()) {
            return new Json.Num(tree.decimalValue());
        }
        if (tree.isBoolean()) {
            return Json.of(tree.booleanValue());
        }
        return tree.isString() ? Json.of(tree.stringValue()) : Json.NULL;
    }

    /** As maps, lists and plain values. An Output becomes null. */
    static @Nullable Object toJava(JsonNode tree) {
        if (tree.isObject()) {
            var fields = new LinkedHashMap<String, @Nullable Object>();
            tree.properties().forEach(field -> fields.put(field.getKey(), toJava(field.getValue())));
            return fields;
        }
        if (tree.isArray()) {
            var items = new ArrayList<@Nullable Object>();
            tree.forEach(item -> items.add(toJava(item)));
            return items;
        }
        if (tree.isNumber()) {
            return tree.numberValue();
        }
        if (tree.isBoolean()) {
            return tree.booleanValue();
        }
        return tree.isString() ? tree.stringValue() : null;
    }

    /** An Output is written as null. */
    static String text(JsonNode tree) {
        return JsonText.print(toCommon(tree));
    }

    /** Equal numbers give equal nodes, and a whole one is an integer, as an IntOrString needs. */
    static JsonNode number(BigDecimal given) {
        var number = given.stripTrailingZeros();
        if (number.scale() > 0 || number.precision() - number.scale() > DIGITS_OF_A_LONG) {
            return NODES.numberNode(number);
        }
        var whole = number.toBigInteger();
        if (whole.bitLength() < Integer.SIZE) {
            return NODES.numberNode(whole.intValue());
        }
        return whole.bitLength() < Long.SIZE ? NODES.numberNode(whole.longValue()) : NODES.numberNode(whole);
    }

    static Optional<Output<?>> output(JsonNode node) {
        return node instanceof POJONode holder && holder.getPojo() instanceof Output<?> output
                ? Optional.of(output)
                : Optional.empty();
    }

    /** The values that are neither objects nor lists and that pass a test, in document order. */
    static Map<FieldPath, JsonNode> leaves(JsonNode tree, Predicate<JsonNode> test) {
        var found = new LinkedHashMap<FieldPath, JsonNode>();
        collect(tree, FieldPath.ROOT, test, found);
        return found;
    }

    /** A copy with each leaf replaced, in the order of {@link #leaves}. */
    static JsonNode mapLeaves(JsonNode tree, UnaryOperator<JsonNode> replace) {
        if (tree.isObject()) {
            var copy = NODES.objectNode();
            tree.properties().forEach(field -> copy.set(field.getKey(), mapLeaves(field.getValue(), replace)));
            return copy;
        }
        if (tree.isArray()) {
            var copy = NODES.arrayNode();
            tree.forEach(item -> copy.add(mapLeaves(item, replace)));
            return copy;
        }
        return replace.apply(tree);
    }

    /** A copy whose maps have no null values, which would undo the empty lists that model classes start with. */
    static JsonNode withoutNulls(JsonNode tree) {
        var copy = tree.deepCopy();
        removeNulls(copy);
        return copy;
    }

    /** The text of a string, and "" for anything else. */
    static String string(JsonNode node) {
        return node.isString() ? node.stringValue() : "";
    }

    static List<JsonNode> readYaml(String text, String source) {
        try {
            return YamlText.read(text, source).stream()
                    .map(document -> fromCommon(document.value()))
                    .toList();
        } catch (UserError e) {
            throw new ProgramError(String.valueOf(e.getMessage()));
        }
    }

    private static void removeNulls(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.removeNulls();
        }
        node.forEach(JsonTrees::removeNulls);
    }

    private static void collect(
            JsonNode node, FieldPath path, Predicate<JsonNode> test, Map<FieldPath, JsonNode> found) {
        if (node.isObject()) {
            node.properties().forEach(field -> collect(field.getValue(), path.child(field.getKey()), test, found));
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                collect(node.get(i), path.child(new Step.Index(i)), test, found);
            }
        } else if (test.test(node)) {
            found.put(path, node);
        }
    }
}
