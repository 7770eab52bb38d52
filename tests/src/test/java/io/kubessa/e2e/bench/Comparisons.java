package io.kubessa.e2e.bench;

import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;

import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.helm.Charts;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The workloads that are run on both plugins. Each measures one or more rows. */
final class Comparisons {
    static final Map<String, Consumer<Bench>> ALL = new LinkedHashMap<>();
    private static final String UNCHANGED = "--expect-no-changes";

    static {
        ALL.put("500", Comparisons::fiveHundred);
        ALL.put("small", Comparisons::small);
        ALL.put("java", Comparisons::java);
        ALL.put("aibrix", bench -> corpus(bench, "aibrix-v0.3.0"));
        ALL.put("kube-prometheus", bench -> corpus(bench, "kube-prometheus"));
        ALL.put("helm", Comparisons::helm);
    }

    private Comparisons() {}

    private static void fiveHundred(Bench bench) {
        List<Declared> objects = Fleets.manyObjects(bench, 500);
        bench.up("500 objects, first up");
        bench.preview("500 objects, unchanged preview", 2, UNCHANGED);
        bench.preview(
                "500 objects, unchanged preview that sees drift", 1, bench.isOfficial() ? "--refresh" : UNCHANGED);
        Fleets.release(objects);
        bench.preview("500 changed objects, preview", 1);
        if (!bench.isOfficial()) {
            bench.report("500 changed objects, `kubessa preview`");
            bench.destroy("500 objects, destroy");
        }
    }

    private static void small(Bench bench) {
        bench.cluster().withControllers().withNode();
        Project project = bench.project();
        Fleets.fiveObjects(project);
        bench.prepare();
        bench.preview("5 objects, unchanged preview", 3, UNCHANGED);
        List.of("b", "c", "account", "login").forEach(project::remove);
        bench.prepare();
        project.declare("web", deployment("web"));
        project.declare("front", service("web"));
        bench.up("Deployment and Service, first up with waiting");
    }

    private static void java(Bench bench) {
        JavaProject.write(bench.project(), bench.isOfficial());
        bench.prepare();
        bench.preview("Java program of one Deployment, unchanged preview", 1, UNCHANGED);
    }

    private static void corpus(Bench bench, String name) {
        List<String> paths = Corpus.entry(name).paths();
        for (int i = 0; i < paths.size(); i++) {
            // The official plugin cannot order two directories by itself.
            bench.project()
                    .directory("part" + i, paths.get(i))
                    .set("skipAwait", "true")
                    .option("dependsOn", i == 0 ? "[]" : "['${part0}']");
        }
        bench.up(name + ", first up");
        bench.forgetRenders();
        bench.preview(name + ", unchanged preview", 1);
        bench.preview(name + ", the same with its render cached", 1);
    }

    private static void helm(Bench bench) {
        Path charts = Corpus.folder().resolve("charts");
        bench.cluster().withControllers().withNode();
        bench.project()
                .declare(
                        "dns",
                        Charts.RELEASE,
                        "{name: dns, chart: '%s'}".formatted(charts.resolve("external-dns/1.19.0")));
        bench.up("Release of external-dns, first up with waiting");
        bench.project().remove("dns");
        bench.project()
                .declare(
                        "ingress",
                        Charts.CHART,
                        "{skipAwait: true, chart: '%s'}".formatted(charts.resolve("ingress-nginx/4.13.3")));
        bench.prepare();
        bench.preview("Chart of ingress-nginx, unchanged preview", 2);
    }
}
