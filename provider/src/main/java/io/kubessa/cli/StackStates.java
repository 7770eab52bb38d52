package io.kubessa.cli;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Reads a project's stacks through the Pulumi CLI, which knows the backend. Secrets stay encrypted. */
record StackStates(Path project, Terminal terminal) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    /** One line for each, in the stacks named or else in all. A stack that nobody named may fail with a warning. */
    List<String> helmResources(List<String> named) {
        var found = new ArrayList<String>();
        if (!named.isEmpty()) {
            named.forEach(stack -> found.addAll(helmIn(stack)));
            return found;
        }
        orWarn(() -> {
            for (Json stack : pulumi("ls", "--json").items()) {
                orWarn(() -> found.addAll(helmIn(stack.text("name"))));
            }
        });
        return found;
    }

    private void orWarn(Runnable reading) {
        try {
            reading.run();
        } catch (UserError e) {
            terminal.cancellation.check();
            terminal.warn("Could not look for Helm resources, which need the helm program: " + e.getMessage());
        }
    }

    private List<String> helmIn(String stack) {
        return pulumi("export", "--stack=" + stack).get("deployment", "resources").items().stream()
                .filter(resource -> resource.text("type").startsWith("kubernetes:helm.sh/"))
                .map(resource -> resource.text("urn"))
                .toList();
    }

    private Json pulumi(String verb, String option) {
        return new PulumiCli(project, terminal).stack(verb, List.of(option), TIME_LIMIT);
    }
}
