package io.kubessa.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;

/** Remembers every secret value that this process has met, and takes them out of text. */
public final class SecretMask {
    public static final String MASKED = "[secret]";

    /** From this length on, a match is no coincidence wherever it stands. */
    private static final int DISTINCTIVE = 8;

    /** Below this length, a value such as "1" is masked only where it is quoted as a value. */
    private static final int WORD = 4;

    private static final Pattern BEFORE_VALUE = Pattern.compile("(\"|'|[Vv]alue: ?)$");

    private final Set<String> learned = ConcurrentHashMap.newKeySet();
    private final TextIndex longForms = new TextIndex(DISTINCTIVE);
    private final TextIndex shortForms = new TextIndex(1);

    /** Learns each value that is marked secret in the tree. */
    public void learn(Json tree) {
        if (tree instanceof Secret) {
            learnLeaves(tree);
        } else {
            tree.fields().values().forEach(this::learn);
            tree.items().forEach(this::learn);
        }
    }

    /** Learns a value with its base64 form, and what it says if it is base64 itself. */
    public void learn(String secret) {
        if (!secret.isBlank() && !learned.contains(secret)) {
            addForms(secret);
            addForms(Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)));
            decoded(secret).ifPresent(this::addForms);
            // Last, so that no other thread goes on while the forms are only partly known.
            learned.add(secret);
        }
    }

    /** Whether the text is a secret, or holds one that is too long for a coincidence. */
    public boolean isRevealedBy(String text) {
        if (learned.isEmpty() || text.length() < WORD) {
            return false;
        }
        var found = new BitSet();
        for (Unescaped reading : readings(text)) {
            longForms.findIn(reading.text(), found::set);
        }
        return !found.isEmpty()
                || learned.contains(text)
                || (trimmed(text).length() >= WORD && shortForms.contains(trimmed(text)));
    }

    public String apply(String text) {
        var hidden = new BitSet();
        for (Unescaped reading : readings(text)) {
            TextIndex.Match hide = (start, end) -> hidden.set(
                    reading.origin().applyAsInt(start), reading.origin().applyAsInt(end));
            longForms.findIn(reading.text(), hide);
            shortForms.findIn(reading.text(), (start, end) -> {
                if (standsAsValue(reading.text(), start, end)) {
                    hide.at(start, end);
                }
            });
        }
        var masked = new StringBuilder();
        int done = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(done)) {
            masked.append(text, done, start).append(MASKED);
            done = hidden.nextClearBit(start);
        }
        return masked.append(text, done, text.length()).toString();
    }

    /** As it stands too, since what precedes a secret, such as a backslash, can make its start read as an escape. */
    private static List<Unescaped> readings(String text) {
        var verbatim = new Unescaped(text, IntUnaryOperator.identity());
        var unescaped = Unescaped.of(text);
        return unescaped.text().equals(text) ? List.of(verbatim) : List.of(verbatim, unescaped);
    }

    private static boolean standsAsValue(String text, int start, int end) {
        boolean wholeWord = (start == 0 || !Character.isLetterOrDigit(text.charAt(start - 1)))
                && (end == text.length() || !Character.isLetterOrDigit(text.charAt(end)));
        return wholeWord
                && (end - start >= WORD
                        || BEFORE_VALUE
                                .matcher(text.substring(Math.max(0, start - 8), start))
                                .find());
    }

    private void learnLeaves(Json value) {
        if (value.unwrapped() instanceof Str || value.unwrapped() instanceof Num) {
            learn(value.text());
        }
        if (value.unwrapped() instanceof Num num) {
            // Go prints a large number that it has read as a float in this way.
            BigDecimal mantissa = num.value()
                    .movePointLeft(num.value().precision() - num.value().scale() - 1);
            add(mantissa.stripTrailingZeros().toPlainString() + "e+");
        }
        value.fields().values().forEach(this::learnLeaves);
        value.items().forEach(this::learnLeaves);
    }

    /** The whole text, and each of its longer lines, since an error may show a part. */
    private void addForms(String text) {
        readings(text).forEach(reading -> add(trimmed(reading.text())));
        text.lines()
                .filter(line -> line.length() < text.length())
                .flatMap(line -> readings(line).stream())
                .map(reading -> trimmed(reading.text()))
                .filter(line -> line.length() >= DISTINCTIVE)
                .forEach(longForms::add);
    }

    private void add(String form) {
        (form.length() >= DISTINCTIVE ? longForms : shortForms).add(form);
    }

    /** Without the spaces and invisible characters at its ends, which servers drop or spell in ways of their own. */
    private static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isInvisible(text.charAt(start))) {
            start++;
        }
        while (start < end && isInvisible(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isInvisible(char c) {
        return Character.isSpaceChar(c) || Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
    }

    private static Optional<String> decoded(String text) {
        try {
            String plain =
                    new String(Base64.getDecoder().decode(text.replace("\n", "").replace("\r", "")), UTF_8);
            return plain.indexOf('\uFFFD') < 0 ? Optional.of(plain) : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
