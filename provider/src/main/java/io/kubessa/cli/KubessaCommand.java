package io.kubessa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.UserError;
import io.kubessa.support.Bundled;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

@Command(
        name = "kubessa",
        description = "Switches a Pulumi project to Kubessa, and reports on previews, drift and owners.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = KubessaCommand.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:Done.", "1:Failed; the message says why.", "2:The command line is wrong."})
public final class KubessaCommand {
    private KubessaCommand() {}

    public static void main(String[] arguments) {
        // System.out would hide a failed write.
        var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
        var terminal = new Terminal(out, new PrintWriter(System.err, true, UTF_8), System.getenv());
        Runtime.getRuntime().addShutdownHook(new Thread(terminal.cancellation::cancel));
        System.exit(run(terminal, arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        CommandLine command = new CommandLine(new KubessaCommand())
                .addSubcommand(new NewCommand(terminal, NewCommand.installedTemplate()))
                .addSubcommand(new EnableCommand(terminal))
                .addSubcommand(new DisableCommand(terminal))
                .addSubcommand(new RenderCommand(terminal))
                .addSubcommand(new PreviewCommand(terminal))
                .addSubcommand(new DriftCommand(terminal))
                .addSubcommand(new OwnersCommand(terminal))
                .addSubcommand(new ExportCommand(terminal))
                .addSubcommand(new DoctorCommand(terminal))
                .addSubcommand(new CompletionCommand(terminal))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(terminal.out)
                .setErr(terminal.err)
                .setExecutionExceptionHandler((error, failed, parsed) -> {
                    if (error instanceof UserError) {
                        return fail(terminal, String.valueOf(error.getMessage()));
                    }
                    throw error;
                });
        try {
            int code = command.execute(arguments);
            return terminal.out.checkError() ? fail(terminal, "The output could not be written in full.") : code;
        } catch (OutOfMemoryError e) {
            return fail(terminal, "Out of memory. Allow more, for example with KUBESSA_JAVA_OPTS=-Xmx2g.");
        }
    }

    private static int fail(Terminal terminal, String message) {
        terminal.info("error: " + message);
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"kubessa " + Bundled.version()};
        }
    }
}
