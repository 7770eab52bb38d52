package io.kubessa.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.kubessa.report.MarkdownEntry.Detail;
import io.kubessa.report.Outline.Topic;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The report as one comment on a pull request. Where it would be too long, the least risky goes first. */
public final class MarkdownReport {
    /** GitHub's limit. It counts characters, and we count bytes, which are never fewer. */
    private static final int LIMIT = 65_536;

    /** For the sections' headings, for saying what was cut, and 200 for a line by which CI finds its comment again. */
    private static final int RESERVE = 1200;

    private static final int MOST_PROBLEMS = 5;

    private record Stage(Detail detail, List<Topic> topics) {}

    /** The order in which the room is given out. */
    private static final List<Stage> STAGES = List.of(
            new Stage(Detail.LINE, List.of(Topic.RISKS)),
            new Stage(Detail.WHOLE, List.of(Topic.RISKS)),
            new Stage(Detail.LINE, List.of(Topic.DRIFT, Topic.WARNINGS)),
            new Stage(Detail.OPEN, List.of(Topic.DRIFT)),
            new Stage(Detail.LINE, List.of(Topic.UNCHECKED, Topic.CHANGES, Topic.OTHERS)),
            new Stage(Detail.OPEN, List.of(Topic.CHANGES)),
            new Stage(Detail.WHOLE, List.of(Topic.DRIFT, Topic.WARNINGS, Topic.UNCHECKED, Topic.CHANGES)));

    private static final class Slot {
        final MarkdownEntry entry;
        Optional<Detail> detail = Optional.empty();
        String text = "";

        Slot(MarkdownEntry entry) {
            this.entry = entry;
        }

        boolean has(Detail wanted) {
            return detail.filter(shown -> shown.compareTo(wanted) >= 0 || shown.compareTo(entry.fullDetail()) >= 0)
                    .isPresent();
        }
    }

    private final Map<Topic, List<Slot>> slots = new EnumMap<>(Topic.class);
    private final String header;
    private int room;

    private MarkdownReport(Report report) {
        header = header(report);
        room = LIMIT - RESERVE - bytes(header);
        Outline.of(report)
                .forEach(section -> slots.put(
                        section.topic(),
                        section.entries().stream()
                                .map(entry -> new Slot(new MarkdownEntry(entry, report)))
                                .toList()));
    }

    public static String of(Report report) {
        var markdown = new MarkdownReport(report);
        markdown.giveOutRoom();
        return markdown.text();
    }

    /** Details that do not fit are passed over. Once a line does not fit, nothing less risky gets in. */
    private void giveOutRoom() {
        for (Stage stage : STAGES) {
            for (Topic topic : stage.topics()) {
                for (Slot slot : slots.getOrDefault(topic, List.of())) {
                    if (!slot.has(stage.detail()) && !grow(slot, stage.detail()) && stage.detail() == Detail.LINE) {
                        return;
                    }
                }
            }
        }
    }

    private boolean grow(Slot slot, Detail detail) {
        String text = slot.entry.text(detail);
        int more = bytes(text) - bytes(slot.text);
        if (more > room) {
            return false;
        }
        room -= more;
        slot.text = text;
        slot.detail = Optional.of(detail);
        return true;
    }

    private String text() {
        var body = new StringBuilder();
        var cuts = new ArrayList<String>();
        slots.forEach((topic, entries) -> {
            long leftOut =
                    entries.stream().filter(slot -> slot.detail.isEmpty()).count();
            long shortened =
                    entries.stream().filter(slot -> !slot.has(Detail.WHOLE)).count() - leftOut;
            if (leftOut < entries.size()) {
                body.append("\n### ").append(topic.title).append("\n\n");
                entries.forEach(slot -> body.append(slot.text));
            }
            if (leftOut > 0) {
                cuts.add(leftOut + " of " + ReportWords.count(entries.size(), "entry", "entries") + " under "
                        + topic.title);
            }
            if (shortened > 0) {
                cuts.add("details of " + ReportWords.count(shortened, "entry", "entries") + " under " + topic.title);
            }
        });
        String cut = cuts.isEmpty()
                ? ""
                : "\n> [!NOTE]\n> Left out to fit a comment: " + String.join("; ", cuts)
                        + ". The HTML and JSON reports have everything.\n";
        return header + cut + body;
    }

    private static String header(Report report) {
        var text = new StringBuilder("## " + ReportWords.title(report));
        text.append(report.stack().isEmpty() ? "" : " of " + Markdown.code(MarkdownEntry.shortened(report.stack())))
                .append("\n\n");
        ReportWords.caveat(report).ifPresent(caveat -> {
            text.append("> [!CAUTION]\n> **").append(caveat).append("**\n");
            report.problems().stream()
                    .limit(MOST_PROBLEMS)
                    .forEach(problem -> text.append("> - ")
                            .append(Markdown.prose(MarkdownEntry.shortened(ReportWords.problem(problem))))
                            .append('\n'));
            text.append(
                    report.problems().size() > MOST_PROBLEMS
                            ? "> - and " + (report.problems().size() - MOST_PROBLEMS) + " more\n\n"
                            : "\n");
        });
        String counts = ReportWords.counts(report).stream()
                .map(count -> count.key().matches("refused|deleted|replaced") ? "**" + count + "**" : count.toString())
                .collect(joining(" · "));
        return text.append((ReportWords.allClear(report) + " " + counts).strip())
                .append('\n')
                .toString();
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
