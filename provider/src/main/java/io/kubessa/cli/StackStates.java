package io.kubessa.cli;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.process.ChildProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import tools.jackson.core.JacksonException;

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
            terminal.warn("Could not look for Helm resources, which need the helm program:  " + e.getMessage());
        }
    }

    private List<String> helmIn(String stack) {
        return pulumi("export", "--stack=" + stack).get("deployment", "resources").items().stream()
                .filter(resource -> resource.text("type").startsWith("kubernetes:helm.sh/"))
                .map(resource -> resource.text("urn"))
                .toList();
    }

    private Json pulumi(String verb, String option) {
        String subject = "\"pulumi stack " + verb + "\"";
        String program = ChildProcess.find("pulumi", terminal.env)
                .orElseThrow(() -> new UserError("pulumi is not on the PATH."));
        var env = new HashMap<>(terminal.env);
        env.put("PULUMI_SKIP_UPDATE_CHECK", "true");
        List<String> command = List.of(program, "stack", verb, option, "--non-interactive", "--cwd=" + project);
        ChildProcess.Result result = new ChildProcess(subject, command, env).run(TIME_LIMIT, terminal.cancellation);
        if (result.exitCode() != 0) {
            throw new UserError(subject + " failed: " + result.errors().strip());
        }
        try {
            return JsonText.parse(result.output());
        } catch (JacksonException e) {
            throw new UserError(subject + " did not print JSON.");
        }
    }
}
