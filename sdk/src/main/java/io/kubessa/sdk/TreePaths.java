package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and edits a tree at a path, and says what is in the way when a program's path does not fit. */
final class TreePaths {
    private TreePaths() {}

    static FieldPath parse(String text, String subject) {
        return FieldPath.parse(text)
                .orElseThrow(() -> new RunException("%s: \"%s\" is not a path. Write it like %s or %s."
                        .formatted(
                                subject, text, "spec.ports[0].port", "metadata.labels[\"app.kubernetes.io/name\"]")));
    }

    /** The value at a path without wildcards, or a missing node. */
    static JsonNode find(JsonNode root, FieldPath path) {
        var node = root;
        for (var step : path.steps()) {
            node = step instanceof Step.Field key ? node.path(key.name()) : node.path(((Step.Index) step).position());
        }
        return node;
    }

    /** Puts a value there, making the objects and lists on the way. The index after a list's last appends. */
    static void set(JsonNode root, FieldPath pattern, JsonNode value, String subject) {
        for (var path : expand(root, pattern, subject)) {
            for (int depth = 1; depth < path.size(); depth++) {
                var existing = find(root, path.prefix(depth));
                if (existing.isMissingNode() || existing.isNull()) {
                    var container = path.steps().get(depth) instanceof Step.Field
                            ? JsonTrees.NODES.objectNode()
                            : JsonTrees.NODES.arrayNode();
                    put(root, path, depth - 1, container, subject);
                }
            }
            put(root, path, path.size() - 1, value.deepCopy(), subject);
        }
    }

    static void remove(JsonNode root, FieldPath pattern, String subject) {
        var paths = expand(root, pattern, subject);
        // From the last, since removing an item moves those behind it.
        for (int i = paths.size() - 1; i >= 0; i--) {
            var path = paths.get(i);
            refuseOutputAbove(root, path, "cannot remove " + path, subject);
            var parent = find(root, path.parent());
            if (parent instanceof ObjectNode object && path.last() instanceof Step.Field key) {
                object.remove(key.name());
            } else if (parent instanceof ArrayNode list && path.last() instanceof Step.Index index) {
                list.remove(index.position());
            }
        }
    }

    /** The paths that a pattern stands for: a wildcard is each item or key that is there. */
    private static List<FieldPath> expand(JsonNode root, FieldPath pattern, String subject) {
        var paths = List.of(FieldPath.ROOT);
        for (var step : pattern.steps()) {
            paths = paths.stream()
                    .flatMap(path -> {
                        if (!(step instanceof Step.Any)) {
                            return Stream.of(path.child(step));
                        }
                        refuseOutputAbove(root, path.child(step), "cannot follow " + pattern, subject);
                        return stepsInto(find(root, path)).map(path::child);
                    })
                    .toList();
        }
        return paths;
    }

    private static Stream<Step> stepsInto(JsonNode node) {
        return node.isObject()
                ? node.propertyNames().stream().map(Step.Field::new)
                : IntStream.range(0, node.size()).mapToObj(Step.Index::new);
    }

    private static void refuseOutputAbove(JsonNode root, FieldPath path, String refusal, String subject) {
        for (int depth = 1; depth < path.size(); depth++) {
            if (find(root, path.prefix(depth)).isPojo()) {
                throw new RunException("%s: %s because %s is an Output. Change it inside the Output."
                        .formatted(subject, refusal, path.prefix(depth)));
            }
        }
    }

    private static void put(JsonNode root, FieldPath path, int depth, JsonNode value, String subject) {
        var parent = find(root, path.prefix(depth));
        var step = path.steps().get(depth);
        if (parent instanceof ObjectNode object && step instanceof Step.Field key) {
            object.set(key.name(), value);
        } else if (parent instanceof ArrayNode list && step instanceof Step.Index at && at.position() < list.size()) {
            list.set(at.position(), value);
        } else if (parent instanceof ArrayNode list && step instanceof Step.Index at && at.position() == list.size()) {
            list.add(value);
        } else {
            var place = depth == 0 ? "the object" : path.prefix(depth).toString();
            throw new RunException(
                    "%s: cannot set %s because %s %s".formatted(subject, path, place, obstacle(parent, step)));
        }
    }

    private static String obstacle(JsonNode parent, Step step) {
        if (parent.isPojo()) {
            return "is an Output. Change it inside the Output.";
        }
        if (step instanceof Step.Field) {
            return parent.isArray() ? "is a list. Give an index, such as [0]." : "is not a map. Check the path.";
        }
        return parent.isArray()
                ? "has a length of %d. The index %d appends.".formatted(parent.size(), parent.size())
                : "is not a list. Check the path.";
    }
}
