package io.kubessa.secrets;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Finds any of many strings in a text, in a time that does not grow with their number. Unlike the usual automaton, it
 * takes more strings at any moment, from any thread.
 */
final class TextIndex {
    /** A longer string is kept in pieces, each of which is found by itself. That also finds one that was cut short. */
    private static final int LONGEST = 63;

    private static final int SLOTS = 1 << 16;

    private final int prefixLength;
    private final Set<String> strings = ConcurrentHashMap.newKeySet();

    /** By the hash of a prefix, one bit for each length that a string with that prefix has. */
    private final AtomicLongArray lengths = new AtomicLongArray(SLOTS);

    /** No string may be shorter than the prefix. */
    TextIndex(int prefixLength) {
        this.prefixLength = prefixLength;
    }

    void add(String string) {
        for (int start = 0; start < string.length(); start += LONGEST) {
            int end = Math.min(start + LONGEST, string.length());
            String piece = string.substring(Math.max(0, end - LONGEST), end);
            strings.add(piece);
            lengths.accumulateAndGet(slot(piece, 0), 1L << piece.length(), (known, added) -> known | added);
        }
    }

    boolean contains(String string) {
        return strings.contains(string);
    }

    /** Told where a string stands in the text. */
    interface Match {
        void at(int start, int end);
    }

    void findIn(String text, Match match) {
        for (int start = 0; !strings.isEmpty() && start + prefixLength <= text.length(); start++) {
            for (long left = lengths.get(slot(text, start)); left != 0; left &= left - 1) {
                int end = start + Long.numberOfTrailingZeros(left);
                if (end <= text.length() && strings.contains(text.substring(start, end))) {
                    match.at(start, end);
                }
            }
        }
    }

    private int slot(String text, int start) {
        int hash = 0;
        for (int at = start; at < start + prefixLength; at++) {
            hash = 31 * hash + text.charAt(at);
        }
        return (hash ^ (hash >>> 16)) & (SLOTS - 1);
    }
}
