package io.kubessa.sdk;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Numbers;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Refuses a program's numbers that would reach the cluster changed, while their digits are still known. */
final class NumberCheck {
    private NumberCheck() {}

    static Collection<JsonNode> inexact(JsonNode tree) {
        return JsonTrees.leaves(tree, NumberCheck::isInexact).values();
    }

    static void requireExact(JsonNode tree, FieldPath at, String subject) {
        requireExact(tree, at, subject, List.of());
    }

    /** As above, but for the numbers that came from a file: the plugin judges those, as it does with no SDK. */
    static void requireExact(JsonNode tree, FieldPath at, String subject, Collection<JsonNode> excused) {
        JsonTrees.leaves(tree, leaf -> isInexact(leaf) && !excused.contains(leaf)).keySet().stream()
                .findFirst()
                .ifPresent(path -> {
                    throw new ProgramError(subject + ": " + at.then(path) + " " + Numbers.INEXACT);
                });
    }

    private static boolean isInexact(JsonNode node) {
        return node.isNumber()
                && !(Double.isFinite(node.numberValue().doubleValue()) && Numbers.isExact(node.decimalValue()));
    }
}
