package io.kubessa.sdk;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ForwardingMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished tasks of a deployment, as Pulumi's SDK sees them. It polls them with no pause and prints all of them in
 * each round, for a log that is off. That takes a whole processor from the engine and the plugin.
 */
final class PausingTasks extends ForwardingMap<CompletableFuture<Void>, List<String>> {
    private static final long PAUSE_NANOS = 10_000_000;

    private final Map<CompletableFuture<Void>, List<String>> tasks;

    PausingTasks(Map<CompletableFuture<Void>, List<String>> tasks) {
        this.tasks = tasks;
    }

    @Override
    protected Map<CompletableFuture<Void>, List<String>> delegate() {
        return tasks;
    }

    /** Only the polling asks for these, and it has a use only for those that are done. */
    @Override
    public Set<CompletableFuture<Void>> keySet() {
        pause();
        return tasks.keySet().stream().filter(CompletableFuture::isDone).collect(toSet());
    }

    /** The inherited one is not atomic. */
    @Override
    public @Nullable List<String> compute(
            CompletableFuture<Void> task,
            BiFunction<
                            ? super CompletableFuture<Void>,
                            ? super @Nullable List<String>,
                            ? extends @Nullable List<String>>
                    change) {
        return tasks.compute(task, change);
    }

    @Override
    public String toString() {
        return tasks.size() + " tasks";
    }

    /** The pool is told, so that another thread does its work meanwhile. */
    private static void pause() {
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean block() {
                    LockSupport.parkNanos(PAUSE_NANOS);
                    return true;
                }

                @Override
                public boolean isReleasable() {
                    return false;
                }
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
