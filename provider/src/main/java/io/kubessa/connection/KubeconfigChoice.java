package io.kubessa.connection;

/**
 * Which cluster to talk to. An empty string leaves that choice to kubectl's rules.
 *
 * @param kubeconfig a path, a list of paths, or the YAML or JSON text itself
 */
public record KubeconfigChoice(String kubeconfig, String context, String cluster) {
    @Override
    public String toString() {
        // The kubeconfig may be text that holds credentials.
        return "context \"" + context + "\", cluster \"" + cluster + "\"";
    }
}
