package io.kubessa.cli;

import java.util.Locale;

/** What {@code kubessa doctor} says of one thing. A warning is for what only some programs need. */
record Finding(Level level, String text) {
    enum Level {
        OK,
        WARNING,
        FAILED
    }

    static Finding ok(String text) {
        return new Finding(Level.OK, text);
    }

    static Finding warning(String text) {
        return new Finding(Level.WARNING, text);
    }

    static Finding failed(String text) {
        return new Finding(Level.FAILED, text);
    }

    @Override
    public String toString() {
        return "%-8s %s"
                .formatted(
                        level.name().toLowerCase(Locale.ROOT),
                        text.replace("\n", "\n" + " ".repeat(9)).replaceAll("[\\p{Cc}&&[^\\n]]", "?"));
    }
}
