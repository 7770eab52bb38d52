package io.kubessa.kubeconfig;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the kubeconfig. Whatever was asked for and is missing is an error, never a reason to try the next place. */
record KubeconfigLookup(Map<String, String> env, Path serviceAccount) {
    static final Path POD_SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
    private static final String USUAL = "~/.kube/config";
    private static final String DEFAULT_NAMESPACE = "default";

    SelectedContext find(KubeconfigChoice choice) {
        if (!choice.kubeconfig().isEmpty()) {
            // As in the official plugin, the pod has no say in a kubeconfig that the provider was given.
            return load(choice.kubeconfig(), "the kubeconfig setting").select(choice, DEFAULT_NAMESPACE);
        }
        if (!variable("KUBECONFIG").isEmpty()) {
            return load(variable("KUBECONFIG"), "KUBECONFIG").select(choice, fallbackNamespace());
        }
        Path usual = expand(USUAL);
        Kubeconfig config = merge(existing(USUAL));
        if (isInPod()
                && !config.hasCurrentContext()
                && choice.context().isEmpty()
                && choice.cluster().isEmpty()) {
            return ownCluster();
        }
        if (Files.exists(usual)) {
            return config.select(choice, fallbackNamespace());
        }
        throw new UserError("There is no kubeconfig: KUBECONFIG is not set and " + usual
                + " does not exist. Set that variable, or the provider's kubeconfig.");
    }

    /** As in kubectl, it is no fault to have no kubeconfig or no current context, but a broken one is. */
    String ambientNamespace() {
        String value = variable("KUBECONFIG").isEmpty() ? USUAL : variable("KUBECONFIG");
        Kubeconfig config = read(value, "KUBECONFIG").orElseGet(Kubeconfig::new);
        return config.hasCurrentContext()
                ? config.select(new KubeconfigChoice("", "", ""), fallbackNamespace())
                        .namespace()
                : fallbackNamespace();
    }

    private Kubeconfig load(String value, String setting) {
        return read(value, setting).orElseThrow(() -> missing(value, setting));
    }

    private Optional<Kubeconfig> read(String value, String setting) {
        if (!value.contains("\n") && new File(value).exists()) {
            return Optional.of(merge(List.of(YamlFile.path(value))));
        }
        if (KubeconfigChoice.looksLikeText(value)) {
            var config = new Kubeconfig();
            config.add(value, "the text of " + setting, Path.of(""));
            return Optional.of(config);
        }
        List<Path> files = existing(value);
        return files.isEmpty() ? Optional.empty() : Optional.of(merge(files));
    }

    private List<Path> existing(String paths) {
        return Stream.of(paths.split(File.pathSeparator, -1))
                .filter(path -> !path.isEmpty())
                .map(this::expand)
                .filter(Files::exists)
                .toList();
    }

    private static UserError missing(String value, String setting) {
        // A kubeconfig in base64, or a token in the wrong place, must not be echoed.
        if (value.length() > 100 && !value.startsWith("/") && !value.startsWith("~") && !value.startsWith(".")) {
            return new UserError("The value of " + setting
                    + " is neither the path of a file nor YAML. If it is base64, decode it first.");
        }
        return new UserError("%s: no such file%s. Check %s, which names it."
                .formatted(value, value.startsWith("~") ? "" : YamlFile.lookedIn(YamlFile.path(value)), setting));
    }

    private static Kubeconfig merge(List<Path> files) {
        var config = new Kubeconfig();
        for (Path file : files) {
            config.add(
                    YamlFile.text(file), file.toString(), file.toAbsolutePath().resolveSibling(""));
        }
        return config;
    }

    private SelectedContext ownCluster() {
        String host = variable("KUBERNETES_SERVICE_HOST");
        String port = variable("KUBERNETES_SERVICE_PORT");
        Obj cluster =
                Obj.EMPTY.with("server", "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
        if (Files.exists(serviceAccount.resolve("ca.crt"))) {
            cluster = cluster.with("certificate-authority", "ca.crt");
        }

        String place = "The pod's service account";
        return new SelectedContext(
                "in-cluster",
                fallbackNamespace(),
                new KubeconfigEntry(cluster, place, serviceAccount),
                new KubeconfigEntry(Obj.EMPTY.with("tokenFile", "token"), place, serviceAccount));
    }

    private boolean isInPod() {
        return !variable("KUBERNETES_SERVICE_HOST").isEmpty()
                && !variable("KUBERNETES_SERVICE_PORT").isEmpty()
                && Files.isRegularFile(serviceAccount.resolve("token"));
    }

    /** In a pod, kubectl gives the pod's namespace to a context that names none, whichever cluster it is for. */
    private String fallbackNamespace() {
        if (!isInPod()) {
            return DEFAULT_NAMESPACE;
        }
        String namespace = variable("POD_NAMESPACE");
        if (namespace.isEmpty() && Files.isReadable(serviceAccount.resolve("namespace"))) {
            namespace = YamlFile.text(serviceAccount.resolve("namespace")).strip();
        }
        return namespace.isEmpty() ? DEFAULT_NAMESPACE : namespace;
    }

    private Path expand(String path) {
        boolean inHome = path.equals("~") || path.startsWith("~/");
        String home = env.getOrDefault("HOME", System.getProperty("user.home"));
        return YamlFile.path(inHome ? home + path.substring(1) : path);
    }

    private String variable(String name) {
        return env.getOrDefault(name, "");
    }
}
