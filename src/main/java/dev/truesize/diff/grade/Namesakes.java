package dev.truesize.diff.grade;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.BaselineKeys;
import dev.truesize.compare.Catalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pairs the types of a binary that share a name, by what they hold. Their files cannot tell them apart: libstdc++ has two
 * {@code std::string}s, which one header defined in GCC 11 and two do in GCC 12.
 */
final class Namesakes {
    private Namesakes() {}

    private record Candidate(String oldKey, String newKey, long sharedNames, long sizeChange) {}

    /** The new key for each old one, among the names that several types have on either side. */
    static Map<String, String> pair(Catalog before, Catalog after) {
        Map<String, List<String>> fresh = byName(after);
        Map<String, String> partners = new HashMap<>();
        byName(before).forEach((name, oldKeys) -> {
            List<String> newKeys = fresh.getOrDefault(name, List.of());
            if (oldKeys.size() > 1 || newKeys.size() > 1) {
                pairUnchanged(oldKeys, before, newKeys, after, partners);
                pairNearest(oldKeys, before, newKeys, after, partners);
            }
        });
        return partners;
    }

    private static Map<String, List<String>> byName(Catalog catalog) {
        return catalog.types().keySet().stream().collect(Collectors.groupingBy(BaselineKeys::nameIn));
    }

    /** Where the new side has fewer copies of a form, the last serves for the rest. */
    private static void pairUnchanged(
            List<String> oldKeys, Catalog before, List<String> newKeys, Catalog after, Map<String, String> partners) {
        Map<Object, List<String>> byForm = newKeys.stream()
                .collect(Collectors.groupingBy(key -> formOf(after.get(key)), Collectors.toCollection(ArrayList::new)));
        for (String key : oldKeys) {
            List<String> same = byForm.get(formOf(before.get(key)));
            if (same != null) {
                partners.put(key, same.size() > 1 ? same.removeFirst() : same.getFirst());
            }
        }
    }

    private static void pairNearest(
            List<String> oldKeys, Catalog before, List<String> newKeys, Catalog after, Map<String, String> partners) {
        Set<String> free = new HashSet<>(newKeys);
        oldKeys.forEach(key -> free.remove(partners.get(key)));
        List<Candidate> candidates = oldKeys.stream()
                .filter(key -> !partners.containsKey(key))
                .flatMap(oldKey -> newKeys.stream()
                        .filter(free::contains)
                        .map(newKey -> candidate(oldKey, before.get(oldKey), newKey, after.get(newKey))))
                .sorted(Comparator.comparingLong(Candidate::sharedNames)
                        .reversed()
                        .thenComparingLong(Candidate::sizeChange))
                .toList();
        for (Candidate candidate : candidates) {
            if (!partners.containsKey(candidate.oldKey()) && free.remove(candidate.newKey())) {
                partners.put(candidate.oldKey(), candidate.newKey());
            }
        }
    }

    private static Candidate candidate(String oldKey, Baseline.Type was, String newKey, Baseline.Type now) {
        Set<String> names = namesIn(now).collect(Collectors.toSet());
        return new Candidate(
                oldKey, newKey, namesIn(was).filter(names::contains).count(), Math.abs(was.size() - now.size()));
    }

    private static Stream<String> namesIn(Baseline.Type type) {
        return Stream.concat(type.members().keySet().stream(), Pairing.enumerators(type));
    }

    private static Object formOf(Baseline.Type type) {
        return List.of(
                Pairing.outline(type),
                Catalog.declarations(type).map(Baseline.Declared::type).toList(),
                Catalog.enumerators(type));
    }
}
