package io.kubessa.cluster;

import io.kubessa.settings.ClientLimits;
import java.time.Duration;

/** A token bucket for users who set a request rate. */
final class RateLimiter {
    private final ClientLimits limits;
    private double tokens;
    private long refilled = System.nanoTime();

    RateLimiter(ClientLimits limits) {
        this.limits = limits;
        tokens = limits.burst();
    }

    /** Takes a turn, and says how long to wait for it. */
    synchronized Duration nextDelay() {
        if (limits.requestsPerSecond() == 0) {
            return Duration.ZERO;
        }
        long now = System.nanoTime();
        tokens = Math.min(limits.burst(), tokens + (now - refilled) / 1e9 * limits.requestsPerSecond()) - 1;
        refilled = now;
        return Duration.ofMillis((long) (Math.max(0, -tokens) / limits.requestsPerSecond() * 1000));
    }
}
