package io.kubessa.sdk;

import com.google.common.base.Throwables;
import com.pulumi.asset.Asset;
import com.pulumi.core.Output;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Java values to and from trees. All but maps, lists and plain values goes through fabric8's serialiser. */
final class Models {
    private Models() {}

    /** A copy of a value as a tree, in which its Outputs are kept. */
    static JsonNode tree(@Nullable Object value, String subject) {
        return tree(value, FieldPath.ROOT, subject, false);
    }

    /** As {@link #tree}, with the null fields of a class that does not say to leave them out. */
    static JsonNode treeWithNulls(@Nullable Object value, String subject) {
        return tree(value, FieldPath.ROOT, subject, true);
    }

    /** Reads a tree as a class. An Output reads as null. */
    static <T> T read(JsonNode tree, Class<T> type, String subject) {
        var mapper = ModelMapper.forClass(type);
        try {
            return mapper.serialization().convertValue(JsonTrees.toJava(tree), type);
        } catch (RuntimeException e) {
            // Jackson's own message quotes the value, which may be a secret.
            throw new ProgramError("%s: %s does not fit the class %s. Correct the value or the class."
                    .formatted(subject, place(mapper, FieldPath.ROOT, e), type.getName()));
        }
    }

    private static JsonNode tree(@Nullable Object value, FieldPath at, String subject, boolean withNulls) {
        if (value == null) {
            return JsonTrees.NODES.nullNode();
        }
        if (value instanceof Map<?, ?> map
                && isOfTheJdkOrGuava(map)
                && map.keySet().stream().allMatch(String.class::isInstance)) {
            var object = JsonTrees.NODES.objectNode();
            map.forEach(
                    (key, field) -> object.set((String) key, tree(field, at.child((String) key), subject, withNulls)));
            return object;
        }
        if (value instanceof Collection<?> items && isOfTheJdkOrGuava(items)) {
            var list = JsonTrees.NODES.arrayNode();
            items.forEach(item -> list.add(tree(item, at.child(new Step.Index(list.size())), subject, withNulls)));
            return list;
        }
        return plain(value).orElseGet(() -> serialised(value, at, subject, withNulls));
    }

    /** A program's own subclass may have annotations. */
    private static boolean isOfTheJdkOrGuava(Object container) {
        var name = container.getClass().getName();
        return name.startsWith("java.") || name.startsWith("com.google.common.");
    }

    private static Optional<JsonNode> plain(Object value) {
        if (value instanceof String text) {
            return Optional.of(JsonTrees.NODES.stringNode(text));
        }
        if (value instanceof Boolean flag) {
            return Optional.of(JsonTrees.NODES.booleanNode(flag));
        }
        if (value instanceof Output<?>) {
            return Optional.of(JsonTrees.NODES.pojoNode(value));
        }
        if (value instanceof Asset asset) {
            return Optional.of(PulumiInternals.encode(asset));
        }
        if (value instanceof JsonNode node) {
            return Optional.of(node.deepCopy());
        }
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Optional.of(
                    Double.isFinite(number)
                            ? JsonTrees.number(new BigDecimal(value.toString()))
                            : JsonTrees.NODES.numberNode(number));
        }
        return value instanceof Integer
                        || value instanceof Long
                        || value instanceof BigDecimal
                        || value instanceof BigInteger
                ? Optional.of(JsonTrees.number(new BigDecimal(value.toString())))
                : Optional.empty();
    }

    private static JsonNode serialised(Object value, FieldPath at, String subject, boolean withNulls) {
        var mapper = ModelMapper.forClass(value.getClass());
        try {
            var tree = OutputTokens.restoredIn(() -> JsonTrees.parse(
                    withNulls
                            ? mapper.asJsonWithNulls(value)
                            : mapper.serialization().asJson(value)));
            GeneratedDefaults.leaveOut(value, tree);
            return tree;
        } catch (ProgramError e) {
            throw e;
        } catch (RuntimeException e) {
            throw new ProgramError(
                    "%s: %s cannot be written as JSON. Use maps, lists, strings, numbers, booleans or Jackson classes."
                            .formatted(subject, place(mapper, at, e)),
                    e);
        }
    }

    private static String place(ModelMapper mapper, FieldPath at, RuntimeException failure) {
        var path = at.then(Throwables.getCausalChain(failure).stream()
                .flatMap(link -> mapper.placeOf(link).stream())
                .findFirst()
                .orElse(FieldPath.ROOT));
        return path.equals(FieldPath.ROOT) ? "the value" : path.toString();
    }
}
