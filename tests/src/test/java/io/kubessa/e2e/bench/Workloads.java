package io.kubessa.e2e.bench;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Yaml;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What the benchmark runs. Each workload measures one or more rows, and is given whether the plugin is the official one. */
final class Workloads {
    /** Those that are run on both plugins. */
    static final Map<String, BiConsumer<Bench, Boolean>> COMPARED = new LinkedHashMap<>();

    /** Those that show how Kubessa grows. */
    static final Map<String, BiConsumer<Bench, Boolean>> ALONE = new LinkedHashMap<>();

    private static final String UNCHANGED = "--expect-no-changes";

    static {
        COMPARED.put("small", Workloads::small);
        COMPARED.put("500", Workloads::fiveHundred);
        COMPARED.put("aibrix", (bench, official) -> corpus(bench, "aibrix-v0.3.0"));
        COMPARED.put("kube-prometheus", (bench, official) -> corpus(bench, "kube-prometheus"));
        ALONE.put("5000", (bench, official) -> fiveThousand(bench));
        ALONE.put("crowded", (bench, official) -> crowded(bench));
        ALONE.put("sizes", (bench, official) -> sizes(bench));
    }

    private Workloads() {}

    private static void small(Bench bench, boolean official) {
        bench.cluster().withControllers().withNode();
        Project project = bench.project();
        fiveObjects(project);
        bench.prepare();
        bench.preview("5 objects, unchanged preview", 7, UNCHANGED);
        List.of("a", "b", "c", "account", "login").forEach(project::remove);
        project.declare("a", configMap("a", "{a: b}"));
        bench.prepare();
        project.declare("web", deployment("web"));
        project.declare("front", service("web"));
        bench.up("Deployment and Service, first up with waiting");
    }

    private static void fiveHundred(Bench bench, boolean official) {
        List<Declared> objects = manyObjects(bench, 500);
        bench.up("500 objects, first up");
        bench.preview("500 objects, unchanged preview", 3, UNCHANGED);
        bench.preview(
                "500 objects, unchanged preview that sees drift", official ? 1 : 3, official ? "--refresh" : UNCHANGED);
        objects.forEach(object -> object.set("metadata.labels.release", "two"));
        bench.preview("500 objects, all changed, preview", 1);
        bench.project().env("PULUMI_PARALLEL_DIFF", "true");
        bench.preview("the same with PULUMI_PARALLEL_DIFF", 1);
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
        bench.preview(name + ", unchanged preview", 1);
    }

    private static void fiveThousand(Bench bench) {
        manyObjects(bench, 5000);
        bench.up("5,000 objects, first up");
        bench.preview("5,000 objects, unchanged preview", 1, UNCHANGED);
    }

    private static void crowded(Bench bench) {
        fiveObjects(bench.project());
        bench.prepare();
        bench.preview("5 objects on an empty cluster", 7, UNCHANGED);
        createMany(
                bench,
                500,
                "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
                i -> widgetDefinition("g" + i + ".example.com"));
        bench.preview("5 objects beside 500 CRDs", 7, UNCHANGED);
        // In the stack's own namespace and kind, and sorted before its objects: the worst place for them.
        createMany(bench, 50_000, "/api/v1/namespaces/default/configmaps", i -> configMap("0-other-" + i, "{a: b}"));
        bench.preview("5 objects beside those and 50,000 ConfigMaps", 7, UNCHANGED);
    }

    /** One changed object at two sizes. The plugin's work should grow no faster than the object. */
    private static void sizes(Bench bench) {
        for (int entries : List.of(400, 4000)) {
            changed(
                    bench,
                    "A Deployment whose %,d `env` values all change".formatted(entries),
                    deployment("web" + entries),
                    "spec.template.spec.containers[0].env",
                    version -> Json.array(IntStream.range(0, entries)
                            .mapToObj(i ->
                                    Obj.EMPTY.with("name", "NAME_" + i).with("value", "value-" + version + "-" + i))));
        }
        for (int lines : List.of(700, 7000)) {
            changed(
                    bench,
                    "A changed Secret with one value of %,d lines".formatted(lines),
                    "{apiVersion: v1, kind: Secret, metadata: {name: login%d}}".formatted(lines),
                    "stringData.bundle",
                    version -> text(
                            lines,
                            i -> UUID.nameUUIDFromBytes((version + "-" + i).getBytes(UTF_8))
                                    .toString()
                                    .repeat(2)));
        }
        for (int lines : List.of(2500, 20_000)) {
            changed(
                    bench,
                    "A dashboard of %,d lines in a ConfigMap, indented anew".formatted(lines),
                    configMap("dashboard" + lines, "{}"),
                    "data.dashboard",
                    version -> text(lines, i -> "  ".repeat(version) + "\"panel" + i + "\": " + i + ","));
        }
    }

    /** Deploys version 1 of the value at the path, and previews version 2. */
    private static void changed(Bench bench, String row, String object, String path, IntFunction<Json> value) {
        Declared resource = bench.project()
                .declare("object", object)
                .annotate("pulumi.com/skipAwait", "true")
                .option("retainOnDelete", "true")
                .set(path, value.apply(1));
        bench.prepare();
        resource.set(path, value.apply(2));
        bench.preview(row, 3);
    }

    private static Json text(int lines, IntFunction<String> line) {
        return Json.of(IntStream.range(0, lines).mapToObj(line).collect(joining("\n", "", "\n")));
    }

    private static void fiveObjects(Project project) {
        List.of("a", "b", "c").forEach(name -> project.declare(name, configMap(name, "{a: b}")));
        project.declare("account", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: account}}");
        project.declare(
                "login", "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: benchmark}}");
    }

    /** ConfigMaps of 1 kB, in ten namespaces that exist already. */
    private static List<Declared> manyObjects(Bench bench, int count) {
        createMany(
                bench,
                10,
                "/api/v1/namespaces",
                i -> "{apiVersion: v1, kind: Namespace, metadata: {name: team" + i + "}}");
        return IntStream.range(0, count)
                .mapToObj(i -> bench.project()
                        .declare("map" + i, configMap("map" + i, "{text: " + "x".repeat(1000) + "}"))
                        .set("metadata.namespace", "team" + i % 10)
                        .set("metadata.labels.release", "one"))
                .toList();
    }

    private static void createMany(Bench bench, int count, String path, IntFunction<String> object) {
        ExecutorService threads = Executors.newFixedThreadPool(32);
        IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> bench.cluster()
                                .send(bench.cluster()
                                        .request(path)
                                        .header("Content-Type", "application/json")
                                        .POST(HttpRequest.BodyPublishers.ofString(
                                                JsonText.print(Yaml.parse(object.apply(i))))))
                                .statusCode(),
                        threads))
                .toList()
                .forEach(status -> assertThat(status.join()).isEqualTo(201));
        threads.shutdown();
    }
}
