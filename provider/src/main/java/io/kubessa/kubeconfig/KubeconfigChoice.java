package io.kubessa.kubeconfig;

/**
 * Which cluster to talk to. An empty string leaves that choice to kubectl's rules.
 *
 * @param kubeconfig a path, a list of paths, or the YAML or JSON text itself
 */
public record KubeconfigChoice(String kubeconfig, String context, String cluster) {
    /** Whether a value reads as a kubeconfig itself, and not as paths. */
    public static boolean looksLikeText(String value) {
        return value.contains("\n")
                || value.contains(": ")
                || value.stripLeading().startsWith("{");
    }

    @Override
    public String toString() {
        // The kubeconfig may be text that holds credentials.
        return "context \"" + context + "\", cluster \"" + cluster + "\"";
    }
}
