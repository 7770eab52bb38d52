package io.kubessa.e2e.bench;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One plugin's stack on a fresh cluster, 50 ms away. */
final class Bench implements AutoCloseable {
    private static final Duration ROUND_TRIP = Duration.ofMillis(50);

    private final Path auditLog = Scratch.folder("audit").resolve("log");
    private final ControlPlane cluster;
    private final DelayProxy proxy;
    private final Project project = new Project();
    private final Map<String, Measurement> results = new LinkedHashMap<>();

    Bench(Path plugin) {
        // The server counts the plugin's requests, so that the proxy need not look inside TLS.
        Path policy = Scratch.write(auditLog.resolveSibling("policy.yaml"), """
                apiVersion: audit.k8s.io/v1
                kind: Policy
                rules: [{level: Metadata, users: [plugin], omitStages: [ResponseStarted, ResponseComplete, Panic]}]
                """);
        cluster = new ControlPlane("--audit-policy-file=" + policy, "--audit-log-path=" + auditLog);
        proxy = new DelayProxy(cluster.port(), ROUND_TRIP);
        Scratch.write(
                project.kubeconfig(),
                cluster.kubeconfigFor(proxy.address(), "default")
                        .replace(ControlPlane.ADMIN_TOKEN, ControlPlane.PLUGIN_TOKEN));
        project.usePlugin(plugin);
    }

    ControlPlane cluster() {
        return cluster;
    }

    Project project() {
        return project;
    }

    Map<String, Measurement> results() {
        return results;
    }

    void up(String row) {
        results.put(row, run("up", "--yes", "--skip-preview"));
    }

    void prepare() {
        run("up", "--yes", "--skip-preview");
    }

    /** Keeps the median of the runs. */
    void preview(String row, int runs, String... flags) {
        String[] arguments =
                Stream.concat(Stream.of("preview"), Stream.of(flags)).toArray(String[]::new);
        results.put(
                row,
                IntStream.range(0, runs)
                        .mapToObj(i -> run(arguments))
                        .sorted(Comparator.comparing(Measurement::seconds))
                        .toList()
                        .get(runs / 2));
    }

    @Override
    public void close() throws IOException {
        proxy.close();
        cluster.close();
    }

    private Measurement run(String... arguments) {
        return Measurement.of(
                project.pulumiProcess(List.of(arguments)),
                () -> Files.exists(auditLog) ? Scratch.read(auditLog).lines().count() : 0);
    }
}
