package io.kubessa.sdk;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Step;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and edits a tree at a path, and says what is in the way when a program's path does not fit. */
final class TreePaths {
    private static final int SUGGESTIONS = 5;

    private TreePaths() {}

    static FieldPath parse(String text, String subject) {
        return FieldPath.parseWithKeys(text)
                .orElseThrow(() -> new ProgramError("%s: \"%s\" is not a path. Write it like %s or %s."
                        .formatted(
                                subject,
                                text,
                                "spec.ports[0].port, spec.containers[name=app].image",
                                "metadata.labels[\"app.kubernetes.io/name\"]")));
    }

    /** The value at a path without wildcards, or a missing node. */
    static JsonNode find(JsonNode root, FieldPath path) {
        var node = root;
        for (var step : path.steps()) {
            node = step instanceof Step.Field key ? node.path(key.name()) : node.path(((Step.Index) step).position());
        }
        return node;
    }

    /** Whether the object has a value at any of the places that a pattern stands for. */
    static boolean exists(JsonNode root, FieldPath pattern) {
        var nodes = List.of(root);
        for (var step : pattern.steps()) {
            nodes = nodes.stream()
                    .flatMap(node -> pick(node, step).map(picked -> find(node, FieldPath.ROOT.child(picked))))
                    .filter(node -> !node.isMissingNode())
                    .toList();
        }
        return !nodes.isEmpty();
    }

    /**
     * Puts a value there, making the objects and lists on the way. The index after a list's last appends,
     * and so does a last step whose key no item has.
     */
    static void set(JsonNode root, FieldPath pattern, JsonNode value, String subject) {
        for (var path : placesToSet(root, pattern, subject)) {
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

    /** The paths that a pattern stands for: a wildcard is each item or key that is there, and a key each item with it. */
    static List<FieldPath> expand(JsonNode root, FieldPath pattern, String subject) {
        var paths = List.of(FieldPath.ROOT);
        for (var step : pattern.steps()) {
            paths = paths.stream()
                    .flatMap(path -> {
                        if (!isFixed(step)) {
                            refuseOutputAbove(root, path.child(step), "cannot follow " + pattern, subject);
                        }
                        return pick(find(root, path), step).map(path::child);
                    })
                    .toList();
        }
        return paths;
    }

    /** As {@link #expand}, but a key that no item has is an error, unless a wildcard before it found nothing. */
    static List<FieldPath> expandOrFail(JsonNode root, FieldPath pattern, String subject) {
        for (int depth = 0; depth < pattern.size(); depth++) {
            var lists = isByContent(pattern.steps().get(depth))
                    ? expand(root, pattern.prefix(depth), subject)
                    : List.<FieldPath>of();
            if (!lists.isEmpty()
                    && expand(root, pattern.prefix(depth + 1), subject).isEmpty()) {
                throw new ProgramError("%s: %s has no item %s. %s"
                        .formatted(
                                subject,
                                pattern.prefix(depth),
                                pattern.steps().get(depth),
                                itemsIn(root, lists, pattern.steps().get(depth))));
            }
        }
        return expand(root, pattern, subject);
    }

    private static List<FieldPath> placesToSet(JsonNode root, FieldPath pattern, String subject) {
        if (!isByContent(pattern.last())) {
            return expandOrFail(root, pattern, subject);
        }
        return expandOrFail(root, pattern.parent(), subject).stream()
                .flatMap(list -> {
                    var items = expand(root, list.child(pattern.last()), subject);
                    return items.isEmpty()
                            ? Stream.of(
                                    list.child(new Step.Index(find(root, list).size())))
                            : items.stream();
                })
                .toList();
    }

    /** Only names are listed, since another key may hold a secret. */
    private static String itemsIn(JsonNode root, List<FieldPath> lists, Step wanted) {
        var names = lists.stream()
                .flatMap(list -> find(root, list).valueStream())
                .map(item -> JsonTrees.string(item.path("name")))
                .filter(name -> !name.isEmpty())
                .toList();
        var name = wanted instanceof Step.Keyed keyed ? keyed.key().text("name") : "";
        return names.isEmpty() || name.isEmpty()
                ? "To add one, end the path there and give the whole item."
                : "The nearest names are: " + String.join(", ", Names.nearest(name, names, SUGGESTIONS)) + ".";
    }

    private static boolean isFixed(Step step) {
        return step instanceof Step.Field || step instanceof Step.Index;
    }

    private static boolean isByContent(Step step) {
        return step instanceof Step.Keyed || step instanceof Step.Member;
    }

    private static Stream<Step> pick(JsonNode node, Step step) {
        if (isFixed(step)) {
            return Stream.of(step);
        }
        if (node.isObject()) {
            return step instanceof Step.Any ? node.propertyNames().stream().map(Step.Field::new) : Stream.empty();
        }
        return IntStream.range(0, node.size())
                .filter(i -> picks(step, node.get(i)))
                .mapToObj(Step.Index::new);
    }

    private static boolean picks(Step step, JsonNode item) {
        if (step instanceof Step.Keyed keyed) {
            return keyed.key().fields().entrySet().stream().allMatch(key -> {
                // A preview prints a port with the protocol that the server gave it.
                var absent = key.getKey().equals("protocol") ? Json.of("TCP") : Json.ABSENT;
                var value = item.has(key.getKey()) ? JsonTrees.toCommon(item.get(key.getKey())) : absent;
                return value.text().equals(key.getValue().text());
            });
        }
        return !(step instanceof Step.Member member) || member.value().equals(JsonTrees.toCommon(item));
    }

    private static void refuseOutputAbove(JsonNode root, FieldPath path, String refusal, String subject) {
        for (int depth = 1; depth < path.size(); depth++) {
            if (find(root, path.prefix(depth)).isPojo()) {
                throw new ProgramError("%s: %s because %s is an Output. Change it inside the Output."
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
            throw new ProgramError(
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
