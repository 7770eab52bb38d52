package io.kubessa.kinds;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import java.util.stream.Stream;

/** Reads {@code status.conditions}. */
public final class Conditions {
    private Conditions() {}

    public static Json find(Json object, String type) {
        return object.get("status", "conditions").items().stream()
                .filter(condition -> condition.text("type").equalsIgnoreCase(type))
                .findFirst()
                .orElse(Json.ABSENT);
    }

    public static boolean isTrue(Json object, String type) {
        return find(object, type).text("status").equals("True");
    }

    public static boolean isFalse(Json object, String type) {
        return find(object, type).text("status").equals("False");
    }

    public static String explain(Json condition) {
        return Stream.of(condition.text("reason"), condition.text("message"))
                .filter(text -> !text.isEmpty())
                .collect(joining(": "));
    }
}
