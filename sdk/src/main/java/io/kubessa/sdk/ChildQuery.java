package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A search among entries that have an apiVersion, a kind, a namespace and a name. A null namespace matches any. */
record ChildQuery(Kind kind, @Nullable String namespace, String name) {
    private static final int SUGGESTIONS = 5;
    private static final int COST_OF_ANOTHER_KIND = 4;

    JsonNode findIn(JsonNode entries, String subject) {
        var wanted = kind.describe(Objects.requireNonNullElse(namespace, ""), name);
        var matches =
                entries.valueStream().filter(entry -> distance(entry) == 0).toList();
        if (matches.size() == 1) {
            return matches.get(0);
        }
        if (!matches.isEmpty()) {
            throw new RunException(
                    "%s has more than one %s: %s. Give the namespace.".formatted(subject, wanted, describe(matches)));
        }
        var nearest = entries.valueStream()
                .sorted(Comparator.comparingInt(this::distance))
                .limit(SUGGESTIONS)
                .toList();
        throw new RunException("%s has no %s (%s). %s."
                .formatted(
                        subject,
                        wanted,
                        kind.apiVersion(),
                        nearest.isEmpty() ? "It has no objects at all" : "The nearest are: " + describe(nearest)));
    }

    private int distance(JsonNode entry) {
        var other = Kind.of(entry);
        return edits(name, JsonTrees.string(entry.path("name")))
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

    /** Levenshtein's distance. */
    private static int edits(String from, String to) {
        var row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int substituted = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
