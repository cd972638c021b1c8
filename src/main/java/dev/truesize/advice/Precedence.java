package dev.truesize.advice;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which pieces have to stay after which. Each is given by its present position, so the present order always obeys. */
public final class Precedence {
    private final Map<Integer, Set<Integer>> earlier = new HashMap<>();

    public void keep(int one, int other) {
        if (one != other) {
            earlier.computeIfAbsent(Math.max(one, other), _ -> new TreeSet<>()).add(Math.min(one, other));
        }
    }

    boolean isFree() {
        return earlier.isEmpty();
    }

    /** {@code placed} has a bit for each piece. */
    boolean allows(int next, long placed) {
        return isFree() || earlier.getOrDefault(next, Set.of()).stream().allMatch(other -> (placed >>> other & 1) == 1);
    }

    /** The nearest order that obeys: what a piece has to follow is pulled in front of it. */
    List<Integer> enforce(List<Integer> order) {
        if (isFree()) {
            return order;
        }
        Set<Integer> placed = new LinkedHashSet<>();
        order.forEach(next -> place(next, placed));
        return List.copyOf(placed);
    }

    private void place(int next, Set<Integer> placed) {
        if (!placed.contains(next)) {
            earlier.getOrDefault(next, Set.of()).forEach(other -> place(other, placed));
            placed.add(next);
        }
    }
}
