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

/** Runs the Pulumi CLI in a project's folder. */
record PulumiCli(Path project, Terminal terminal) {
    static String find(Terminal terminal) {
        return ChildProcess.find("pulumi", terminal.env)
                .orElseThrow(
                        () -> new UserError("pulumi is not on the PATH. Install the Pulumi CLI, or add its folder."));
    }

    /** The JSON that {@code pulumi stack <verb>} prints. */
    Json stack(String verb, List<String> options, Duration timeLimit) {
        String subject = "\"pulumi stack " + verb + "\"";
        var command = new ArrayList<>(List.of(find(terminal), "stack", verb));
        command.addAll(options);
        command.addAll(List.of("--non-interactive", "--cwd=" + project));
        var env = new HashMap<>(terminal.env);
        env.put("PULUMI_SKIP_UPDATE_CHECK", "true");
        ChildProcess.Result result = new ChildProcess(subject, command, env).run(timeLimit, terminal.cancellation);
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
