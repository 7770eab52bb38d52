package io.kubessa.run;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.SecretData;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells whether an older value can be another rendering of the same template, as for a file with a password in it. */
final class GeneratedText {
    /** Longer ones are lines of certificates, which two renderings in one second may share. */
    private static final Pattern WORD = Pattern.compile("(?<![\\w+/-])[\\w+/-]{2,39}(?![\\w+/-])");

    private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d");

    private GeneratedText() {}

    /** The words that two renderings share, and so were not generated. */
    static Set<String> fixedWords(String one, String other) {
        Set<String> second = wordsOf(other);
        return TIME.matcher(one).find()
                ? Set.of()
                : wordsOf(one).stream().filter(second::contains).collect(Collectors.toSet());
    }

    static Set<String> wordsOf(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    /** The text at a place of an object, which in a Secret's data is in base64. */
    static String at(FieldPath path, Obj object) {
        String text = path.in(object).text();
        boolean encoded = SecretData.isSecret(object)
                && path.isWithin(FieldPath.of("data"))
                && text.length() % 4 == 0
                && text.matches("[A-Za-z0-9+/]*+={0,2}");
        return encoded ? new String(Base64.getDecoder().decode(text), StandardCharsets.ISO_8859_1) : text;
    }
}
