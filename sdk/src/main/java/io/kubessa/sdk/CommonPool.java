package io.kubessa.sdk;

import java.util.concurrent.ForkJoinPool;

/**
 * From Java 25 on, a machine with two processors or fewer runs all asynchronous work on the common pool's only thread.
 * Pulumi's SDK keeps that busy with its polling, and never starts the program.
 */
final class CommonPool {
    private static final int FIRST_AFFECTED_JAVA = 25;
    private static final int ENOUGH_THREADS = 4;

    private CommonPool() {}

    static void widen() {
        if (Runtime.version().feature() < FIRST_AFFECTED_JAVA
                || ForkJoinPool.commonPool().getParallelism() > 1) {
            return;
        }
        try {
            ForkJoinPool.class.getMethod("setParallelism", int.class).invoke(ForkJoinPool.commonPool(), ENOUGH_THREADS);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Pulumi's SDK hangs on a common pool of one thread. Raise the system property"
                            + " java.util.concurrent.ForkJoinPool.common.parallelism, or remove it.",
                    e);
        }
    }
}
