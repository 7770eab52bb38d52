package io.kubessa.cluster;

import io.kubessa.support.Cancellation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Growing pauses between tries, counted from the first failure: the first try may itself have been long. */
public final class Backoff {
    private static final long FIRST_MILLIS = 50;
    private static final long LONGEST_MILLIS = 2000;

    private final Cancellation cancellation;
    private @Nullable Long start;
    private long nextMillis = FIRST_MILLIS;

    public Backoff(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    public boolean hasLasted(Duration time) {
        return sinceFirstFailure() >= time.toNanos();
    }

    /** Ctrl-C lets the first, short pause pass, so that the caller can still find out what became of a write. */
    public void pause(Duration atLeast) {
        sinceFirstFailure();
        if (nextMillis > FIRST_MILLIS || !cancellation.isCancelled()) {
            cancellation.sleep(Duration.ofMillis(Math.max(nextMillis, atLeast.toMillis())));
        }
        nextMillis = Math.min(nextMillis * 2, LONGEST_MILLIS);
    }

    private long sinceFirstFailure() {
        long now = System.nanoTime();
        start = start == null ? now : start;
        return now - start;
    }
}
