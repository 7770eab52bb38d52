package io.kubessa.kubeconfig;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the kubeconfig. Whatever was asked for and is missing is an error, never a reason to try the next place. */
record KubeconfigLookup(Map<String, String> env, Path serviceAccount) {
    static final Path POD_SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    SelectedContext find(KubeconfigChoice choice) {
        if (!choice.kubeconfig().isEmpty()) {
            return load(choice.kubeconfig(), "the kubeconfig setting").select(choice);
        }
        if (!variable("KUBECONFIG").isEmpty()) {
            return load(variable("KUBECONFIG"), "KUBECONFIG").select(choice);
        }
        Path usual = expand("~/.kube/config");
        if (Files.exists(usual)) {
            return merge(List.of(usual)).select(choice);
        }
        boolean inPod = !variable("KUBERNETES_SERVICE_HOST").isEmpty() && Files.exists(serviceAccount.resolve("token"));
        if (inPod && choice.context().isEmpty() && choice.cluster().isEmpty()) {
            return ownCluster();
        }
        throw new UserError("There is no kubeconfig: KUBECONFIG is not set and " + usual
                + " does not exist. Set that variable, or the provider's kubeconfig.");
    }

    private Kubeconfig load(String value, String setting) {
        if (!value.contains("\n") && new File(value).exists()) {
            return merge(List.of(YamlFile.path(value)));
        }
        if (KubeconfigChoice.looksLikeText(value)) {
            var config = new Kubeconfig();
            config.add(value, "the text of " + setting, Path.of(""));
            return config;
        }
        List<Path> files = Stream.of(value.split(File.pathSeparator, -1))
                .filter(path -> !path.isEmpty())
                .map(this::expand)
                .filter(Files::exists)
                .toList();
        if (files.isEmpty()) {
            throw missing(value, setting);
        }
        return merge(files);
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
        String port = env.getOrDefault("KUBERNETES_SERVICE_PORT", "443");
        Obj cluster =
                Obj.EMPTY.with("server", "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
        if (Files.exists(serviceAccount.resolve("ca.crt"))) {
            cluster = cluster.with("certificate-authority", "ca.crt");
        }
        String namespace = variable("POD_NAMESPACE");
        if (namespace.isEmpty() && Files.exists(serviceAccount.resolve("namespace"))) {
            namespace = YamlFile.text(serviceAccount.resolve("namespace")).strip();
        }
        String place = "The pod's service account";
        return new SelectedContext(
                "in-cluster",
                namespace.isEmpty() ? "default" : namespace,
                new KubeconfigEntry(cluster, place, serviceAccount),
                new KubeconfigEntry(Obj.EMPTY.with("tokenFile", "token"), place, serviceAccount));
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
