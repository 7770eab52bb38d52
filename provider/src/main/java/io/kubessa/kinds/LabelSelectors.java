package io.kubessa.kinds;

import io.kubessa.common.Json;

/** Label selectors, with {@code matchLabels} and {@code matchExpressions}. */
final class LabelSelectors {
    private LabelSelectors() {}

    /** An empty or absent selector selects everything. */
    static boolean selects(Json selector, Json object) {
        return hasLabels(selector.get("matchLabels"), object)
                && selector.get("matchExpressions").items().stream()
                        .allMatch(expression ->
                                holds(expression, object.get("metadata", "labels", expression.text("key"))));
    }

    static boolean hasLabels(Json labels, Json object) {
        return labels.fields().entrySet().stream()
                .allMatch(label -> object.get("metadata", "labels", label.getKey())
                        .unwrapped()
                        .equals(label.getValue().unwrapped()));
    }

    private static boolean holds(Json expression, Json value) {
        boolean listed = expression.get("values").plain().items().contains(value.unwrapped());
        return switch (expression.text("operator")) {
            case "In" -> listed;
            case "NotIn" -> !listed;
            case "Exists" -> value.isPresent();
            default -> !value.isPresent();
        };
    }
}
