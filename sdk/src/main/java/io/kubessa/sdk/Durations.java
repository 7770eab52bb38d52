package io.kubessa.sdk;

import java.time.Duration;

/** The plugin takes its time limits in whole seconds. */
final class Durations {
    private Durations() {}

    static long secondsRoundedUp(Duration limit) {
        return limit.plusNanos(999_999_999).toSeconds();
    }
}
