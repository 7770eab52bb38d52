package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The summary for a terminal. Risks and drift are listed whole, and the rest as far as it stays short. */
public final class TextReport {
    private static final int MOST_ENTRIES = 30;
    private static final int MOST_LINES = 12;
    private static final int MOST_ITEMS = 5;
    private static final int WIDEST = 400;

    private TextReport() {}

    public static String of(Report report) {
        var lines = new ArrayList<String>();
        lines.add(ReportWords.title(report) + (report.stack().isEmpty() ? "" : " of " + report.stack()));
        ReportWords.caveat(report).ifPresent(lines::add);
        report.problems()
                .forEach(problem -> ReportWords.problem(problem).lines().forEach(line -> lines.add("  " + line)));
        for (Outline.Section section : Outline.of(report)) {
            boolean whole = section.topic().compareTo(Outline.Topic.DRIFT) <= 0;
            lines.add("");
            lines.add(section.topic().title);
            section.entries().stream()
                    .limit(whole ? Long.MAX_VALUE : MOST_ENTRIES)
                    .forEach(entry -> lines.addAll(linesOf(entry, report, whole)));
            if (!whole && section.entries().size() > MOST_ENTRIES) {
                lines.add("  and " + (section.entries().size() - MOST_ENTRIES) + " more, which --html and --json list");
            }
        }
        String counts =
                ReportWords.counts(report).stream().map(Object::toString).collect(joining(", "));
        lines.add("");
        lines.add((ReportWords.allClear(report) + " " + counts).strip());
        return lines.stream().map(line -> ReportWords.oneLine(line) + "\n").collect(joining());
    }

    private static List<String> linesOf(Outline.Entry entry, Report report, boolean whole) {
        var body = new ArrayList<String>();
        Stream.concat(entry.reasons().stream(), SchemaChanges.summary(entry.changes()).stream())
                .flatMap(reason -> (reason.message() + " " + ReportWords.some(reason.items(), MOST_ITEMS, item -> item))
                        .strip()
                        .lines())
                .forEach(body::add);
        entry.changes().stream()
                .filter(change -> !SchemaChanges.concerns(change))
                .forEach(change -> body.addAll(linesOf(change)));
        List<String> members =
                entry.members().stream().map(Outline.Member::name).toList();
        String subject = members.isEmpty()
                ? entry.title()
                : members.size() + " objects: " + ReportWords.some(members, whole ? members.size() : 3, name -> name);

        var lines = new ArrayList<>(List.of("  " + ReportWords.label(entry, report) + " " + subject));
        body.stream().limit(whole ? Long.MAX_VALUE : MOST_LINES).forEach(line -> lines.add("      " + line));
        if (!whole && body.size() > MOST_LINES) {
            lines.add("      and " + ReportWords.count(body.size() - MOST_LINES, "more line", "more lines"));
        }
        return lines;
    }

    private static List<String> linesOf(FieldChange change) {
        String cause = ReportWords.cause(change).isEmpty() ? "" : " (" + ReportWords.cause(change) + ")";
        if (ValueDiff.fitsALine(change)) {
            return List.of(change.path() + ": " + ReportWords.values(change, value -> value, " => ") + cause);
        }
        Stream<String> diff = ValueDiff.unified(change).stream()
                .map(line -> "  " + (line.length() > WIDEST ? line.substring(0, WIDEST) + "…" : line));
        return Stream.concat(Stream.of(change.path() + ":" + cause), diff).toList();
    }
}
