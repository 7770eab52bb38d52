package io.kubessa.manifest;

import java.util.BitSet;
import java.util.Collection;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Makes what Kustomize wrote to stderr fit to be shown. It quotes its input in too many ways to list, and no secret in
 * that input is known to us yet. So only its own phrases are kept, and the names that adjoin them.
 */
final class KustomizeOutput {
    private static final String HIDDEN = "[hidden]";
    private static final Pattern PUNCTUATION = Pattern.compile("(?:\\s*+[:;,.'\"`\\\\/=()\\[\\]-]){0,8}+\\s*+");

    private KustomizeOutput() {}

    /** The names are asked for only if the phrases leave anything over. */
    static String withoutSecrets(String errors, Supplier<Collection<String>> names) {
        String text = Addresses.withoutCredentials(errors.strip());
        var phrases = new BitSet();
        KustomizePhrases.literal().forEach(phrase -> mark(phrase, text, phrases));
        KustomizePhrases.forms().stream()
                .flatMap(form -> form.matcher(text).results())
                .forEach(match -> phrases.set(match.start(), match.end()));
        var known = (BitSet) phrases.clone();
        if (!show(text, phrases, known).equals(text)) {
            names.get().forEach(name -> mark(name, text, known));
        }
        String shown = show(text, phrases, known);
        return shown.equals(text)
                ? shown
                : shown + "\n" + HIDDEN + " stands for text that may come from a secret. \"kustomize build\" shows it.";
    }

    /** A line to add to the error, or "". */
    static String remedy(String errors, KustomizeInputs inputs) {
        if (errors.contains("external plugins disabled")) {
            return "\nKustomize plugins run programs, so they are off. If you trust this directory, set"
                    + " the provider's enableKustomizePlugins, or KUBESSA_ENABLE_KUSTOMIZE_PLUGINS=true.";
        }
        if (errors.contains("map[interface {}]interface {}")) {
            return "\nA key reads as a number or a boolean. Put it in quotes."
                    + inputs.firstUnquotedKey()
                            .map(place -> " Look first at " + place + ".")
                            .orElse("");
        }
        if (errors.contains("number of previous names")) {
            return "\nA name or a namespace has a comma in it. Remove that.";
        }
        if (errors.contains("file sources") || errors.contains("env source files")) {
            return "\nA generator's files and envs list paths. A KEY=VALUE belongs under literals.";
        }
        return "";
    }

    private static void mark(String words, String text, BitSet places) {
        for (int at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length())) {
            if (!isInsideAWord(text, at) && !isInsideAWord(text, at + words.length())) {
                places.set(at, at + words.length());
            }
        }
    }

    private static boolean isInsideAWord(String text, int at) {
        return at > 0 && at < text.length() && isOfAWord(text.charAt(at - 1)) && isOfAWord(text.charAt(at));
    }

    private static boolean isOfAWord(char c) {
        return Character.isLetterOrDigit(c) || c == '-' || c == '_';
    }

    /** Keeps each stretch of known words, joined by punctuation, that holds a phrase. A name alone may be a secret's. */
    private static String show(String text, BitSet phrases, BitSet known) {
        var shown = new StringBuilder();
        int done = 0;
        for (int start = known.nextSetBit(0); start >= 0; ) {
            int end = known.nextClearBit(start);
            while (end < text.length()) {
                int next = known.nextSetBit(end) < 0 ? text.length() : known.nextSetBit(end);
                if (!PUNCTUATION.matcher(text).region(end, next).matches()) {
                    break;
                }
                end = known.nextClearBit(next);
            }
            if (!phrases.get(start, end).isEmpty()) {
                shown.append(start == done ? "" : (done == 0 ? "" : " ") + HIDDEN + " ")
                        .append(text, start, end);
                done = end;
            }
            start = known.nextSetBit(end);
        }
        return shown.append(done == text.length() ? "" : " " + HIDDEN)
                .toString()
                .strip();
    }
}
