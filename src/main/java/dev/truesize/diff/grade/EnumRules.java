package dev.truesize.diff.grade;

import dev.truesize.diff.grade.Change.Kind;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Grades the changes to the enumerators of one enum. */
final class EnumRules {
    private EnumRules() {}

    static void apply(Map<String, BigInteger> was, Map<String, BigInteger> now, Sides sides, Graded graded) {
        Set<String> added = new LinkedHashSet<>(now.keySet());
        added.removeAll(was.keySet());
        Map<String, String> spellings = sides.crossLanguages() ? pairByEnding(was, now, added) : Map.of();
        was.forEach((name, value) -> {
            BigInteger later = now.get(spellings.getOrDefault(name, name));
            if (later == null) {
                gradeMissing(name, value, now, added, graded);
            } else if (!later.equals(value)) {
                graded.add(Kind.ENUMERATOR_VALUE, name, name + " changed from " + value + " to " + later);
            }
        });
        added.forEach(name -> graded.add(Kind.ENUMERATOR_ADDED, name, name + " was added, as " + now.get(name)));
    }

    private static void gradeMissing(
            String name, BigInteger value, Map<String, BigInteger> now, Set<String> added, Graded graded) {
        added.stream()
                .filter(other -> value.equals(now.get(other)))
                .findFirst()
                .ifPresentOrElse(
                        other -> {
                            added.remove(other);
                            graded.add(Kind.RENAMED, name, name + " is now called " + other);
                        },
                        () -> graded.add(
                                Kind.ENUMERATOR_REMOVED, name, name + ", which was " + value + ", was removed"));
    }

    /**
     * Pairs C's {@code STATE_NOT_READY} with Rust's {@code NotReady}, and takes the new names out of {@code added}. Long names
     * choose first, or {@code Ready} could take that enumerator.
     */
    private static Map<String, String> pairByEnding(
            Map<String, BigInteger> was, Map<String, BigInteger> now, Set<String> added) {
        record Candidate(String old, String fresh, int shared) {}
        List<Candidate> candidates = was.keySet().stream()
                .filter(name -> !now.containsKey(name))
                .flatMap(name -> added.stream().map(other -> new Candidate(name, other, sharedEnding(name, other))))
                .filter(candidate -> candidate.shared() > 0)
                .sorted(Comparator.comparingInt(Candidate::shared).reversed())
                .toList();
        Map<String, String> spellings = new HashMap<>();
        for (Candidate candidate : candidates) {
            if (!spellings.containsKey(candidate.old()) && added.remove(candidate.fresh())) {
                spellings.put(candidate.old(), candidate.fresh());
            }
        }
        return spellings;
    }

    /** The length of the shorter name, if the longer one ends with it. */
    private static int sharedEnding(String one, String other) {
        String first = Names.folded(one);
        String second = Names.folded(other);
        return first.endsWith(second) || second.endsWith(first) ? Math.min(first.length(), second.length()) : 0;
    }
}
