package io.kubessa.e2e.edges;

import io.kubessa.common.Json;
import io.kubessa.common.YamlText;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.manifest.Manifest;
import io.kubessa.manifest.ManifestReader;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Messages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A folder of manifests, read by Kubessa and by the real kubectl and kustomize. */
final class Sources implements Messages {
    final Path folder = Scratch.folder("my manifests");
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final Map<String, String> env = new HashMap<>(Map.of(
            "PATH", Toolchain.folder("kubernetes") + ":" + System.getenv("PATH"),
            "HOME", folder.toString(),
            "KUBECONFIG", folder.resolve("no-kubeconfig").toString()));

    Path write(String name, String text) {
        return Scratch.write(folder.resolve(name), text);
    }

    ManifestReader reader() {
        return new ManifestReader(false, env, this, new Cancellation());
    }

    List<Json> directory(String name) {
        return objects(reader().directory(folder.resolve(name).toString()));
    }

    static List<Json> objects(List<Manifest> manifests) {
        return manifests.stream().<Json>map(Manifest::object).toList();
    }

    Command kubectl(String input, String... arguments) {
        var command = new ArrayList<>(List.of(Toolchain.kubernetes("kubectl")));
        command.addAll(List.of(arguments));
        return run(input, command.toArray(String[]::new));
    }

    /** What kubectl makes of a text, with no cluster. */
    List<Json> asKubectlReads(String text) {
        String json = kubectl(text, "patch", "--local", "--type=json", "--patch=[]", "-f", "-", "-o", "json")
                .succeeded()
                .stdout();
        return YamlText.read(json, "kubectl").stream()
                .map(YamlText.Document::value)
                .toList();
    }

    List<Json> asKustomizeBuilds(Path directory) {
        return asKubectlReads(run("", Toolchain.kubernetes("kustomize"), "build", directory.toString())
                .succeeded()
                .stdout());
    }

    Command run(String input, String... command) {
        var program = new ProcessBuilder(command).directory(folder.toFile());
        program.environment().clear();
        program.environment().putAll(env);
        return Command.run(program, input);
    }

    @Override
    public void info(String text) {}

    @Override
    public void warn(String text) {
        warnings.add(text);
    }

    @Override
    public void status(String text) {}

    @Override
    public void warnOnce(String key, String text) {
        warn(text);
    }
}
