package io.kubessa.sdk;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
final class Names {
    private Names() {}

    static List<String> nearest(String wanted, Collection<String> names, int most) {
        return names.stream()
                .distinct()
                .sorted(Comparator.comparingInt(name -> edits(wanted, name)))
                .limit(most)
                .toList();
    }

    /** Levenshtein's distance. */
    static int edits(String from, String to) {
        var row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int substituted = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
