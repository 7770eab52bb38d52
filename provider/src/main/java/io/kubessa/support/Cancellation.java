package io.kubessa.support;

import io.kubessa.common.UserError;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Ends every wait, request and child process when the user presses Ctrl-C. */
public final class Cancellation {
    /** Stops listening for the cancellation. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private final CountDownLatch cancelled = new CountDownLatch(1);
    private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();

    public void cancel() {
        cancelled.countDown();
        actions.forEach(Runnable::run);
    }

    public boolean isCancelled() {
        return cancelled.getCount() == 0;
    }

    /** Runs the action on cancellation, or now if that has happened. It may run twice. */
    public Registration onCancel(Runnable action) {
        actions.add(action);
        if (isCancelled()) {
            action.run();
        }
        return () -> actions.remove(action);
    }

    public void check() {
        if (isCancelled()) {
            throw new UserError("The run was cancelled.");
        }
    }

    /** Sleeps, and throws as soon as the run is cancelled. */
    public void sleep(Duration time) {
        try {
            if (!cancelled.await(time.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            cancel();
        }
        check();
    }
}
