package io.kubessa.sdk;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.POJONode;

/** Conversions to and from the SDK's form of an object: a Jackson tree in which any value may be an Output. */
final class JsonTrees {
    static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    // Not fabric8's mapper: that one has no way to keep an Output in a tree.
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .changeDefaultPropertyInclusion(
                    unused -> JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .addModule(new SimpleModule().addSerializer(Output.class, new OutputKeeper()))
            .build();

    private JsonTrees() {}

    static JsonNode parse(String text) {
        return MAPPER.readTree(text);
    }

    /** The documents that are not empty, as the plugin and kubectl read them. */
    static List<JsonNode> readYaml(String text) {
        try {
            return YamlText.read(text, "yaml").stream()
                    .map(document -> fromCommon(document.value()))
                    .toList();
        } catch (UserError e) {
            throw new RunException(String.valueOf(e.getMessage()));
        }
    }

    static JsonNode fromCommon(Json value) {
        return parse(JsonText.print(value));
    }

    static Json toCommon(JsonNode tree) {
        return JsonText.parse(text(tree));
    }

    static String text(JsonNode tree) {
        return MAPPER.writeValueAsString(tree);
    }

    static JsonNode tree(@Nullable Object value, String subject) {
        try {
            return value == null ? NODES.nullNode() : MAPPER.valueToTree(value);
        } catch (JacksonException e) {
            throw new RunException(
                    "%s: %s cannot be written as JSON. Use maps, lists, strings, numbers, booleans or Jackson classes."
                            .formatted(subject, location(e)),
                    e);
        }
    }

    /** Reads a tree as a class. An Output reads as null. */
    static <T> T read(JsonNode tree, Class<T> type, String subject) {
        try {
            return MAPPER.treeToValue(withoutOutputs(tree), type);
        } catch (JacksonException e) {
            // Jackson's own message quotes the value, which may be a secret.
            throw new RunException("%s: %s does not fit the class %s. Correct the value or the class."
                    .formatted(subject, location(e), type.getName()));
        }
    }

    static Optional<Output<?>> output(JsonNode node) {
        return node instanceof POJONode holder && holder.getPojo() instanceof Output<?> output
                ? Optional.of(output)
                : Optional.empty();
    }

    static JsonNode withoutOutputs(JsonNode tree) {
        return mapLeaves(tree, leaf -> leaf.isPojo() ? NODES.nullNode() : leaf);
    }

    /** Pulumi hands every number back as a double, which an IntOrString would refuse. */
    static JsonNode fromEngine(@Nullable Object value, String subject) {
        return mapLeaves(
                tree(value, subject),
                leaf -> leaf.isFloatingPointNumber() && leaf.doubleValue() == (double) (long) leaf.doubleValue()
                        ? parse(Long.toString((long) leaf.doubleValue()))
                        : leaf);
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

    /** The text of a string, and "" for anything else. */
    static String string(JsonNode node) {
        return node.isString() ? node.stringValue() : "";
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

    private static String location(JacksonException e) {
        var path = FieldPath.ROOT;
        for (var step : e.getPath()) {
            path = step.getPropertyName() == null
                    ? path.child(new Step.Index(step.getIndex()))
                    : path.child(step.getPropertyName());
        }
        return path.equals(FieldPath.ROOT) ? "the value" : path.toString();
    }

    private static final class OutputKeeper extends ValueSerializer<Object> {
        @Override
        public void serialize(Object output, JsonGenerator generator, SerializationContext context) {
            generator.writeEmbeddedObject(output);
        }
    }
}
