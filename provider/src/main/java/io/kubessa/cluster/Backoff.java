package io.kubessa.cluster;

import io.kubessa.support.Cancellation;
import java.time.Duration;

/** Growing pauses between tries, counted from its making. */
public final class Backoff {
    private static final long FIRST_MILLIS = 50;
    private static final long LONGEST_MILLIS = 2000;

    private final Cancellation cancellation;
    private final long start = System.nanoTime();
    private long nextMillis = FIRST_MILLIS;

    public Backoff(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    public boolean hasLasted(Duration time) {
        return System.nanoTime() - start >= time.toNanos();
    }

    public void pause(Duration atLeast) {
        cancellation.sleep(Duration.ofMillis(Math.max(nextMillis, atLeast.toMillis())));
        nextMillis = Math.min(nextMillis * 2, LONGEST_MILLIS);
    }
}
