package io.kubessa.e2e.bench;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One plugin's stack on a fresh cluster, 50 ms away. */
final class Bench implements AutoCloseable {
    private static final Duration ROUND_TRIP = Duration.ofMillis(50);

    private final Path auditLog = Scratch.folder("audit").resolve("log");
    private final ControlPlane cluster;
    private final DelayProxy proxy;
    private final Project project = new Project();
    private final Path cache = Scratch.folder("cache");
    private final boolean official;
    private final Results results;

    /** What is measured goes to {@code results}. */
    Bench(boolean official, Results results) {
        this.official = official;
        this.results = results;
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
        project.usePlugin(official ? Toolchain.officialPlugin() : Toolchain.PLUGIN);
        project.env("KUBESSA_CACHE", cache.toString());
        // The first start makes the class archive.
        Command.run(project.kubessaProcess(List.of("--version")), "").succeeded();
    }

    boolean isOfficial() {
        return official;
    }

    /** The next command finds no Kustomize render of an earlier one. */
    void forgetRenders() {
        Stream.ofNullable(cache.resolve("renders").toFile().listFiles())
                .flatMap(Stream::of)
                .forEach(File::delete);
    }

    ControlPlane cluster() {
        return cluster;
    }

    Project project() {
        return project;
    }

    void up(String row) {
        results.add(row, run(project.pulumiProcess(List.of("up", "--yes", "--skip-preview"))));
    }

    void destroy(String row) {
        results.add(row, run(project.pulumiProcess(List.of("destroy", "--yes", "--skip-preview"))));
    }

    /** Deploys what a row only starts from. */
    void prepare() {
        run(project.pulumiProcess(List.of("up", "--yes", "--skip-preview")));
    }

    void preview(String row, int runs, String... flags) {
        List<String> arguments =
                Stream.concat(Stream.of("preview"), Stream.of(flags)).toList();
        IntStream.range(0, runs).forEach(i -> results.add(row, run(project.pulumiProcess(arguments))));
    }

    /** A preview through the kubessa command, which writes all three reports. */
    void report(String row) {
        results.add(
                row,
                run(project.kubessaProcess(
                        List.of("preview", "--markdown=plan.md", "--json=plan.json", "--html=plan.html"))));
    }

    @Override
    public void close() throws IOException {
        proxy.close();
        cluster.close();
    }

    private Measurement run(ProcessBuilder command) {
        return Measurement.of(
                command,
                () -> Files.exists(auditLog) ? Scratch.read(auditLog).lines().count() : 0);
    }
}
