package io.kubessa.await;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of a JSONPath from left to right. */
final class JsonPathTokens {
    /** The text is no path. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static final String BLANK = "[ \\t\\r\\n]*+";
    private static final String QUOTED = "\"(?:[^\"\\\\\\x00-\\x1f]|\\\\.)*+\"|'(?:[^'\\\\\\x00-\\x1f]|\\\\.)*+'";
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|.)");

    private final String text;
    private int position;

    JsonPathTokens(String text) {
        this.text = text;
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new Malformed();
        }
    }

    /** Takes what matches at once. */
    Optional<String> adjacent(String regex) {
        Matcher match = Pattern.compile(regex).matcher(text).region(position, text.length());
        if (!match.lookingAt()) {
            return Optional.empty();
        }
        position = match.end();
        return Optional.of(match.group());
    }

    /** Takes what matches after any blanks. */
    Optional<String> next(String regex) {
        return adjacent(BLANK + "(?:" + regex + ")").map(String::stripLeading);
    }

    boolean takes(String symbol) {
        return next(Pattern.quote(symbol)).isPresent();
    }

    void expect(String symbol) {
        require(takes(symbol));
    }

    boolean atEnd() {
        return next("\\z").isPresent();
    }

    /** A string in either kind of quotes. As in kubectl, a backslash may stand before any punctuation. */
    Optional<String> quoted() {
        return next(QUOTED)
                .map(found -> ESCAPE.matcher(found.substring(1, found.length() - 1))
                        .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group(1)))))
                .map(value -> {
                    require(value.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE));
                    return value;
                });
    }

    private static String unescaped(String escape) {
        if (escape.length() == 5) {
            return String.valueOf((char) Integer.parseInt(escape.substring(1), 16));
        }
        int control = "bfnrt".indexOf(escape);
        require(control >= 0 || escape.matches("\\p{Punct}"));
        return control >= 0 ? "\b\f\n\r\t".substring(control, control + 1) : escape;
    }
}
