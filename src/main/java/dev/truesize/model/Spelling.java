package dev.truesize.model;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a typing mistake was meant to be. */
final class Spelling {
    private Spelling() {}

    static Optional<String> nearest(String typed, Collection<String> known) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int tolerance = Math.max(2, wanted.length() / 3);
        String best = null;
        for (String candidate : known) {
            if (Math.abs(candidate.length() - wanted.length()) <= tolerance) {
                int distance = editDistance(wanted, candidate.toLowerCase(Locale.ROOT));
                if (distance <= tolerance) {
                    best = candidate;
                    tolerance = distance - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static int editDistance(String from, String to) {
        int[] previous = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] current = new int[to.length() + 1];
            current[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = previous[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                current[j] = Math.min(replace, Math.min(previous[j], current[j - 1]) + 1);
            }
            previous = current;
        }
        return previous[to.length()];
    }
}
