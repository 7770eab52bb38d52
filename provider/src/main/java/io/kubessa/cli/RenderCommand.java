package io.kubessa.cli;

import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kubeconfig.Connection;
import io.kubessa.manifest.Addresses;
import io.kubessa.manifest.InstallOrder;
import io.kubessa.manifest.Manifest;
import io.kubessa.manifest.ManifestReader;
import io.kubessa.manifest.RenderedYaml;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
            arity = "1..*",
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

    @Option(names = "--show-secrets", description = "Print the contents of Secrets, which kubectl needs to apply them.")
    private boolean showSecrets;

    @Option(names = "--enable-kustomize-plugins", description = "Let Kustomize run the plugins that a directory names.")
    private boolean execPlugins;

    RenderCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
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
        var manifests = new ArrayList<Manifest>();
        paths.stream().filter(this::isDirectory).forEach(path -> manifests.addAll(reader.directory(path)));
        manifests.addAll(
                reader.group(paths.stream().filter(path -> !isDirectory(path)).toList(), Json.ABSENT, List.of()));
        return manifests;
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
                && BuiltInKinds.find(ref.groupKind())
                        .map(BuiltInKinds.Kind::namespaced)
                        .orElse(true);
    }
}
