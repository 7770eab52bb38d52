package io.kubessa.e2e.bench;

import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.opentest4j.TestAbortedException;

/** What {@code make bench} runs. It prints the tables of docs/performance.md, and a full run draws that page's chart. */
public final class Benchmark {
    private Benchmark() {}

    /** The argument is a pattern of workloads, or "" for all. */
    public static void main(String[] arguments) throws IOException {
        Predicate<String> chosen = name -> arguments[0].isEmpty() || name.matches(arguments[0]);
        boolean oursAlone = System.getenv("KUBESSA_BENCH_OURS_ALONE") != null;
        var ratios = new LinkedHashMap<String, Double>();
        System.out.println(
                "| Work | Plugin | Time | Ours over theirs | Requests | Plugin CPU | Engine CPU | Peak memory |\n|---|---|--:|--:|--:|--:|--:|--:|");
        for (String name : Workloads.COMPARED.keySet().stream().filter(chosen).toList()) {
            Map<String, Measurement> theirs = oursAlone ? Map.of() : measure(Workloads.COMPARED.get(name), true);
            measure(Workloads.COMPARED.get(name), false).forEach((row, ours) -> {
                Optional.ofNullable(theirs.get(row)).ifPresent(official -> {
                    ratios.put(row, ours.seconds() / official.seconds());
                    print(row, "official", official, "");
                });
                print(oursAlone ? row : "", "Kubessa", ours, oursAlone ? "" : "**%.2f**".formatted(ratios.get(row)));
            });
        }
        if (!oursAlone && Workloads.COMPARED.keySet().stream().allMatch(chosen)) {
            Scratch.write(Toolchain.ROOT.resolve("docs/performance.svg"), Chart.of(ratios));
        }
        for (String name : Workloads.ALONE.keySet().stream().filter(chosen).toList()) {
            measure(Workloads.ALONE.get(name), false).forEach((row, ours) -> print(row, "Kubessa", ours, ""));
        }
        System.exit(0);
    }

    private static Map<String, Measurement> measure(BiConsumer<Bench, Boolean> workload, boolean official)
            throws IOException {
        try (var bench = new Bench(official ? Toolchain.officialPlugin() : Toolchain.PLUGIN)) {
            workload.accept(bench, official);
            return bench.results();
        } catch (TestAbortedException noCorpus) {
            System.err.println("Skipped: " + noCorpus.getMessage());
            return Map.of();
        }
    }

    private static void print(String row, String plugin, Measurement run, String ratio) {
        String kustomize = run.childMegabytes() == 0 ? "" : " (kustomize " + run.childMegabytes() + " MB)";
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.1f s | %s | %d | %.1f s | %.1f s | %d MB%s |%n",
                row,
                plugin,
                run.seconds(),
                ratio,
                run.requests(),
                run.pluginCpu(),
                run.engineCpu(),
                run.pluginMegabytes(),
                kustomize);
    }
}
