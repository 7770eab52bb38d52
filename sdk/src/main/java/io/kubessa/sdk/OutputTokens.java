package io.kubessa.sdk;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Carries the Outputs inside a Java object through a serialiser that can only write text. */
final class OutputTokens {
    private static final ThreadLocal<Map<String, Object>> WRITTEN = new ThreadLocal<>();

    private OutputTokens() {}

    /** The text to write in the Output's place. */
    static String of(Object output) {
        var token = "output-" + UUID.randomUUID();
        requireNonNull(WRITTEN.get(), "An Output cannot be converted to a model class")
                .put(token, output);
        return token;
    }

    /** Runs the serialiser, and puts each Output back where its token is. */
    static JsonNode restoredIn(Supplier<JsonNode> serialise) {
        var outputs = new HashMap<String, Object>();
        WRITTEN.set(outputs);
        try {
            var tree = serialise.get();
            return outputs.isEmpty()
                    ? tree
                    : JsonTrees.mapLeaves(
                            tree,
                            leaf -> outputs.containsKey(JsonTrees.string(leaf))
                                    ? JsonTrees.NODES.pojoNode(outputs.get(leaf.stringValue()))
                                    : leaf);
        } finally {
            WRITTEN.remove();
        }
    }
}
