package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.common.YamlText.Document;
import io.kubessa.process.ChildProcess;
import io.kubessa.support.Bundled;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Messages;
import io.kubessa.support.Tasks;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Renders each directory in a process of its own, because Kustomize keeps its schema in globals. */
final class Kustomize {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    /** Shared by all components, since each build takes a processor and much memory. */
    private static final Semaphore SLOTS =
            new Semaphore(Math.max(4, Runtime.getRuntime().availableProcessors()));

    private final boolean execPlugins;
    private final Map<String, String> env;
    private final Messages messages;
    private final Cancellation cancellation;

    Kustomize(boolean execPlugins, Map<String, String> env, Messages messages, Cancellation cancellation) {
        this.execPlugins = execPlugins;
        this.env = env;
        this.messages = messages;
        this.cancellation = cancellation;
    }

    List<Document> build(String directory) {
        return build(directory, List.of("--load-restrictor=LoadRestrictionsNone", "--enable-helm"));
    }

    List<Document> buildRestricted(String directory) {
        return build(directory, env.containsKey("PULUMI_K8S_KUSTOMIZE_HELM") ? List.of("--enable-helm") : List.of());
    }

    private List<Document> build(String directory, List<String> flags) {
        String target = target(directory);
        var command = new ArrayList<>(program(Addresses.shown(directory)));
        command.addAll(flags);
        if (execPlugins) {
            // kubectl lacks the second flag.
            command.addAll(
                    isKubectl(command)
                            ? List.of("--enable-alpha-plugins")
                            : List.of("--enable-alpha-plugins", "--enable-exec"));
        }
        command.addAll(List.of("--", target));
        Render render = cachedOrNew(directory, command);
        render.warnings().forEach(warning -> messages.warnOnce(warning, warning));
        return render.documents();
    }

    private Render cachedOrNew(String directory, List<String> command) {
        Path folder = YamlFile.path(directory);
        Optional<RenderCache> cache = RenderCache.of(folder.toAbsolutePath().toString(), env);
        if (cache.isEmpty() || !Files.isDirectory(folder)) {
            return run(directory, command);
        }
        CompletableFuture<String> renderer = Tasks.start(() -> describeRenderer(command));
        Optional<String> files = KustomizeDigest.of(folder);
        if (files.isEmpty()) {
            return run(directory, command);
        }
        String inputs = files.get() + directory + Tasks.join(renderer);
        return cache.get().read(inputs).map(Render::fromJson).orElseGet(() -> {
            Render render = run(directory, command);
            // A file may have been saved while it was being built.
            if (KustomizeDigest.of(folder).equals(files)) {
                cache.get().write(inputs, render.toJson());
            }
            return render;
        });
    }

    /** The program is asked for its version, since a version manager's script stays the same file. */
    private String describeRenderer(List<String> command) {
        List<String> question = isKubectl(command)
                ? List.of(command.get(0), "version", "--client")
                : List.of(command.get(0), "version");
        byte[] version = new ChildProcess("Kustomize", question, env)
                .run(TIME_LIMIT, cancellation)
                .output();
        var variables = new TreeMap<>(env);
        variables.keySet().removeIf(name -> !name.startsWith("KUSTOMIZE_"));
        return List.of(
                        Bundled.version(),
                        command,
                        Arrays.toString(version),
                        new File(command.get(0)).lastModified(),
                        variables)
                .toString();
    }

    private static boolean isKubectl(List<String> command) {
        return command.get(1).equals("kustomize");
    }

    private Render run(String directory, List<String> command) {
        String source = Addresses.shown(directory);
        var inputs = new KustomizeInputs(YamlFile.path(directory));
        List<String> warnings = new ArrayList<>(inputs.check());
        ChildProcess.Result result;
        SLOTS.acquireUninterruptibly();
        try {
            result = new ChildProcess(source + ": Kustomize", command, tuned(env)).run(TIME_LIMIT, cancellation);
        } finally {
            SLOTS.release();
        }
        String said = KustomizeOutput.withoutSecrets(result.errors(), () -> KustomizeNames.of(directory, inputs));
        if (result.exitCode() != 0) {
            warnings.forEach(warning -> messages.warnOnce(warning, warning));
            throw new UserError(source + ": Kustomize failed with exit code " + result.exitCode() + ":\n" + said
                    + KustomizeOutput.remedy(said, inputs)
                    + inputs.firstFault().map(fault -> "\n" + fault).orElse(""));
        }
        if (!said.isEmpty()) {
            warnings.add(source + ": Kustomize says:\n" + said);
        }
        try {
            String output = source + " (as rendered)";
            return new Render(YamlText.read(YamlFile.decode(result.output(), output), output), warnings);
        } catch (UserError e) {
            throw inputs.firstFault().map(UserError::new).orElse(e);
        }
    }

    private record Render(List<Document> documents, List<String> warnings) {
        static Render fromJson(Json json) {
            return new Render(
                    json.get("documents").items().stream()
                            .map(each -> new Document(
                                    each.get("value"), (int) each.get("line").numberOr(0)))
                            .toList(),
                    json.get("warnings").items().stream().map(Json::text).toList());
        }

        Json toJson() {
            return Obj.EMPTY
                    .with(
                            "documents",
                            Json.array(documents.stream()
                                    .map(each -> Obj.EMPTY
                                            .with("value", each.value())
                                            .with("line", Json.of(each.line())))))
                    .with("warnings", Json.array(warnings.stream().map(Json::of)));
        }
    }

    /** Go's default spends a quarter of a large build collecting garbage. This takes about a third more memory. */
    private static Map<String, String> tuned(Map<String, String> env) {
        var tuned = new HashMap<>(env);
        tuned.putIfAbsent("GOGC", "200");
        return tuned;
    }

    private static String target(String directory) {
        if (directory.isBlank()) {
            throw new UserError("The path of a Kustomize directory is empty. Give a folder or a remote address.");
        }
        Path path = YamlFile.path(directory);
        if (Files.isDirectory(path)) {
            if (KustomizeInputs.kustomizationsIn(path).isEmpty()) {
                throw new UserError(directory + ": holds no kustomization.yaml. Add one, or read plain manifests with a"
                        + " ConfigGroup and a pattern such as " + path.resolve("*.yaml") + ".");
            }
            // Absolute, so that no folder's name is taken for an address.
            return path.toAbsolutePath().toString();
        }

        if (Files.exists(path)) {
            throw new UserError(directory + ": this is a file. Give the folder that holds kustomization.yaml.");
        }
        if (Addresses.isRemote(directory)) {
            return directory;
        }
        throw new UserError(directory + ": no such directory" + YamlFile.lookedIn(path)
                + ". Check the path; a remote address starts with https://, ssh:// or git@.");
    }

    private List<String> program(String source) {
        return ChildProcess.find("kustomize", env)
                .map(kustomize -> List.of(kustomize, "build"))
                .or(() -> ChildProcess.find("kubectl", env).map(kubectl -> List.of(kubectl, "kustomize")))
                .orElseThrow(() -> new UserError(source + ": rendering it needs kustomize or kubectl, and neither is on"
                        + " the PATH. Install one: https://kubectl.docs.kubernetes.io/installation/kustomize/"));
    }
}
