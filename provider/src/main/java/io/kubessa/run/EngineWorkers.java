package io.kubessa.run;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Keeps waits from taking all of the engine's workers while a component still has children to create, one of which may
 * be what they wait for.
 */
public final class EngineWorkers {
    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicInteger unfinishedChildren = new AtomicInteger();
    private volatile int available = Integer.MAX_VALUE;

    public void setAvailable(int parallel) {
        available = parallel > 0 ? parallel : Integer.MAX_VALUE;
    }

    public void childSubmitted() {
        unfinishedChildren.incrementAndGet();
    }

    public void childFinished() {
        unfinishedChildren.decrementAndGet();
    }

    public <T> T occupyWhile(Supplier<T> wait) {
        waiting.incrementAndGet();
        try {
            return wait.get();
        } finally {
            waiting.decrementAndGet();
        }
    }

    /** Whether every worker is in a wait, while some child has not started. */
    public boolean areAllBlockedByWaits() {
        return waiting.get() >= available && unfinishedChildren.get() > waiting.get();
    }
}
