package io.kubessa.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Remembers every secret value that this process has met, and takes them out of text. */
public final class SecretMask {
    public static final String MASKED = "[secret]";

    /** From this length on, a match is no coincidence wherever it stands. */
    private static final int DISTINCTIVE = 8;

    /** Below this length, a value such as "1" is masked only where it is quoted as a value. */
    private static final int WORD = 4;

    private static final Pattern BEFORE_VALUE = Pattern.compile("(\"|'|[Vv]alue: ?)$");

    private final Set<String> forms = ConcurrentHashMap.newKeySet();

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
        if (!secret.isBlank() && !forms.contains(secret)) {
            addForms(secret);
            addForms(Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)));
            decoded(secret).ifPresent(this::addForms);
        }
    }

    /** Whether the text is a secret, or holds one that is too long for a coincidence. */
    public boolean isRevealedBy(String text) {
        return (text.length() >= WORD && forms.contains(text))
                || (text.length() > DISTINCTIVE
                        && forms.stream().anyMatch(form -> form.length() >= DISTINCTIVE && text.contains(form)));
    }

    public String apply(String text) {
        var hidden = new BitSet();
        for (String form : forms) {
            for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
                if (standsAsValue(text, at, at + form.length())) {
                    hidden.set(at, at + form.length());
                }
            }
        }
        var masked = new StringBuilder();
        int done = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(done)) {
            masked.append(text, done, start).append(MASKED);
            done = hidden.nextClearBit(start);
        }
        return masked.append(text, done, text.length()).toString();
    }

    private static boolean standsAsValue(String text, int start, int end) {
        if (end - start >= DISTINCTIVE) {
            return true;
        }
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
            forms.add(mantissa.stripTrailingZeros().toPlainString() + "e+");
        }
        value.fields().values().forEach(this::learnLeaves);
        value.items().forEach(this::learnLeaves);
    }

    /** The text as servers quote it, and each of its longer lines, since an error may show a part. */
    private void addForms(String text) {
        if (text.isBlank()) {
            return;
        }
        forms.add(text);
        forms.add(text.strip());
        if (text.chars().anyMatch(c -> c < ' ' || "\"\\<>&".indexOf(c) >= 0)) {
            String quoted = escaped(text);
            forms.add(quoted);
            forms.add(escaped(quoted));
            forms.add(quoted.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026"));
            text.lines()
                    .map(String::strip)
                    .filter(line -> line.length() >= DISTINCTIVE)
                    .forEach(forms::add);
        }
    }

    private static String escaped(String text) {
        String quoted = JsonText.print(Json.of(text));
        return quoted.substring(1, quoted.length() - 1);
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
