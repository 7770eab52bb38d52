package io.kubessa.sdk;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A search among entries that have an apiVersion, a kind, a namespace and a name. A null namespace matches any. */
record ChildQuery(Kind kind, @Nullable String namespace, String name) {
    private static final int SUGGESTIONS = 5;
    private static final int COST_OF_ANOTHER_KIND = 4;

    static ObjectNode entryOf(JsonNode object) {
        return JsonTrees.NODES
                .objectNode()
                .put("apiVersion", Kind.of(object).apiVersion())
                .put("kind", Kind.of(object).name())
                .put("namespace", JsonTrees.string(object.path("metadata").path("namespace")))
                .put("name", JsonTrees.string(object.path("metadata").path("name")));
    }

    boolean matches(JsonNode entry) {
        return name.equals(JsonTrees.string(entry.path("name"))) && distance(entry) == 0;
    }

    JsonNode findIn(List<JsonNode> entries, String subject) {
        var wanted = kind.describe(Objects.requireNonNullElse(namespace, ""), name);
        var matches = entries.stream().filter(this::matches).toList();
        if (matches.size() == 1) {
            return matches.get(0);
        }
        if (!matches.isEmpty()) {
            throw new ProgramError(
                    "%s has more than one %s: %s. Give the namespace.".formatted(subject, wanted, describe(matches)));
        }
        var nearest = entries.stream()
                .sorted(Comparator.comparingInt(this::distance))
                .limit(SUGGESTIONS)
                .toList();
        throw new ProgramError("%s has no %s (%s). %s."
                .formatted(
                        subject,
                        wanted,
                        kind.apiVersion(),
                        nearest.isEmpty() ? "It has no objects at all" : "The nearest are: " + describe(nearest)));
    }

    private int distance(JsonNode entry) {
        var other = Kind.of(entry);
        return Names.edits(name, JsonTrees.string(entry.path("name")))
                + (namespace == null || namespace.equals(JsonTrees.string(entry.path("namespace"))) ? 0 : 1)
                + (other.apiVersion().equals(kind.apiVersion()) ? 0 : 1)
                + (other.name().equals(kind.name()) ? 0 : COST_OF_ANOTHER_KIND);
    }

    private static String describe(List<JsonNode> entries) {
        return entries.stream()
                .map(entry -> "%s (%s)"
                        .formatted(
                                Kind.of(entry)
                                        .describe(
                                                JsonTrees.string(entry.path("namespace")),
                                                JsonTrees.string(entry.path("name"))),
                                Kind.of(entry).apiVersion()))
                .collect(Collectors.joining(", "));
    }
}
