package dev.truesize.advice;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which pieces have to stay after which. Each is given by its present position, so the present order always obeys. */
public final class Precedence {
    private final Map<Integer, Set<Integer>> earlier = new HashMap<>();

    /** The positions that no piece may cross. */
    private final BitSet cuts = new BitSet();

    public void keep(int one, int other) {
        if (one != other) {
            earlier.computeIfAbsent(Math.max(one, other), _ -> new TreeSet<>()).add(Math.min(one, other));
        }
    }

    /** Keeps this piece, and all that follow it, after all the others. */
    void cutBefore(int piece) {
        cuts.set(piece);
    }

    public Precedence copy() {
        return withCuts(List.of());
    }

    /** A copy with these cuts too. */
    Precedence withCuts(List<Integer> more) {
        Precedence copy = new Precedence();
        earlier.forEach((piece, others) -> copy.earlier.put(piece, new TreeSet<>(others)));
        copy.cuts.or(cuts);
        more.forEach(copy::cutBefore);
        return copy;
    }

    /** Whether the pieces between two cuts can come in any order. */
    boolean hasOnlyCuts() {
        return earlier.isEmpty();
    }

    /** {@code placed} has a bit for each piece. */
    boolean allows(int next, long placed) {
        return Long.numberOfTrailingZeros(~placed) >= cuts.previousSetBit(next)
                && (hasOnlyCuts()
                        || earlier.getOrDefault(next, Set.of()).stream()
                                .allMatch(other -> (placed >>> other & 1) == 1));
    }

    /** The nearest order that obeys: a piece goes back between its cuts, and what it has to follow is pulled in front of it. */
    List<Integer> enforce(List<Integer> order) {
        if (hasOnlyCuts() && cuts.isEmpty()) {
            return order;
        }
        List<Integer> betweenCuts = new ArrayList<>(order);
        betweenCuts.sort(Comparator.comparingInt(cuts::previousSetBit));
        Set<Integer> placed = new LinkedHashSet<>();
        betweenCuts.forEach(next -> place(next, placed));
        return List.copyOf(placed);
    }

    private void place(int next, Set<Integer> placed) {
        if (!placed.contains(next)) {
            earlier.getOrDefault(next, Set.of()).forEach(other -> place(other, placed));
            placed.add(next);
        }
    }
}
