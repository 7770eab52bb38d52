package io.kubessa.plugin;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The command line and environment of the CLI that started this plugin, for what the protocol does not tell. */
record EngineCommand(List<String> arguments, Map<String, String> environment) {
    static EngineCommand ofParent() {
        return new EngineCommand(
                ProcessHandle.current()
                        .parent()
                        .flatMap(parent -> parent.info().arguments())
                        .map(List::of)
                        .orElse(List.of()),
                System.getenv());
    }

    /** Whether the engine holds this update to a plan: a saved one, or that of its own preview. */
    boolean followsPlan() {
        boolean plansByItself = has("strict")
                || environment.getOrDefault("PULUMI_EXPERIMENTAL", "").matches("(?i)1|true");
        return has("plan") || (plansByItself && !has("skip-preview") && !arguments.contains("-f"));
    }

    boolean skipsByChoice() {
        return has("target")
                || has("exclude")
                || has("target-replace")
                || arguments.stream().anyMatch(argument -> argument.matches("(?s)-t.*|destroy|down|dn"));
    }

    private boolean has(String flag) {
        return environment.containsKey(
                        "PULUMI_OPTION_" + flag.toUpperCase(Locale.ROOT).replace('-', '_'))
                || arguments.stream().anyMatch(argument -> argument.matches("(?s)--" + flag + "(=(?!false$).*)?"));
    }
}
