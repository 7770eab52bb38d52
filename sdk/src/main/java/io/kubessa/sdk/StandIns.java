package io.kubessa.sdk;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The made-up values of one run of a lambda. Those of the three variants differ in their length and in each character, so
 * whatever is computed from one differs too.
 */
final class StandIns {
    static final int VARIANTS = 3;

    /** What a text looks like. A lambda that throws on one, because it parses the value, is tried with the next. */
    enum Form {
        WORD,
        NUMBER,
        ADDRESS
    }

    private static final List<String> LETTERS = List.of("abcdefgh", "ijklmnop", "qrstuvwx");
    private static final List<String> DIGITS = List.of("123", "456", "789");

    private final Form form;
    private final int variant;
    private final Random random;
    private int flags;

    StandIns(Form form, int variant) {
        this.form = form;
        this.variant = variant;
        this.random = new Random(variant);
    }

    String text() {
        return switch (form) {
            case WORD -> word(64 + 4 * variant);
            case NUMBER -> pick(DIGITS.get(variant), 3 + variant);
            case ADDRESS -> {
                var address = new StringBuilder(word(5 + variant));
                Stream.of("://", ":", "@", ".", "-", ".", ".")
                        .forEach(mark -> address.append(mark + word(9 + variant)));
                yield address + ":" + number() + "/" + word(9) + "/" + word(9);
            }
        };
    }

    /** Small, since a lambda may loop that often. They differ in parity, and after a division. */
    int number() {
        return List.of(2, 37, 1200).get(variant) + 6 * random.nextInt(3);
    }

    boolean flag() {
        return variant == 0 || (variant == 2 && flags++ % 2 == 0);
    }

    List<String> list() {
        return Stream.generate(this::text).limit(3 + variant).toList();
    }

    Map<String, String> map() {
        var map = new LinkedHashMap<String, String>();
        list().forEach(value -> map.put(word(16), value));
        return map;
    }

    private String word(int length) {
        return pick(LETTERS.get(variant), 1)
                + pick(DIGITS.get(variant), 1)
                + pick(LETTERS.get(variant) + DIGITS.get(variant), length - 2);
    }

    private String pick(String alphabet, int length) {
        var text = new StringBuilder();
        random.ints(length, 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
        return text.toString();
    }
}
