package io.kubessa.e2e.bench;

import io.kubessa.e2e.fixture.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One command of the CLI, measured. CPU and memory are sampled from Linux's /proc, so a process's last 20 ms are missed.
 *
 * @param pluginCpu summed over the plugin's processes and their children, such as kustomize
 * @param pluginMegabytes the peak resident size of the largest plugin process
 * @param childMegabytes the same for the largest of the plugin's children
 */
record Measurement(
        double seconds, long requests, double pluginCpu, double engineCpu, long pluginMegabytes, long childMegabytes) {
    private static final double TICKS_PER_SECOND = 100;

    static Measurement of(ProcessBuilder command, LongSupplier requestsSoFar) {
        long requestsBefore = requestsSoFar.getAsLong();
        long start = System.nanoTime();
        Command.Running running = Command.start(command, "");
        CompletableFuture<Long> end = running.process().onExit().thenApply(process -> System.nanoTime());
        long engine = running.process().pid();
        var cpu = new HashMap<Long, Double>();
        var memory = new HashMap<Long, Long>();
        var renderers = new HashSet<Long>();
        double engineCpu = 0;
        for (int sample = 0; !end.isDone(); sample++) {
            if (isKubessaCommand(engine)) {
                engine = children(engine).stream()
                        .filter(child -> read(child, "cmdline").matches("(?s)[^\0]*pulumi\0preview\0.*"))
                        .findFirst()
                        .orElse(engine);
            } else {
                engineCpu = Math.max(engineCpu, cpuSeconds(engine, false));
            }
            for (long child : children(engine)) {
                if (cpu.containsKey(child)
                        || read(child, "cmdline").matches("(?s).*(PluginMain|pulumi-resource-kubernetes).*")) {
                    cpu.merge(child, cpuSeconds(child, true), Math::max);
                    memory.merge(child, peakMegabytes(child), Math::max);
                }
            }
            // Seldom, since it reads a file for each thread, on the processors that the run needs.
            if (sample % 10 == 0) {
                cpu.keySet().stream()
                        .flatMap(plugin -> children(plugin).stream())
                        .filter(renderer -> read(renderer, "cmdline").matches("(?s).*(kustomize|helm).*"))
                        .forEach(renderers::add);
            }
            renderers.forEach(renderer -> memory.merge(renderer, peakMegabytes(renderer), Math::max));
            LockSupport.parkNanos(20_000_000);
        }
        running.finish().succeeded();
        return new Measurement(
                (end.join() - start) / 1e9,
                requestsSoFar.getAsLong() - requestsBefore,
                cpu.values().stream().mapToDouble(seconds -> seconds).sum(),
                engineCpu,
                largest(memory, cpu.keySet()),
                largest(memory, renderers));
    }

    /** It starts the engine as its child. */
    private static boolean isKubessaCommand(long process) {
        return read(process, "cmdline").contains("KubessaCommand");
    }

    private static long largest(Map<Long, Long> memory, Set<Long> among) {
        return among.stream().mapToLong(memory::get).max().orElse(0);
    }

    private static List<Long> children(long pid) {
        String[] threads = Objects.requireNonNullElse(new File("/proc/" + pid + "/task").list(), new String[0]);
        return Stream.of(threads)
                .flatMap(thread ->
                        Stream.of(read(pid, "task/" + thread + "/children").split(" ")))
                .filter(child -> !child.isBlank())
                .map(Long::valueOf)
                .toList();
    }

    private static double cpuSeconds(long pid, boolean withEndedChildren) {
        String stat = read(pid, "stat");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ");
        return fields.length < 15
                ? 0
                : IntStream.range(11, withEndedChildren ? 15 : 13)
                                .mapToLong(i -> Long.parseLong(fields[i]))
                                .sum()
                        / TICKS_PER_SECOND;
    }

    private static long peakMegabytes(long pid) {
        return read(pid, "status")
                .lines()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .sum();
    }

    private static String read(long pid, String file) {
        try {
            return Files.readString(Path.of("/proc/" + pid + "/" + file));
        } catch (IOException ended) {
            return "";
        }
    }
}
