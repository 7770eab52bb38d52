package io.kubessa.report;

import io.kubessa.kinds.TypeToken;
import io.kubessa.support.Messages;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** Works out whether a preview has told the whole story. */
public final class PreviewProblems {
    private static final String SEE_OUTPUT = "Its message may hold secrets, so it is only in Pulumi's own output.";

    private PreviewProblems() {}

    /** {@code ranOnKubessa} says whether any of the run's providers was Kubessa. */
    public static List<Report.Problem> of(EngineEvents events, int exitCode, boolean ranOnKubessa, boolean targeted) {
        var problems = new LinkedHashSet<Report.Problem>();
        for (EngineEvents.Diagnostic said : events.diagnostics()) {
            boolean aboutAResource =
                    !said.urn().text().isEmpty() && !said.urn().type().equals("pulumi:pulumi:Stack");
            if (said.isError() && exitCode != 0 && aboutAResource) {
                problems.add(new Report.Problem(
                        Report.Status.FAILED,
                        said.urn().text(),
                        ranOnKubessa && !said.message().isEmpty() ? said.message() : "It failed. " + SEE_OUTPUT));
            } else if (ranOnKubessa
                    && Stream.of(Messages.NOT_KNOWN_YET, Messages.CANNOT_BE_PREVIEWED)
                            .anyMatch(said.message()::contains)) {
                problems.add(
                        new Report.Problem(Report.Status.PARTIAL, said.urn().text(), said.message()));
            }
        }
        if (exitCode != 0 && problems.stream().noneMatch(problem -> problem.status() == Report.Status.FAILED)) {
            problems.add(Report.Problem.failure(
                    "The program or the CLI failed, with exit code " + exitCode + ". " + SEE_OUTPUT));
        }
        if (targeted) {
            problems.add(new Report.Problem(
                    Report.Status.PARTIAL,
                    "",
                    "Resources that --target or --exclude leaves out were not looked at, and count as unchanged."));
        }
        if (!ranOnKubessa
                && events.steps().stream()
                        .map(step -> step.urn().type())
                        .anyMatch(type -> TypeToken.isOfAnObject(type) || TypeToken.isRelease(type))) {
            problems.add(
                    new Report.Problem(
                            Report.Status.PARTIAL,
                            "",
                            "Kubessa reached no cluster in this preview, so these are only Pulumi's steps. If the project does not use Kubessa yet, run `kubessa enable`."));
        }
        return problems.stream()
                .sorted(Comparator.comparing(Report.Problem::status).reversed())
                .toList();
    }
}
