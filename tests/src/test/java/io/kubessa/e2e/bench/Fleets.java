package io.kubessa.e2e.bench;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Yaml;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The objects that several workloads deploy. */
final class Fleets {
    private Fleets() {}

    static void fiveObjects(Project project) {
        List.of("a", "b", "c").forEach(name -> project.declare(name, configMap(name, "{a: b}")));
        project.declare("account", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: account}}");
        project.declare(
                "login", "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: benchmark}}");
    }

    /** A ConfigMap of 1 kB, a Service and a Deployment in turn, in ten namespaces that exist already. Nothing is waited for. */
    static List<Declared> manyObjects(Bench bench, int count) {
        createMany(
                bench,
                10,
                "/api/v1/namespaces",
                i -> "{apiVersion: v1, kind: Namespace, metadata: {name: team" + i + "}}");
        return IntStream.range(0, count)
                .mapToObj(i -> bench.project()
                        .declare(
                                "app" + i,
                                List.of(
                                                configMap("app" + i, "{text: " + "x".repeat(1000) + "}"),
                                                service("app" + i),
                                                deployment("app" + i))
                                        .get(i % 3))
                        .annotate("pulumi.com/skipAwait", "true")
                        // This cluster has no garbage collector.
                        .annotate("pulumi.com/deletionPropagationPolicy", "background")
                        .set("metadata.namespace", "team" + i % 10)
                        .set("metadata.labels.release", "one"))
                .toList();
    }

    /** Gives each object another label, and each Deployment another image. */
    static void release(List<Declared> objects) {
        for (Declared object : objects) {
            object.set("metadata.labels.release", "two");
            if (object.properties().text("kind").equals("Deployment")) {
                object.set("spec.template.spec.containers[0].image", "'shop:2'");
            }
        }
    }

    static void createMany(Bench bench, int count, String path, IntFunction<String> object) {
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
