package io.kubessa.e2e.bench;

import static io.kubessa.e2e.bench.Fleets.createMany;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.e2e.fixture.Declared;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The workloads that show how Kubessa's cost grows with the stack, the cluster and one object. */
final class Growth {
    static final Map<String, Consumer<Bench>> ALL = new LinkedHashMap<>();
    private static final String UNCHANGED = "--expect-no-changes";

    static {
        ALL.put("5000", Growth::fiveThousand);
        ALL.put("crowded", Growth::crowded);
        ALL.put("sizes", Growth::sizes);
    }

    private Growth() {}

    private static void fiveThousand(Bench bench) {
        Fleets.manyObjects(bench, 5000);
        bench.up("5,000 objects, first up");
        bench.preview("5,000 objects, unchanged preview", 1, UNCHANGED);
        bench.destroy("5,000 objects, destroy");
    }

    private static void crowded(Bench bench) {
        Fleets.fiveObjects(bench.project());
        bench.prepare();
        bench.preview("5 objects on an empty cluster", 3, UNCHANGED);
        createMany(
                bench,
                500,
                "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
                i -> widgetDefinition("g" + i + ".example.com"));
        bench.preview("5 objects beside 500 CRDs", 3, UNCHANGED);
        // In the stack's own namespace and kind, and sorted before its objects: the worst place for them.
        createMany(bench, 50_000, "/api/v1/namespaces/default/configmaps", i -> configMap("0-other-" + i, "{a: b}"));
        bench.preview("5 objects beside those and 50,000 ConfigMaps", 3, UNCHANGED);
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
        bench.preview(row, 1);
    }

    private static Json text(int lines, IntFunction<String> line) {
        return Json.of(IntStream.range(0, lines).mapToObj(line).collect(joining("\n", "", "\n")));
    }
}
