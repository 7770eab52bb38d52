package io.kubessa.common;

import java.util.Arrays;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner from a string. The stock reader needs quadratic time for a long scalar, and makes the
 * scanner refuse tabs between tokens, which kubectl takes as spaces.
 */
final class YamlInput extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;

    /** What the scanner decides by. It copies values from {@link #text}, so tabs inside them are kept. */
    private final String shape;

    private int index;
    private int line;
    private int lineStart;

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
        forward(1);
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
        return index + ahead < shape.length() ? shape.charAt(index + ahead) : 0;
    }

    @Override
    public String prefix(int length) {
        return text.substring(index, Math.min(index + length, text.length()));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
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
