package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Compares an object with what the same lambda made of other values, and marks the places that follow those values. */
final class DependentPlaces {
    private DependentPlaces() {}

    /** A copy with an unknown or a secret Output at each smallest place in which one of the others differs. */
    static JsonNode mark(JsonNode object, List<JsonNode> withOtherUnknowns, List<JsonNode> withOtherSecrets) {
        return mark(object, withOtherUnknowns, withOtherSecrets, FieldPath.ROOT);
    }

    private static JsonNode mark(JsonNode node, List<JsonNode> unknowns, List<JsonNode> secrets, FieldPath path) {
        // These hold what names the resource, so they are never marked as a whole. Their keys are no data.
        boolean staysOpen = node.isObject() && (path.size() == 0 || path.equals(FieldPath.of("metadata")));
        if (!staysOpen && !haveTheShapeOf(node, unknowns)) {
            return JsonTrees.NODES.pojoNode(PulumiInternals.unknown());
        }
        if (!staysOpen && !node.isMissingNode() && !haveTheShapeOf(node, secrets)) {
            return JsonTrees.NODES.pojoNode(Output.ofSecret(mark(node, unknowns, List.of(), path)));
        }
        if (node.isObject()) {
            var marked = JsonTrees.NODES.objectNode();
            Stream.concat(Stream.of(node), unknowns.stream())
                    .flatMap(variant -> variant.propertyNames().stream())
                    .distinct()
                    .forEach(key -> marked.set(
                            key,
                            mark(
                                    node.path(key),
                                    each(unknowns, other -> other.path(key)),
                                    each(secrets, other -> other.path(key)),
                                    path.child(key))));
            return marked;
        }
        if (node.isArray()) {
            var marked = JsonTrees.NODES.arrayNode();
            IntStream.range(0, node.size())
                    .forEach(i -> marked.add(mark(
                            node.get(i),
                            each(unknowns, other -> other.path(i)),
                            each(secrets, other -> other.path(i)),
                            path.child(new Step.Index(i)))));
            return marked;
        }
        return node;
    }

    /** The same keys, the same length or the same value. */
    private static boolean haveTheShapeOf(JsonNode node, List<JsonNode> others) {
        return others.stream().allMatch(other -> {
            if (node.isObject()) {
                return other.isObject() && Set.copyOf(node.propertyNames()).equals(Set.copyOf(other.propertyNames()));
            }
            return node.isArray() ? other.isArray() && other.size() == node.size() : node.equals(other);
        });
    }

    private static List<JsonNode> each(List<JsonNode> nodes, UnaryOperator<JsonNode> part) {
        return nodes.stream().map(part).toList();
    }
}
