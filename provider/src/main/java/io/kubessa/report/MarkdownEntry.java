package io.kubessa.report;

import io.kubessa.common.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One entry of the Markdown report, in as much detail as there is room for. */
final class MarkdownEntry {
    private static final int MOST_ITEMS = 8;
    private static final int LONGEST_MESSAGE = 600;
    private static final int MOST_OPEN_CHANGES = 12;
    private static final int LONGEST_OPEN_DIFF = 1500;

    enum Detail {
        /** The object and its reasons. */
        LINE,
        /** With the changes that are short enough to stand open. */
        OPEN,
        /** With everything else, folded. */
        WHOLE
    }

    private final Outline.Entry entry;
    private final String head;
    private final List<Reason> reasons;
    private final List<FieldChange> open = new ArrayList<>();
    private final List<FieldChange> folded = new ArrayList<>();

    MarkdownEntry(Outline.Entry entry, Report report) {
        this.entry = entry;
        reasons = Stream.concat(entry.reasons().stream(), SchemaChanges.summary(entry.changes()).stream())
                .toList();
        for (FieldChange change : entry.changes()) {
            boolean standsOpen = !SchemaChanges.concerns(change)
                    && open.size() < MOST_OPEN_CHANGES
                    && String.join("", linesOf(change)).length() <= LONGEST_OPEN_DIFF;
            (standsOpen ? open : folded).add(change);
        }
        List<String> names = entry.members().stream().map(Outline.Member::name).toList();
        String subject = names.isEmpty()
                ? Markdown.code(entry.title())
                : namesAll() ? ReportWords.some(names, MOST_ITEMS, Markdown::code) : names.size() + " objects";
        head = "- **" + ReportWords.label(entry, report) + "** " + subject;
    }

    /** The least detail that leaves nothing out. */
    Detail fullDetail() {
        boolean folds = !folded.isEmpty()
                || entry.manifest().isPresent()
                || foldsMembers()
                || reasons.stream().anyMatch(MarkdownEntry::isLong);
        return folds ? Detail.WHOLE : open.isEmpty() ? Detail.LINE : Detail.OPEN;
    }

    String text(Detail detail) {
        var body = new ArrayList<String>();
        reasons.forEach(reason -> body.add("- " + brief(reason)));
        if (detail != Detail.LINE) {
            open.forEach(change -> body.addAll(linesOf(change)));
        }
        int unshown = (detail == Detail.LINE ? open.size() : 0) + (detail == Detail.WHOLE ? 0 : folded.size());
        if (unshown > 0) {
            body.add("- " + ReportWords.count(unshown, "change", "changes") + " not shown");
        }
        var lines = new ArrayList<>(
                List.of(body.size() == 1 ? head + ": " + body.remove(0).substring(2) : head));
        lines.addAll(Markdown.indented(body));
        if (detail == Detail.WHOLE) {
            lines.addAll(Markdown.indented(folds()));
        }
        return String.join("\n", lines) + "\n";
    }

    private List<String> folds() {
        var lines = new ArrayList<String>();
        reasons.stream()
                .filter(MarkdownEntry::isLong)
                .forEach(reason -> lines.addAll(Markdown.folded(
                        "In full",
                        Markdown.block(
                                "text",
                                Stream.concat(reason.message().lines(), reason.items().stream())
                                        .toList()))));
        if (foldsMembers()) {
            List<String> members = entry.members().stream()
                    .map(member ->
                            member.name() + (member.items().isEmpty() ? "" : ": " + String.join(", ", member.items())))
                    .toList();
            lines.addAll(Markdown.folded("The objects", Markdown.block("text", members)));
        }
        if (!folded.isEmpty()) {
            lines.addAll(Markdown.folded(
                    ReportWords.count(folded.size(), "change", "changes"),
                    folded.stream().flatMap(change -> linesOf(change).stream()).toList()));
        }
        if (entry.manifest().isPresent()) {
            lines.addAll(Markdown.folded(
                    "Manifest",
                    Markdown.block(
                            "yaml", YamlText.print(entry.manifest()).lines().toList())));
        }
        return lines;
    }

    private boolean namesAll() {
        return entry.members().size() <= MOST_ITEMS && entry.changes().isEmpty();
    }

    private boolean foldsMembers() {
        return !entry.members().isEmpty()
                && (!namesAll()
                        || entry.members().stream()
                                .anyMatch(member -> !member.items().isEmpty()));
    }

    private static boolean isLong(Reason reason) {
        return reason.items().size() > MOST_ITEMS
                || Stream.concat(Stream.of(reason.message()), reason.items().stream())
                        .anyMatch(text -> text.length() > LONGEST_MESSAGE);
    }

    private static String brief(Reason reason) {
        return (Markdown.prose(shortened(reason.message())) + " "
                        + ReportWords.some(reason.items(), MOST_ITEMS, item -> Markdown.code(shortened(item))))
                .strip();
    }

    static String shortened(String text) {
        return text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "…" : text;
    }

    private static List<String> linesOf(FieldChange change) {
        String head = "- " + Markdown.code(change.path());
        String cause =
                ReportWords.cause(change).isEmpty() ? "" : " (" + Markdown.prose(ReportWords.cause(change)) + ")";
        return ValueDiff.fitsALine(change)
                ? List.of(head + ": " + ReportWords.values(change, Markdown::code, " → ") + cause)
                : Stream.concat(
                                Stream.of(head + cause),
                                Markdown.indented(Markdown.block("diff", ValueDiff.unified(change))).stream())
                        .toList();
    }
}
