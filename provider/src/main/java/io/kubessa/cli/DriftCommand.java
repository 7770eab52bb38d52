package io.kubessa.cli;

import static java.util.Objects.requireNonNull;

import io.kubessa.common.UserError;
import io.kubessa.release.ReleaseDrift;
import io.kubessa.report.Condition;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.Report;
import io.kubessa.resource.DriftCheck;
import io.kubessa.run.ProviderContext;
import io.kubessa.state.StackResource;
import io.kubessa.support.Tasks;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "drift",
        description = "Compares a stack's saved state with the cluster. Runs no program, and writes nothing.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:No drift.", "1:The check failed.", "2:The command line is wrong.", "3:There is drift."})
final class DriftCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Map<String, Report.Problem> problems = new ConcurrentSkipListMap<>();

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ReportFiles files = new ReportFiles();

    @Mixin
    private ProjectOption project = new ProjectOption();

    @Option(
            names = {"-s", "--stack"},
            paramLabel = "NAME",
            description = "Default: the selected stack.")
    private String stackName = "";

    DriftCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        files.prepare(requireNonNull(spec));
        Report report = check(Instant.now().truncatedTo(ChronoUnit.SECONDS));
        files.write(report, terminal);
        if (report.status() == Report.Status.FAILED) {
            return ExitCode.SOFTWARE;
        }
        return Condition.DRIFT.holdsFor(report) ? ReportFiles.CONDITION_HOLDS : ExitCode.OK;
    }

    private Report check(Instant start) {
        SavedStack stack;
        try {
            stack = new SavedStack(project.file().resolveSibling(""), stackName, terminal);
        } catch (UserError e) {
            return Report.failed(Report.Source.DRIFT, stackName, start, e);
        }
        List<List<ObjectReport>> found = Tasks.join(Tasks.all(stack.resources().stream()
                .filter(resource -> resource.isManaged() && (resource.isAnObject() || resource.isARelease()))
                .map(resource -> CompletableFuture.supplyAsync(() -> check(resource, stack), terminal.workers))));
        return new Report(
                Report.Source.DRIFT,
                stack.name(),
                start,
                List.copyOf(problems.values()),
                found.stream().flatMap(List::stream).toList(),
                List.of());
    }

    private List<ObjectReport> check(StackResource resource, SavedStack stack) {
        try {
            ProviderContext context = stack.providerOf(resource);
            if (context.rendersOnly()) {
                return List.of();
            }
            return resource.isARelease()
                    ? new ReleaseDrift(context, terminal).of(resource)
                    : List.of(new DriftCheck(context, terminal).of(resource));
        } catch (UserError e) {
            // A cluster that is out of reach says the same for every object.
            problems.putIfAbsent(
                    stack.masked(e),
                    new Report.Problem(Report.Status.FAILED, resource.urn().text(), stack.masked(e)));
            return List.of();
        }
    }
}
