package io.kubessa.support;

import io.kubessa.common.UserError;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Waits for work on other threads, and throws what it threw. */
public final class Tasks {
    private static final int SIDE_BY_SIDE = 16;

    private Tasks() {}

    public static <T> T join(CompletableFuture<T> task) {
        try {
            return task.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Ends when every task has. */
    public static <T> CompletableFuture<List<T>> all(Stream<CompletableFuture<T>> tasks) {
        List<CompletableFuture<T>> started = tasks.toList();
        return CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
                .thenApply(none -> started.stream().map(CompletableFuture::join).toList());
    }

    /** Waits for every task, whether it succeeds or fails. */
    public static void awaitEnd(CompletableFuture<?>... tasks) {
        CompletableFuture.allOf(tasks).exceptionally(failure -> null).join();
    }

    /** Waits for every task, and then throws their {@link UserError}s as one. */
    public static <T> List<T> joinAll(List<CompletableFuture<T>> tasks) {
        var results = new ArrayList<T>();
        var problems = new LinkedHashSet<String>();
        for (CompletableFuture<T> task : tasks) {
            try {
                results.add(join(task));
            } catch (UserError e) {
                problems.add(Objects.toString(e.getMessage()));
            }
        }
        if (!problems.isEmpty()) {
            throw new UserError(String.join("\n", problems));
        }
        return results;
    }

    /** Starts work that mostly waits, on a thread of its own. */
    public static <T> CompletableFuture<T> start(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> {
            var thread = new Thread(task);
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Does the work for several items at a time. It ends when all have, and throws their {@link UserError}s as one. */
    public static <T, R> List<R> forEach(List<T> items, Function<T, R> work) {
        ExecutorService threads = Executors.newFixedThreadPool(SIDE_BY_SIDE);
        try {
            return joinAll(items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
                    .toList());
        } finally {
            threads.shutdown();
        }
    }
}
