package io.kubessa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.UserError;
import io.kubessa.report.EngineEvents;
import io.kubessa.report.PlanSink;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.ExitCode;

/** One run of {@code pulumi preview}, with what the engine and the plugins said. */
record PulumiPreview(int exitCode, EngineEvents events, Optional<List<PlanSink.Entry>> plans) {
    private static final Duration PATIENCE_AFTER_CANCEL = Duration.ofSeconds(10);

    /** The CLI exits with 1 for these, as for any failure. */
    private static final Pattern WRONG_FLAG =
            Pattern.compile("error: (unknown (shorthand )?flag|flag needs an argument|invalid argument \".*\" for).*");

    /** Pulumi's own output goes to the standard error. */
    static PulumiPreview run(List<String> arguments, boolean withManifests, Terminal terminal) {
        String pulumi = PulumiCli.find(terminal);
        try {
            // Only the user can enter it. The engine makes its log readable by all, and SDKs log secrets there.
            Path folder = Files.createTempDirectory("kubessa-preview-");
            try (var unused = terminal.cancellation.onCancel(() -> delete(folder))) {
                Path log = Files.createFile(folder.resolve("events"));
                if (withManifests) {
                    Files.createFile(folder.resolve(PlanSink.WANTS_MANIFESTS));
                }
                var command = new ProcessBuilder(Stream.concat(
                                Stream.of(pulumi, "preview", "--non-interactive", "--event-log=" + log),
                                arguments.stream())
                        .toList());
                command.environment()
                        .putAll(Map.of("PULUMI_DEBUG_COMMANDS", "true", PlanSink.FOLDER_VARIABLE, folder.toString()));
                int exitCode = await(command.redirectErrorStream(true).start(), terminal);
                try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
                    return new PulumiPreview(exitCode, EngineEvents.read(lines.lines()), PlanSink.read(folder));
                }
            } finally {
                delete(folder);
            }
        } catch (IOException e) {
            terminal.cancellation.check();
            throw new UserError("\"pulumi preview\" could not be run (" + e
                    + "). Check the temporary folder, or name another with KUBESSA_JAVA_OPTS=-Djava.io.tmpdir=FOLDER.");
        }
    }

    private static int await(Process process, Terminal terminal) throws IOException {
        process.getOutputStream().close();
        try (var unused = terminal.cancellation.onCancel(() -> stop(process));
                BufferedReader output = process.inputReader(UTF_8)) {
            boolean wrongFlag = false;
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                terminal.err.println(line);
                wrongFlag |= WRONG_FLAG.matcher(line).matches();
            }
            int exitCode = process.onExit().join().exitValue();
            return wrongFlag && exitCode != 0 ? ExitCode.USAGE : exitCode;
        }
    }

    private static void stop(Process process) {
        List<ProcessHandle> started = process.descendants().toList();
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, PATIENCE_AFTER_CANCEL.toSeconds(), TimeUnit.SECONDS)
                .join();
        Stream.concat(Stream.of(process.toHandle()), started.stream()).forEach(ProcessHandle::destroyForcibly);
    }

    private static void delete(Path folder) {
        Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of).forEach(File::delete);
        folder.toFile().delete();
    }
}
