package io.kubessa.e2e.bench;

import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.opentest4j.TestAbortedException;

/** What {@code make bench} runs. It prints the tables of docs/performance.md, and draws that page's chart if it compared all. */
public final class Benchmark {
    private static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("KUBESSA_BENCH_ROUNDS", "3"));
    private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    private final Results ours = new Results();
    private final Results theirs = new Results();

    private Benchmark() {}

    /** The argument is a pattern of workloads, or "" for all. */
    public static void main(String[] arguments) throws IOException {
        Predicate<String> chosen = name -> arguments[0].isEmpty() || name.matches(arguments[0]);
        boolean oursAlone = System.getenv("KUBESSA_BENCH_OURS_ALONE") != null;
        var benchmark = new Benchmark();
        for (int round = 0; round < ROUNDS; round++) {
            // The plugins take turns at going first, so that a machine whose speed drifts favours neither.
            List<Boolean> turns = oursAlone ? List.of(false) : List.of(round % 2 == 0, round % 2 != 0);
            for (String name : Comparisons.ALL.keySet().stream().filter(chosen).toList()) {
                for (boolean official : turns) {
                    benchmark.measure(name, Comparisons.ALL.get(name), official);
                }
            }
            for (String name : Growth.ALL.keySet().stream().filter(chosen).toList()) {
                benchmark.measure(name, Growth.ALL.get(name), false);
            }
        }
        Map<String, Double> ratios = benchmark.printComparison();
        benchmark.printOursAlone();
        if (!oursAlone && Comparisons.ALL.keySet().stream().allMatch(chosen)) {
            Scratch.write(Toolchain.ROOT.resolve("docs/performance.svg"), Chart.of(ratios));
        }
        System.exit(0);
    }

    private void measure(String name, Consumer<Bench> workload, boolean official) throws IOException {
        System.err.println("==> " + name + (official ? ", official plugin" : ", Kubessa"));
        try (var bench = new Bench(official, official ? theirs : ours)) {
            workload.accept(bench);
        } catch (TestAbortedException noCorpus) {
            System.err.println("Skipped: " + noCorpus.getMessage());
        }
    }

    private Map<String, Double> printComparison() {
        var ratios = new LinkedHashMap<String, Double>();
        theirs.rows()
                .forEach(row -> ratios.put(
                        row, ours.median(row).seconds() / theirs.median(row).seconds()));
        OUT.println("| Work | Official | Kubessa | Ours over theirs |\n|---|--:|--:|--:|");
        ratios.forEach((row, ratio) ->
                OUT.printf(Locale.ROOT, "| %s | %s | %s | **%.2f** |%n", row, theirs.time(row), ours.time(row), ratio));
        OUT.println(
                "\n| Official / Kubessa | Requests | Plugin CPU, s | Engine CPU, s | Peak memory, MB |\n|---|--:|--:|--:|--:|");
        ratios.keySet().forEach(row -> printRow(row, costs(theirs.median(row)), costs(ours.median(row))));
        return ratios;
    }

    private void printOursAlone() {
        OUT.println(
                "\n| Work | Time | Requests | Plugin CPU, s | Engine CPU, s | Peak memory, MB |\n|---|--:|--:|--:|--:|--:|");
        ours.rows().stream()
                .filter(row -> !theirs.rows().contains(row))
                .forEach(row -> OUT.println("| " + row + " | " + ours.time(row) + " | "
                        + String.join(" | ", costs(ours.median(row))) + " |"));
    }

    private static void printRow(String row, List<String> official, List<String> kubessa) {
        OUT.println(IntStream.range(0, official.size())
                .mapToObj(i -> official.get(i) + " / " + kubessa.get(i))
                .collect(Collectors.joining(" | ", "| " + row + " | ", " |")));
    }

    private static List<String> costs(Measurement run) {
        return List.of(
                String.valueOf(run.requests()),
                String.format(Locale.ROOT, "%.1f", run.pluginCpu()),
                String.format(Locale.ROOT, "%.1f", run.engineCpu()),
                run.pluginMegabytes() + (run.childMegabytes() == 0 ? "" : " + " + run.childMegabytes()));
    }
}
