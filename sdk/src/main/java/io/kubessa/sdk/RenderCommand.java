package io.kubessa.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.YamlText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs {@code kubessa render} for the mocks. */
record RenderCommand(String program) {
    /** The command gives every object a namespace, but a transformation sees the objects without the defaulted ones. */
    private static final String NO_NAMESPACE = "kubessa-no-namespace";

    List<JsonNode> source(String path, boolean isKustomization) {
        var objects = run(path, List.of("--kustomize=" + isKustomization, "--namespace", NO_NAMESPACE, "--", path));
        for (var object : objects) {
            if (object.path("metadata") instanceof ObjectNode metadata
                    && JsonTrees.string(metadata.path("namespace")).equals(NO_NAMESPACE)) {
                metadata.remove("namespace");
            }
        }
        return objects;
    }

    /** Here the objects keep their defaulted namespace, since the templates need the real one. */
    List<JsonNode> chart(JsonNode inputs) {
        var chart = JsonTrees.string(inputs.path("chart"));
        try {
            var values = Files.createTempFile("kubessa-values", ".yaml");
            try {
                Files.writeString(values, YamlText.print(JsonTrees.toCommon(MockCharts.values(inputs))));
                return run(
                        chart,
                        List.of(
                                "--chart=" + chart,
                                "--repo="
                                        + JsonTrees.string(
                                                inputs.path("repositoryOpts").path("repo")),
                                "--chart-version=" + JsonTrees.string(inputs.path("version")),
                                "--name=" + JsonTrees.string(inputs.path("name")),
                                "--namespace=" + MockCharts.namespace(inputs),
                                "--skip-crds=" + inputs.path("skipCrds").asBoolean(false),
                                "--values=" + values));
            } finally {
                Files.delete(values);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<JsonNode> run(String source, List<String> arguments) {
        var command = Stream.concat(Stream.of(program, "render", "--show-secrets"), arguments.stream())
                .toList();
        Process process;
        try {
            process = new ProcessBuilder(command).start();
        } catch (IOException e) {
            throw new ProgramError(
                    "KubessaMocks cannot start %s to render \"%s\". Install Kubessa, or give the command's path to renderSources."
                            .formatted(program, source),
                    e);
        }
        var errors =
                CompletableFuture.supplyAsync(() -> text(process.getErrorStream()), work -> new Thread(work).start());
        var objects = text(process.getInputStream());
        if (process.onExit().join().exitValue() != 0) {
            throw new ProgramError("KubessaMocks cannot render \"%s\": %s"
                    .formatted(source, errors.join().strip()));
        }
        return JsonTrees.readYaml(objects);
    }

    private static String text(InputStream stream) {
        try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
