package io.kubessa.cli;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kubeconfig.KubeconfigChoice;
import io.kubessa.report.Report;
import io.kubessa.run.EngineWorkers;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.state.StackResource;
import io.kubessa.support.Urn;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A stack's state, with a way to each of its clusters. Its secrets are decrypted in memory only, so as to be masked. */
final class SavedStack {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    private final Path project;
    private final Terminal terminal;
    private final List<StackResource> resources;
    private final Map<String, StackResource> byReference = new HashMap<>();
    private final Map<String, ProviderContext> providers = new ConcurrentHashMap<>();
    private final SecretMask secrets = new SecretMask();
    private final String name;

    /** {@code stack} is "" for the selected one. */
    SavedStack(Path project, String stack, Terminal terminal) {
        this.project = project;
        this.terminal = terminal;
        Json export = export(stack);
        name = export.get("deployment", "resources").items().stream()
                .findFirst()
                .map(first -> Report.stackOf(new Urn(first.text("urn"))))
                .orElse(stack);
        resources = StackResource.allIn(export);
        for (StackResource resource : resources) {
            byReference.putIfAbsent(resource.reference(), resource);
            secrets.learn(resource.inputs());
            if (!resource.isAnObject() && !resource.isARelease()) {
                // Their outputs are also marked where a value only might be a secret.
                secrets.learn(resource.outputs());
            }
        }
    }

    String name() {
        return name;
    }

    List<StackResource> resources() {
        return resources;
    }

    Optional<StackResource> find(Urn urn, String id) {
        return Optional.ofNullable(byReference.get(urn + "::" + id));
    }

    String masked(UserError error) {
        return secrets.apply(Objects.toString(error.getMessage()));
    }

    /** As the provider was last configured. */
    ProviderContext providerOf(StackResource resource) {
        return providers.computeIfAbsent(resource.provider(), reference -> {
            Obj config = Optional.ofNullable(byReference.get(reference))
                    .map(StackResource::inputs)
                    .orElse(Obj.EMPTY);
            // A stack whose previews do not look for drift has the most need of being told.
            boolean ignoresDrift = new Settings(config, terminal.env).drift() == DriftPolicy.IGNORE;
            var settings = new Settings(
                    withKubeconfigFromProject(ignoresDrift ? config.with(Setting.DRIFT.key(), "report") : config),
                    terminal.env);
            return new ProviderContext(
                    settings,
                    ClusterOptions.connect(settings, secrets, terminal),
                    secrets,
                    terminal.cancellation,
                    new RunLedger(Optional.empty()),
                    new EngineWorkers());
        });
    }

    /** The plugin runs in the project's folder, and this command may not. */
    private Obj withKubeconfigFromProject(Obj config) {
        String given = config.text(Setting.KUBECONFIG.key());
        if (given.isEmpty() || KubeconfigChoice.looksLikeText(given)) {
            return config;
        }
        return config.with(
                Setting.KUBECONFIG.key(),
                Stream.of(given.split(File.pathSeparator))
                        .map(path -> path.matches("[~/].*|") ? path : project + File.separator + path)
                        .collect(joining(File.pathSeparator)));
    }

    private Json export(String stack) {
        List<String> options =
                stack.isEmpty() ? List.of("--show-secrets") : List.of("--show-secrets", "--stack=" + stack);
        return new PulumiCli(project, terminal).stack("export", options, TIME_LIMIT);
    }
}
