package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The first lines of a unified diff of two texts. */
final class LineDiff {
    private static final int MOST_SHOWN = 60;
    private static final int CONTEXT = 2;

    /** A diff's cost grows with the square of the lines that differ, and few of them are shown. */
    private static final int MOST_COMPARED = 1000;

    private static final Pattern HUNK_START = Pattern.compile("(?<=[-+])\\d+(?=,)");

    private LineDiff() {}

    static String between(String before, String after) {
        String[] old = before.split("\n", -1);
        String[] now = after.split("\n", -1);
        int skipped = Math.max(0, Arrays.mismatch(old, now) - CONTEXT);
        int sameAtTheEnd = 0;
        while (sameAtTheEnd < Math.min(old.length, now.length) - skipped
                && old[old.length - 1 - sameAtTheEnd].equals(now[now.length - 1 - sameAtTheEnd])) {
            sameAtTheEnd++;
        }
        int dropped = Math.max(0, sameAtTheEnd - 2 * CONTEXT);
        boolean whole = Math.max(old.length, now.length) - dropped - skipped <= MOST_COMPARED;
        List<String> oldPart =
                Arrays.asList(old).subList(skipped, Math.min(old.length - dropped, skipped + MOST_COMPARED));
        List<String> newPart =
                Arrays.asList(now).subList(skipped, Math.min(now.length - dropped, skipped + MOST_COMPARED));
        List<String> diff =
                UnifiedDiffUtils.generateUnifiedDiff("", "", oldPart, DiffUtils.diff(oldPart, newPart), CONTEXT);
        int unshown = diff.size() - 2 - MOST_SHOWN;
        String more = whole
                ? unshown > 0 ? "\n    and " + unshown + " more lines" : ""
                : "\n    and more, in a text of " + now.length + " lines";
        return diff.stream()
                        .skip(2)
                        .limit(MOST_SHOWN)
                        .map(line -> "    " + (line.startsWith("@@") ? renumbered(line, skipped) : line))
                        .collect(joining("\n"))
                + more;
    }

    private static String renumbered(String hunkHeader, int offset) {
        return HUNK_START
                .matcher(hunkHeader)
                .replaceAll(number -> String.valueOf(Integer.parseInt(number.group()) + offset));
    }
}
