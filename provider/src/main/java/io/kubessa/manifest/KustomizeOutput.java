package io.kubessa.manifest;

/** Makes what Kustomize wrote to stderr fit to be shown. */
final class KustomizeOutput {
    private KustomizeOutput() {}

    static String withoutSecrets(String errors) {
        return Addresses.withoutCredentials(errors.strip())
                .replaceAll(
                        "(?s)literal sources \\[.*",
                        "literal sources [secret]: each must be KEY=VALUE, with a key of its own");
    }

    /** A line to add where Kustomize's advice names flags that only Kubessa can pass, or "". */
    static String remedy(String errors) {
        if (errors.contains("external plugins disabled")) {
            return "\nKustomize plugins run programs, so they are off. If you trust this directory, set the provider's"
                    + " kustomizeExecPlugins, or KUBESSA_KUSTOMIZE_EXEC_PLUGINS=true.";
        }
        return "";
    }
}
