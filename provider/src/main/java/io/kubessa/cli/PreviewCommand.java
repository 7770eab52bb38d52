package io.kubessa.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.report.Condition;
import io.kubessa.report.PreviewJoin;
import io.kubessa.report.PreviewProblems;
import io.kubessa.report.Report;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "preview",
        description = "Runs \"pulumi preview\", and reports what happens to each object.",
        showEndOfOptionsDelimiterInUsageHelp = true,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done.",
            "1:The preview failed.",
            "2:The command line is wrong.",
            "3:A condition of --fail-on holds."
        })
final class PreviewCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ReportFiles files = new ReportFiles();

    @Option(
            names = "--fail-on",
            paramLabel = "CONDITION",
            split = ",",
            description = "Exit with 3 if one of these holds: ${COMPLETION-CANDIDATES}.")
    private List<Condition> failOn = new ArrayList<>();

    @Option(
            names = "--manifests",
            paramLabel = "DIR",
            description = "Write each object as it would be sent, with secrets masked.")
    private String manifests = "";

    @Parameters(
            paramLabel = "ARGUMENT",
            description = "After \"--\": what to pass to \"pulumi preview\", such as --stack prod.")
    private List<String> passedOn = new ArrayList<>();

    PreviewCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        CommandSpec command = requireNonNull(spec);
        PulumiArguments arguments = PulumiArguments.of(passedOn);
        if (arguments.has("--event-log")) {
            throw new ParameterException(
                    command.commandLine(),
                    "The report is made from Pulumi's event log, so --event-log cannot be passed on.");
        }
        files.prepare(command);
        files.warmUp(terminal);
        Optional<ManifestFolder> folder = Optional.of(manifests)
                .filter(name -> !name.isEmpty())
                .map(name -> new ManifestFolder(YamlFile.path(name)));
        Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        PulumiPreview preview;
        try {
            folder.ifPresent(ManifestFolder::clear);
            preview = PulumiPreview.run(arguments.all(), folder.isPresent(), terminal);
        } catch (UserError e) {
            files.write(Report.failed(Report.Source.PREVIEW, "", start, e), terminal);
            return ExitCode.SOFTWARE;
        }

        Report report = report(preview, arguments, start);
        files.write(report, terminal);
        folder.ifPresent(place -> place.write(preview.plans().orElse(List.of())));
        if (preview.exitCode() != 0) {
            boolean neverStarted = preview.events().stack().isEmpty();
            return neverStarted && preview.exitCode() == ExitCode.USAGE ? ExitCode.USAGE : ExitCode.SOFTWARE;
        }
        String holding = failOn.stream()
                .distinct()
                .filter(condition -> condition.holdsFor(report))
                .map(Condition::toString)
                .collect(joining(", "));
        if (!holding.isEmpty()) {
            terminal.info("error: --fail-on holds for: " + holding);
        }
        return holding.isEmpty() ? ExitCode.OK : ReportFiles.CONDITION_HOLDS;
    }

    private Report report(PulumiPreview preview, PulumiArguments arguments, Instant start) {
        boolean ranOnKubessa = preview.plans().isPresent();
        var deletes = new PreviewedDeletes(
                () -> new SavedStack(
                        ProjectOption.fileFrom(arguments.folder()).resolveSibling(""), arguments.stack(), terminal),
                ranOnKubessa,
                terminal);
        var join = new PreviewJoin(preview.events(), preview.plans().orElse(List.of()), deletes, terminal.workers);
        boolean targeted = arguments.has("-t.*|--target|--exclude|--target-replace");
        return new Report(
                Report.Source.PREVIEW,
                preview.events().stack(),
                start,
                PreviewProblems.of(preview.events(), preview.exitCode(), ranOnKubessa, targeted),
                join.objects(),
                join.otherResources());
    }
}
