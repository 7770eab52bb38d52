package io.kubessa.cli;

import io.kubessa.cluster.Cluster;
import io.kubessa.cluster.ClusterView;
import io.kubessa.cluster.ServedKinds;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.concurrent.Executors;
import picocli.CommandLine.Option;

/** The options by which a command that has no stack finds its cluster, as kubectl's do. */
final class ClusterOptions {
    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "Default: the context's, else \"default\".")
    private String namespace = "";

    @Option(names = "--context", paramLabel = "NAME", description = "Default: the current context.")
    private String context = "";

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "Default: KUBECONFIG, else ~/.kube/config.")
    private String kubeconfig = "";

    Settings settings(Terminal terminal) {
        return new Settings(
                Obj.EMPTY.with(Setting.CONTEXT.key(), context).with(Setting.KUBECONFIG.key(), kubeconfig),
                terminal.env);
    }

    String namespaceIn(ClusterView cluster) {
        return namespace.isEmpty() ? cluster.defaultNamespace() : namespace;
    }

    /** The server's warnings are left out: they may quote a secret, and are about changes that nobody asked for. */
    static Cluster connect(Settings settings, SecretMask secrets, Terminal terminal) {
        var quiet = new Terminal(terminal.out, new PrintWriter(Writer.nullWriter()), terminal.env);
        return new Cluster(settings, quiet, terminal.cancellation, secrets, Executors.newCachedThreadPool());
    }

    /** The object that {@code kind/name} names. */
    Obj get(String kindAndName, ServedKinds served, ClusterView cluster) {
        String[] parts = kindAndName.split("/", 2);
        ObjectRef ref = served.named(parts[0]).ref(namespaceIn(cluster), parts[1]);
        return cluster.get(ref)
                .orElseThrow(() -> new UserError(ref + " does not exist in " + cluster.describe() + ". Check the name"
                        + (ref.namespace().isEmpty() ? "." : " and --namespace.")));
    }
}
