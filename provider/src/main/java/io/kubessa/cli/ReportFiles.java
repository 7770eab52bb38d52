package io.kubessa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.report.HtmlReport;
import io.kubessa.report.JsonReport;
import io.kubessa.report.MarkdownReport;
import io.kubessa.report.Report;
import io.kubessa.report.TextReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that say where a report goes. */
final class ReportFiles {
    static final int CONDITION_HOLDS = 3;

    private static final String STANDARD_OUTPUT = "-";

    @Option(names = "--markdown", paramLabel = "FILE", description = "Write a report that fits a GitHub comment.")
    private String markdown = "";

    @Option(names = "--json", paramLabel = "FILE", description = "Write a report for programs.")
    private String json = "";

    @Option(names = "--html", paramLabel = "FILE", description = "Write a report as one page for a browser.")
    private String html = "";

    /** Finds a wrong place before the long part, and leaves no earlier run's report to be taken for this one's. */
    void prepare(CommandSpec command) {
        List<String> names =
                Stream.of(markdown, json, html).filter(name -> !name.isEmpty()).toList();
        if (names.stream()
                        .map(name -> YamlFile.path(name).toAbsolutePath().normalize())
                        .distinct()
                        .count()
                < names.size()) {
            throw new ParameterException(
                    command.commandLine(), "Two reports would go to the same place. Give each a file of its own.");
        }
        names.stream().filter(name -> !name.equals(STANDARD_OUTPUT)).forEach(name -> write(name, ""));
    }

    /** A report that goes to the standard output sends the summary to the standard error. */
    void write(Report report, Terminal terminal) {
        Map<Function<Report, String>, String> formats = formats();
        formats.forEach((format, name) -> {
            if (name.equals(STANDARD_OUTPUT)) {
                terminal.out.print(format.apply(report));
            } else if (!name.isEmpty()) {
                write(name, format.apply(report));
            }
        });
        PrintWriter summary = formats.containsValue(STANDARD_OUTPUT) ? terminal.err : terminal.out;
        summary.print(TextReport.of(report));
        summary.flush();
    }

    /** Loads the writers while the command waits for Pulumi. */
    void warmUp(Terminal terminal) {
        var empty = new Report(Report.Source.PREVIEW, "", Instant.EPOCH, List.of(), List.of(), List.of());
        terminal.workers.execute(() -> formats().entrySet().stream()
                .filter(format -> !format.getValue().isEmpty())
                .forEach(format -> {
                    String unused = format.getKey().apply(empty);
                }));
    }

    private Map<Function<Report, String>, String> formats() {
        return Map.of(MarkdownReport::of, markdown, JsonReport::of, json, HtmlReport::of, html);
    }

    private static void write(String name, String text) {
        Path file = YamlFile.path(name).toAbsolutePath();
        try {
            if (!Files.isDirectory(file.resolveSibling(""))) {
                Files.createDirectories(file.resolveSibling(""));
            }
            Files.write(file, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UserError(
                    "Cannot write the report to " + name + " (" + e + "). Name a file that this user may write.");
        }
    }
}
