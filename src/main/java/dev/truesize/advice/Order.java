package dev.truesize.advice;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * An order of members, each given by its present position.
 *
 * @param total the sizes that it gives on all targets, summed
 * @param moved the fewest members that must be picked up to get it
 */
record Order(List<Integer> indexes, long total, Set<Integer> moved) {
    static Order of(List<Integer> indexes, long total) {
        // The members that stay form a longest increasing subsequence. The nth smallest of ends closes one of length n.
        TreeSet<Integer> ends = new TreeSet<>();
        Map<Integer, Integer> before = new HashMap<>();
        for (int index : indexes) {
            before.put(index, Objects.requireNonNullElse(ends.lower(index), -1));
            Optional.ofNullable(ends.higher(index)).ifPresent(ends::remove);
            ends.add(index);
        }
        Set<Integer> moved = new HashSet<>(indexes);
        for (int kept = ends.isEmpty() ? -1 : ends.last(); kept >= 0; kept = requireNonNull(before.get(kept))) {
            moved.remove(kept);
        }
        return new Order(List.copyOf(indexes), total, moved);
    }

    /** Whether some piece moves from one side of this position to the other. */
    boolean crosses(int cut) {
        return indexes.stream().limit(cut).anyMatch(index -> index >= cut);
    }

    /** The orders in which the pieces that lie among those of a group come before it, or after it. */
    List<List<Integer>> closing(Set<Integer> group) {
        List<Integer> own = indexes.stream().filter(group::contains).toList();
        List<Integer> others =
                indexes.stream().filter(index -> !group.contains(index)).toList();
        int first = indexes.indexOf(own.getFirst());
        int last = indexes.indexOf(own.getLast()) + 1 - own.size();
        return first == last
                ? List.of()
                : Stream.of(first, last)
                        .map(at -> Stream.of(others.subList(0, at), own, others.subList(at, others.size()))
                                .flatMap(List::stream)
                                .toList())
                        .toList();
    }

    boolean isBetterThan(Order other) {
        return total != other.total ? total < other.total : moved.size() < other.moved.size();
    }
}
