package io.kubessa.component;

import io.kubessa.run.WaitHandover;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One child of a component, from before its registration until its object is ready. */
final class PendingChild implements WaitHandover {
    private final CompletableFuture<Monitor.Registered> registered = new CompletableFuture<>();
    private final CompletableFuture<Monitor.Registered> ready;
    private volatile boolean followed;
    private volatile Optional<Runnable> restOfWait = Optional.empty();

    PendingChild(Monitor monitor, Executor background) {
        ready = registered.thenCompose(child -> restOfWait
                .map(wait -> CompletableFuture.supplyAsync(
                        () -> {
                            wait.run();
                            monitor.refreshOutputs(child);
                            return child;
                        },
                        background))
                .orElseGet(() -> CompletableFuture.completedFuture(child)));
    }

    void registeredBy(CompletableFuture<Monitor.Registered> registration) {
        var unused = registration.whenComplete((child, failure) -> {
            if (failure == null) {
                registered.complete(child);
            } else {
                registered.completeExceptionally(failure);
            }
        });
    }

    CompletableFuture<Monitor.Registered> ready() {
        return ready;
    }

    /** Ends once the child is ready or has taken long, since it may in turn be waiting for whoever follows it. */
    CompletableFuture<Monitor.Registered> follow() {
        followed = true;
        return registered;
    }

    @Override
    public boolean holdsBackOthers() {
        return followed;
    }

    @Override
    public void accept(Runnable wait) {
        restOfWait = Optional.of(wait);
    }
}
