package io.kubessa.common;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner from a string. The stock reader needs quadratic time for a long scalar, and makes the
 * scanner refuse tabs between tokens, which kubectl takes as spaces. The scanner cannot be extended, so where it
 * is stricter than kubectl, it is shown spaces in place of what it would refuse.
 */
final class YamlInput extends StreamReader {
    private static final int[] NO_SNIPPET = {};
    private static final Pattern HEADER_WITH_COMMENT = Pattern.compile("[|>][-+1-9]{0,2}(#.*+)");

    private final String text;

    /** What the scanner decides by. It copies values from {@link #text}, so tabs inside them are kept. */
    private final String shape;

    private int index;
    private int line;
    private int lineStart;

    /** A stretch of the current line that is shown as spaces, because of what the scanner is reading. */
    private int blankFrom;

    private int blankTo;

    private final Set<Integer> afterHiddenTab = new HashSet<>();

    YamlInput(String text) {
        super("");
        this.text = text;
        this.shape = text.indexOf('\t') < 0 ? text : withTabsAsSpaces(text);
    }

    /** Leaves the tabs that indent a line, which are an error, and those that a backslash escapes. */
    private static String withTabsAsSpaces(String text) {
        char[] chars = text.toCharArray();
        for (int start = text.indexOf('\t'); start >= 0; ) {
            int end = start;
            while (end < chars.length && isBlank(chars[end])) {
                end++;
            }
            int before = start - 1;
            while (before >= 0 && chars[before] == ' ') {
                before--;
            }
            boolean indents = (before < 0 || isBreak(chars[before])) && end < chars.length && !isBreak(chars[end]);
            if (!indents) {
                Arrays.fill(chars, start > 0 && chars[start - 1] == '\\' ? start + 1 : start, end, ' ');
            }
            start = text.indexOf('\t', end);
        }
        return new String(chars);
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t';
    }

    private static boolean isBreak(char c) {
        return c == '\n' || c == '\r';
    }

    @Override
    public Mark getMark() {
        return new Mark("", index, line, getColumn(), NO_SNIPPET, 0);
    }

    @Override
    public void forward() {
        // The scanner steps over these one by one only in the header of a block scalar.
        if (peek() == '|' || peek() == '>') {
            hideCommentInHeader();
        }
        forward(1);
    }

    /** kubectl needs no space before it, as in {@code |-#note}. */
    private void hideCommentInHeader() {
        Matcher header = HEADER_WITH_COMMENT.matcher(text).region(index, text.length());
        if (header.lookingAt()) {
            blankFrom = header.start(1);
            blankTo = header.end(1);
        }
    }

    /** Behind its indentation, a further line of a plain scalar may start with tabs. */
    private void hideTabsInContinuation() {
        int end = index;
        boolean hasTab = false;
        while (end < text.length() && isBlank(text.charAt(end))) {
            hasTab |= text.charAt(end++) == '\t';
        }
        // A list's dash starts no node, so it would get past the check that follows.
        if (hasTab && text.charAt(index) == ' ' && !text.startsWith("- ", end) && !text.startsWith("-\n", end)) {
            blankFrom = index;
            blankTo = end;
            afterHiddenTab.add(end);
        }
    }

    /** If a node starts at such a mark, its line continued no scalar after all, and is indented by a tab. */
    boolean followsHiddenTab(Mark mark) {
        return !afterHiddenTab.isEmpty() && afterHiddenTab.contains(mark.getIndex());
    }

    @Override
    public void forward(int length) {
        for (int end = Math.min(index + length, text.length()); index < end; ) {
            char c = text.charAt(index++);
            if (c == '\n' || (c == '\r' && peek() != '\n') || c == '\u0085' || c == '\u2028' || c == '\u2029') {
                line++;
                lineStart = index;
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        int at = index + ahead;
        if (at < blankTo && at >= blankFrom) {
            return ' ';
        }
        return at < shape.length() ? shape.charAt(at) : 0;
    }

    @Override
    public String prefix(int length) {
        // In a scalar that is not a block, the scanner looks for a document marker at the start of each line.
        if (index == lineStart && length == "---".length()) {
            hideTabsInContinuation();
        }
        return ahead(length);
    }

    private String ahead(int length) {
        return text.substring(index, Math.min(index + length, text.length()));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = ahead(length);
        index += prefix.length();
        return prefix;
    }

    @Override
    public int getColumn() {
        return index - lineStart;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }
}
