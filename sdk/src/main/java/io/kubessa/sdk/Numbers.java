package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Pulumi carries every number as a double. This refuses the ones that would reach the cluster changed. */
final class Numbers {
    private static final BigInteger LARGEST_EXACT = BigInteger.TWO.pow(53);

    private Numbers() {}

    static Collection<JsonNode> inexact(JsonNode tree) {
        return Json.leaves(tree, Numbers::isInexact).values();
    }

    static void requireExact(JsonNode tree, FieldPath at, String subject) {
        requireExact(tree, at, subject, List.of());
    }

    /** As above, but for the numbers that came from a file: the plugin judges those, as it does with no SDK. */
    static void requireExact(JsonNode tree, FieldPath at, String subject, Collection<JsonNode> excused) {
        Json.leaves(tree, leaf -> isInexact(leaf) && !excused.contains(leaf)).keySet().stream()
                .findFirst()
                .ifPresent(path -> {
                    throw new RunException(("%s: Pulumi cannot carry the number at %s exactly. It holds whole numbers "
                                    + "up to 2^53 and about 15 digits of others. Use a string if the field takes one.")
                            .formatted(subject, at.then(path.steps())));
                });
    }

    private static boolean isInexact(JsonNode node) {
        if (node.isIntegralNumber()) {
            return node.bigIntegerValue().abs().compareTo(LARGEST_EXACT) > 0;
        }
        if (!node.isNumber()) {
            return false;
        }
        double carried = node.numberValue().doubleValue();
        return !Double.isFinite(carried)
                || (node.isBigDecimal() && BigDecimal.valueOf(carried).compareTo(node.decimalValue()) != 0);
    }
}
