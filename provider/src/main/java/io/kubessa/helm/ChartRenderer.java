package io.kubessa.helm;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.YamlFile;
import io.kubessa.kubeconfig.ChildKubeconfig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Has helm render a chart. With its memory driver helm reads the cluster only for {@code lookup} and the capabilities: it
 * cannot write, and it does not stop at a kind that is not served yet, an object that exists or a pending release.
 */
public record ChartRenderer(HelmProgram helm) {
    /** The text that {@code helm template} prints: {@code crds/} if a flag asks for it, the manifest, and the hooks. */
    public String template(Rendering rendering) {
        List<String> mode = rendering.cluster().isEmpty()
                ? List.of()
                : helm.majorVersion() == 3 ? List.of("--dry-run=server", "--validate") : List.of("--dry-run=server");
        return YamlFile.decode(run("template", mode, rendering, 0), "helm's output");
    }

    /** The record that helm would store. {@code after} is the revision to upgrade from, or 0 to install. */
    public ReleaseRecord release(Rendering rendering, long after) {
        var flags = new ArrayList<>(List.of("--dry-run=server", "--output=json"));
        if (after > 0) {
            flags.add("--reset-values");
        }
        return new ReleaseRecord(JsonText.parse(run(after > 0 ? "upgrade" : "install", flags, rendering, after))
                .asObj());
    }

    public void lint(Rendering rendering) {
        try (var work = new WorkFolder()) {
            helm.run(
                    List.of(
                            "lint",
                            "--namespace=" + rendering.namespace(),
                            "--values=-",
                            "--",
                            rendering.chart().placeIn(work)),
                    Map.of(),
                    HelmValues.print(rendering.values()));
        }
    }

    private byte[] run(String verb, List<String> flags, Rendering rendering, long deployedRevision) {
        try (var work = new WorkFolder()) {
            Optional<ChildKubeconfig> access = rendering.cluster().map(ClusterView::kubeconfigForChildProcess);
            var env = new HashMap<>(access.map(ChildKubeconfig::variables).orElse(Map.of()));
            env.put(
                    "KUBECONFIG",
                    work.write("kubeconfig", access.map(ChildKubeconfig::file).orElse(Obj.EMPTY)));
            env.put("KUBECACHEDIR", work.resolve("discovery").toString());
            env.put("HELM_DRIVER", "memory");
            env.put(
                    "HELM_MEMORY_DRIVER_DATA",
                    work.write(
                            "releases",
                            Json.array(
                                    deployedRevision > 0
                                            ? Stream.of(deployed(rendering, deployedRevision))
                                            : Stream.empty())));
            var arguments = new ArrayList<>(List.of(verb, "--namespace=" + rendering.namespace(), "--values=-"));
            arguments.addAll(flags);
            arguments.addAll(rendering.flags());
            arguments.addAll(List.of("--", rendering.name(), rendering.chart().placeIn(work)));
            return helm.run(arguments, env, HelmValues.print(rendering.values()));
        }
    }

    /** All that an upgrade needs to know of the revision before it. */
    private static Obj deployed(Rendering rendering, long revision) {
        return Obj.EMPTY
                .with("name", rendering.name())
                .with("namespace", rendering.namespace())
                .with("version", Json.of(revision))
                .with("info", Obj.EMPTY.with("status", ReleaseRecord.DEPLOYED))
                .with(
                        "chart",
                        Obj.EMPTY.with(
                                "metadata", Obj.EMPTY.with("name", "chart").with("version", "0.0.0")));
    }
}
