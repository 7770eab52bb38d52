package io.kubessa.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text with all escaping undone, so that a secret reads the same however often, and in whichever language, it was
 * quoted. It cannot be turned back: backslashes are dropped, and each run of spaces or of single quotes becomes one.
 *
 * @param origin gives the place in the original of each place in the text, its end included
 */
record Unescaped(String text, IntUnaryOperator origin) {
    /** A pass undoes any depth of backslashes, and one level of the rest. */
    private static final int MOST_PASSES = 16;

    private static final Pattern ESCAPE = Pattern.compile(String.join(
            "|",
            "\\\\++(?:(?<hex>u\\p{XDigit}{4}|U00\\p{XDigit}{6}|x\\p{XDigit}{2})|(?<octal>[0-3][0-7]{2})|(?<letter>[abefnrtv0_NLP]))?",
            "%(?<percent>\\p{XDigit}{2})",
            "&(?:#(?<decimal>\\d{1,7})|#(?<entityHex>[xX]\\p{XDigit}{1,6})|(?<named>amp|lt|gt|quot|apos|nbsp));",
            // Escaped bytes of UTF-8 stand there as Latin-1 after one pass.
            "(?<bytes>[\\xC2-\\xDF][\\x80-\\xBF]|[\\xE0-\\xEF][\\x80-\\xBF]{2}|[\\xF0-\\xF4][\\x80-\\xBF]{3})",
            "(?<quotes>''++)",
            // A query writes a space as a plus.
            "(?<spaces>[\\s+]{2,}+|[\\s+&&[^ ]])"));

    private static final String LETTERS = "abefnrtv0_NLP";
    private static final String MEANINGS = "\007\b\033\f\n\r\t\013\0\u00A0\u0085\u2028\u2029";
    private static final Map<String, String> ENTITIES =
            Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", "\u00A0");

    static Unescaped of(String original) {
        var result = new Unescaped(original, IntUnaryOperator.identity());
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            Matcher escape = ESCAPE.matcher(result.text);
            if (!findNext(escape, result.text, 0)) {
                break;
            }
            result = result.undo(escape);
        }
        return result;
    }

    private Unescaped undo(Matcher escape) {
        var plain = new StringBuilder(text.length());
        int[] places = new int[text.length() + 1];
        places[0] = origin.applyAsInt(0);
        int done = 0;
        do {
            copy(done, escape.start(), plain, places);
            done = escape.end();
            // A dropped backslash counts as part of the character that follows it.
            for (char c : meaning(escape).toCharArray()) {
                places[plain.append(c).length()] = origin.applyAsInt(done);
            }
        } while (findNext(escape, text, done));
        copy(done, text.length(), plain, places);
        return new Unescaped(plain.toString(), at -> places[at]);
    }

    private void copy(int from, int to, StringBuilder plain, int[] places) {
        for (int at = from; at < to; at++) {
            places[plain.append(text.charAt(at)).length()] = origin.applyAsInt(at + 1);
        }
    }

    /** Tries the pattern only where it may start, since every string of every object comes through here. */
    private static boolean findNext(Matcher escape, String text, int from) {
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean needsAnother = c == ' ' || c == '\'';
            boolean mayStart = needsAnother
                    ? (at + 1 < text.length() && (text.charAt(at + 1) <= '\'' || text.charAt(at + 1) == '+'))
                    : (c < ' ' || c > '~' || c == '\\' || c == '%' || c == '&' || c == '+');
            if (mayStart && escape.region(at, text.length()).lookingAt()) {
                return true;
            }
        }
        return false;
    }

    private static String meaning(Matcher escape) {
        if (escape.group("spaces") != null) {
            return " ";
        } else if (escape.group("hex") != null) {
            return character(escape.group("hex").substring(1), 16);
        } else if (escape.group("octal") != null) {
            return character(escape.group("octal"), 8);
        } else if (escape.group("letter") != null) {
            return String.valueOf(MEANINGS.charAt(LETTERS.indexOf(escape.group("letter"))));
        } else if (escape.group("percent") != null) {
            return character(escape.group("percent"), 16);
        } else if (escape.group("decimal") != null) {
            return character(escape.group("decimal"), 10);
        } else if (escape.group("entityHex") != null) {
            return character(escape.group("entityHex").substring(1), 16);
        } else if (escape.group("named") != null) {
            return ENTITIES.getOrDefault(escape.group("named"), "");
        } else if (escape.group("bytes") != null) {
            return new String(escape.group("bytes").getBytes(ISO_8859_1), UTF_8);
        }
        return escape.group("quotes") == null ? "" : "'";
    }

    private static String character(String digits, int radix) {
        int codePoint = Integer.parseInt(digits, radix);
        return Character.isValidCodePoint(codePoint) ? Character.toString(codePoint) : "";
    }
}
