package io.kubessa.report;

import java.util.Locale;

/** How a report spells the constants of an enum: {@code HANDED_OVER} is {@code handed-over}. */
final class Codes {
    private Codes() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
