package io.kubessa.cli;

import static java.util.Objects.requireNonNull;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.Helm;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kubeconfig.Connection;
import io.kubessa.manifest.Addresses;
import io.kubessa.manifest.Assets;
import io.kubessa.manifest.ChartReader;
import io.kubessa.manifest.InstallOrder;
import io.kubessa.manifest.Manifest;
import io.kubessa.manifest.ManifestReader;
import io.kubessa.manifest.RenderedYaml;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "render",
        description = "Prints the objects that a component would register, in order. Needs no cluster.")
final class RenderCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "PATH",
            arity = "0..*",
            description = "A Kustomize directory or address, a file, a pattern or a URL.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "For objects that name none. Default: the current context's, else \"default\".")
    private String namespace = "";

    @Option(
            names = {"-k", "--kustomize"},
            description = "Take each PATH for a Kustomize directory or address.")
    private boolean kustomize;

    @Option(
            names = "--chart",
            paramLabel = "CHART",
            description = "A Helm chart: a folder, an archive, an address, or a name in a repository.")
    private String chart = "";

    @Option(names = "--repo", paramLabel = "URL", description = "The chart's repository.")
    private String repository = "";

    @Option(
            names = "--chart-version",
            paramLabel = "VERSION",
            description = "The chart's version, or a constraint. Default: the newest.")
    private String chartVersion = "";

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The release's name in the chart's templates. Default: release.")
    private String name = "release";

    @Option(
            names = {"-f", "--values"},
            paramLabel = "FILE",
            description = "A file of values for the chart. A later one wins.")
    private List<String> valueFiles = new ArrayList<>();

    @Option(names = "--skip-crds", description = "Leave out the chart's folder crds/.")
    private boolean skipCrds;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec command;

    @Option(names = "--show-secrets", description = "Print the contents of Secrets, which kubectl needs to apply them.")
    private boolean showSecrets;

    @Option(names = "--enable-kustomize-plugins", description = "Let Kustomize run the plugins that a directory names.")
    private boolean execPlugins;

    RenderCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (chart.isEmpty()
                && (paths.isEmpty() || !valueFiles.isEmpty() || !repository.isEmpty() || !chartVersion.isEmpty())) {
            throw new CommandLine.ParameterException(
                    requireNonNull(command).commandLine(),
                    paths.isEmpty()
                            ? "Give a PATH, or a chart with --chart."
                            : "--values, --repo and --chart-version need --chart.");
        }
        List<Manifest> manifests = read();
        List<Manifest> ordered =
                InstallOrder.of(manifests, defaultNamespace(manifests), ref -> Optional.empty(), terminal).stream()
                        .map(InstallOrder.Entry::manifest)
                        .toList();
        if (ordered.isEmpty()) {
            throw new UserError("There are no objects to print.");
        }
        for (Manifest manifest : ordered) {
            terminal.out.print(
                    showSecrets ? RenderedYaml.inClear(List.of(manifest)) : RenderedYaml.masked(List.of(manifest)));
        }
        if (!showSecrets
                && ordered.stream().anyMatch(manifest -> manifest.object().holdsSecret())) {
            terminal.info("Secrets are masked, so a server will refuse them. Use --show-secrets to apply this output.");
        }
    }

    private List<Manifest> read() {
        boolean plugins =
                execPlugins || new Settings(Json.Obj.EMPTY, terminal.env).isOn(Setting.ENABLE_KUSTOMIZE_PLUGINS);
        var reader = new ManifestReader(plugins, terminal.env, terminal, terminal.cancellation);
        var manifests = new ArrayList<>(chart.isEmpty() ? List.of() : readChart());
        paths.stream().filter(this::isDirectory).forEach(path -> manifests.addAll(reader.directory(path)));
        manifests.addAll(
                reader.group(paths.stream().filter(path -> !isDirectory(path)).toList(), Json.ABSENT, List.of()));
        return manifests;
    }

    private List<Manifest> readChart() {
        var secrets = new SecretMask();
        Obj inputs = Obj.EMPTY
                .with("chart", chart)
                .with("name", name)
                .with("version", chartVersion)
                .with("skipCrds", Json.of(skipCrds))
                .with("repositoryOpts", Obj.EMPTY.with("repo", repository))
                .with("valueYamlFiles", Json.array(valueFiles.stream().map(Json::of)));
        var reader = new ChartReader(
                Helm.of(new Settings(Obj.EMPTY, terminal.env), terminal.cancellation, secrets),
                new Assets(terminal.env, terminal.cancellation),
                secrets,
                terminal.cancellation,
                terminal);
        ChartReader.Chart read =
                reader.read(inputs, namespace.isEmpty() ? ambientNamespace() : namespace, Optional.empty(), false);
        read.warning().ifPresent(terminal::warn);
        return read.manifests();
    }

    private boolean isDirectory(String path) {
        return kustomize
                || new File(path).isDirectory()
                || (Addresses.isRepository(path) && !ManifestReader.existsLocally(path));
    }

    private String defaultNamespace(List<Manifest> manifests) {
        if (!namespace.isEmpty() || manifests.stream().noneMatch(RenderCommand::mayNeedNamespace)) {
            return namespace;
        }
        return ambientNamespace();
    }

    private String ambientNamespace() {
        try {
            return Connection.ambientNamespace(terminal.env);
        } catch (UserError e) {
            throw new UserError(e.getMessage()
                    + "\nThe kubeconfig is read for the default namespace. Give --namespace to do without it.");
        }
    }

    private static boolean mayNeedNamespace(Manifest manifest) {
        ObjectRef ref = ObjectRef.of(manifest.object());
        return ref.namespace().isEmpty()
                && BuiltInKinds.isNamespaced(ref.groupKind()).orElse(true);
    }
}
