package io.kubessa.report;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts any text into GitHub's Markdown so that it stays text: no markup, no link and no mention. */
final class Markdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");
    /** A colon may start an emoji or a link, bar those of a time. The last branches would start a list or a heading. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*_\\[\\]<>&|~$]|:(?=\\S)(?!\\d\\d[:Z])|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)]");

    private Markdown() {}

    /** GitHub finds mentions and issue numbers after it has undone escapes, so a word joiner breaks those up. */
    static String prose(String text) {
        String flat = ReportWords.visible(text).strip().replaceAll("\\s*\\n\\s*", " ");
        return MARKUP.matcher(flat).replaceAll("\\\\$0").replace("@", "@\u2060").replace("#", "\\#\u2060");
    }

    static String code(String text) {
        String line = ReportWords.oneLine(text);
        String fence = fence(line, 1);
        String padding = line.isEmpty() || line.matches("[` ].*|.*[` ]") ? " " : "";
        return fence + padding + line + padding + fence;
    }

    static List<String> block(String language, List<String> lines) {
        String fence = fence(String.join("\n", lines), 3);
        return Stream.of(Stream.of(fence + language), lines.stream().map(ReportWords::oneLine), Stream.of(fence))
                .flatMap(part -> part)
                .toList();
    }

    /** The summary is our own text. */
    static List<String> folded(String summary, List<String> lines) {
        return Stream.of(
                        List.of("<details><summary>" + summary + "</summary>", ""),
                        lines,
                        List.of("", "</details>", ""))
                .flatMap(List::stream)
                .toList();
    }

    static List<String> indented(List<String> lines) {
        return lines.stream().map(line -> line.isEmpty() ? line : "  " + line).toList();
    }

    private static String fence(String text, int shortest) {
        int longest = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        return "`".repeat(Math.max(shortest, longest + 1));
    }
}
