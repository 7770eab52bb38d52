package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The phrases that a report has in every format. */
final class ReportWords {
    /** Characters that steer a terminal, or that reorder or hide the text around them. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\p{Cs}&&[^\\n\\t]]");

    /** A number in the summary. {@code key} is an action's code, or a reason's. */
    record Count(String key, long number, String label) {
        @Override
        public String toString() {
            return number + " " + label;
        }
    }

    private ReportWords() {}

    static String visible(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
    }

    static String oneLine(String text) {
        return visible(text).replace("\n", "\\n");
    }

    static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    static String title(Report report) {
        return report.source() == Report.Source.PREVIEW ? "Preview" : "Drift";
    }

    /** Empty for a complete report. */
    static Optional<String> caveat(Report report) {
        boolean preview = report.source() == Report.Source.PREVIEW;
        return switch (report.status()) {
            case COMPLETE -> Optional.empty();
            case PARTIAL -> Optional.of("This report is partial. A run may do more or less than it shows.");
            case FAILED ->
                Optional.of(
                        preview
                                ? "The preview failed, so this report is incomplete. Pulumi plans no deletes after a failure."
                                : "The check failed, so this report is incomplete. There may be more drift.");
        };
    }

    static String problem(Report.Problem problem) {
        return (problem.urn().isEmpty() ? "" : new Urn(problem.urn()).name() + ": ") + problem.message();
    }

    static List<Count> counts(Report report) {
        Stream<Count> actions = Stream.of(Action.values())
                .map(action -> new Count(Codes.of(action), report.count(action), label(action, report)));
        Stream<Count> flags = Stream.of(
                new Count("restart", report.count(Reason.Code.RESTART), "restarting pods"),
                new Count("unchecked", report.count(Reason.Code.UNCHECKED), "not checked"));
        return Stream.concat(actions, flags).filter(count -> count.number() > 0).toList();
    }

    /** "" if there is something to tell. */
    static String allClear(Report report) {
        Condition condition = report.source() == Report.Source.PREVIEW ? Condition.CHANGE : Condition.DRIFT;
        if (report.status() != Report.Status.COMPLETE || condition.holdsFor(report)) {
            return "";
        }
        return condition == Condition.CHANGE ? "No changes." : "No drift.";
    }

    /** Nothing is about to happen in a report of drift. */
    static String label(Action action, Report report) {
        if (report.source() == Report.Source.DRIFT && action != Action.UNCHANGED) {
            return action == Action.LEFT ? "to be left" : "to be " + action.label();
        }
        return action.label();
    }

    static String label(Outline.Entry entry, Report report) {
        String label = entry.action().map(action -> label(action, report)).orElse("changed");
        return Character.toUpperCase(label.charAt(0)) + label.substring(1);
    }

    /** Where a change comes from and whether it is made; "" if the program simply asks for it. */
    static String cause(FieldChange change) {
        String writers = change.writers().stream()
                .map(writer -> writer.manager() + (writer.time().isEmpty() ? "" : " at " + writer.time()))
                .collect(joining(", "));
        String origin = switch (change.cause()) {
            case PROGRAM -> writers.isEmpty() ? "" : "last set by " + writers;
            case DEFAULT -> "no longer declared, so the server's default";
            case SERVER -> "by the server";
            case REPAIR -> "in the way of the declared fields" + (writers.isEmpty() ? "" : "; set by " + writers);
            case DRIFT ->
                !writers.isEmpty()
                        ? "changed by " + writers
                        : change.before().isPresent() ? "changed outside Pulumi" : "removed outside Pulumi";
            case ADDED -> "added by " + writers + "; the program does not declare it";
        };
        if (change.applied() || change.cause() == FieldChange.Cause.ADDED) {
            return origin;
        }
        return origin + (origin.isEmpty() ? "" : "; ") + "stays as it is";
    }

    /** An added field has only a live value, and no run removes it. */
    static String values(FieldChange change, UnaryOperator<String> quote, String arrow) {
        String before = quote.apply(inline(change.before()));
        return change.cause() == FieldChange.Cause.ADDED
                ? before
                : before + arrow + quote.apply(inline(change.after()));
    }

    /** The first few, and how many more there are. */
    static String some(List<String> items, int most, UnaryOperator<String> quote) {
        return items.stream().limit(most).map(quote).collect(joining(", "))
                + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
    }

    static String inline(Json value) {
        return value.isPresent()
                ? JsonText.print(value).replaceAll("\"(\\[(?:secret|unknown|hidden)])\"", "$1")
                : "(none)";
    }
}
