package dev.truesize.advice;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.record.Placer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Orders that are quick to find and often the best, for any number of members. */
final class RulesOfThumb {
    private static final int LOOKAHEAD = 64;

    /** How many members may be placed in trying single moves. */
    private static final int ALLOWANCE = 200_000;

    /** The same for pairing holes, which looks so many holes ahead, and so many members back from each. */
    private static final int PAIRING_ALLOWANCE = 1_000_000;

    private static final int HOLES_AHEAD = 6;
    private static final int MEMBERS_BACK = 4;

    private final List<OrderProblem> problems;
    private final List<Integer> movable;
    private final List<Integer> fixed;
    private final Precedence precedence;
    private long placementsLeft;

    RulesOfThumb(List<OrderProblem> problems, int movableCount, Precedence precedence) {
        this.precedence = precedence;
        this.problems = problems;
        this.movable = IntStream.range(0, movableCount).boxed().toList();
        this.fixed = IntStream.range(movableCount, problems.getFirst().pieces().size())
                .boxed()
                .toList();
    }

    Stream<List<Integer>> orders() {
        Comparator<Integer> byAlignment = Comparator.comparingLong(index -> -alignment(index));
        long strictest = movable.stream().mapToLong(this::alignment).reduce(1, Math::max);
        Comparator<Integer> oddSizesLast = Comparator.comparingLong(index ->
                problems.stream().allMatch(problem -> problem.bitsOf(index) % bits(strictest) == 0)
                        ? Long.MIN_VALUE
                        : -alignment(index));
        List<Integer> paired = movable.size() > OrderSearch.EXACT_LIMIT ? pairingHoles() : movable;
        return Stream.of(
                        oneMoveAtATime(paired),
                        withOddOnesLast(paired, strictest),
                        paired.equals(movable) ? paired : oneMoveAtATime(movable),
                        fillingHoles(movable),
                        movable.stream().sorted(oddSizesLast).toList(),
                        fillingHoles(movable.stream().sorted(byAlignment).toList()))
                .map(order -> Stream.concat(order.stream(), fixed.stream()).toList());
    }

    private long alignment(int index) {
        return problems.stream()
                .mapToLong(problem -> problem.alignmentOf(index))
                .max()
                .orElseThrow();
    }

    /** Takes the member, among the next few, that leaves the smallest hole. */
    private List<Integer> fillingHoles(List<Integer> preferred) {
        Deque<Integer> waiting = new ArrayDeque<>(preferred);
        List<Integer> order = new ArrayList<>();
        List<Placer> placers = starts();
        while (!waiting.isEmpty()) {
            int chosen = waiting.getFirst();
            long smallest = Long.MAX_VALUE;
            Iterator<Integer> candidates = waiting.iterator();
            for (int tried = 0; tried < LOOKAHEAD && smallest > 0 && candidates.hasNext(); tried++) {
                int candidate = candidates.next();
                long hole = holeBefore(candidate, placers);
                if (hole < smallest) {
                    smallest = hole;
                    chosen = candidate;
                }
            }
            waiting.remove(chosen);
            order.add(chosen);
            placers = then(placers, chosen);
        }
        return order;
    }

    /** Makes the one move into a hole, or to the end, that helps most, until the size can fall no further. */
    private List<Integer> oneMoveAtATime(List<Integer> start) {
        placementsLeft = ALLOWANCE;
        List<Integer> order = start;
        while (!meetsLowerBound(order)) {
            List<Integer> before = order;
            long least = usedBits(order);
            for (int hole : holes(before)) {
                for (int from = 0; from < before.size() && placementsLeft > 0; from++) {
                    List<Integer> changed = withMove(before, from, from + 1, hole);
                    long used = usedBits(changed);
                    if (used < least && precedence.enforce(changed).equals(changed)) {
                        least = used;
                        order = changed;
                    }
                }
            }
            if (order.equals(before)) {
                break;
            }
        }
        return order;
    }

    /** Goes through a large type once, and closes holes with the members before nearby holes. That takes few and short moves. */
    private List<Integer> pairingHoles() {
        placementsLeft = PAIRING_ALLOWANCE;
        List<Integer> order = movable;
        List<Integer> holes = holes(order);
        for (int first = 0; first + 1 < holes.size() && placementsLeft > 0; ) {
            Optional<List<Integer>> better =
                    closingOne(order, holes.subList(first, Math.min(first + 1 + HOLES_AHEAD, holes.size())));
            if (better.isPresent()) {
                order = better.get();
                holes = holes(order);
            } else {
                first++;
            }
        }
        return order;
    }

    /** Takes out just the members that leave a hole behind them, and packs those at the end. */
    private List<Integer> withOddOnesLast(List<Integer> order, long strictest) {
        placementsLeft = PAIRING_ALLOWANCE;
        List<Integer> kept = new ArrayList<>(order);
        List<Integer> odd = new ArrayList<>();
        while (placementsLeft > 0 && !kept.isEmpty()) {
            int hole = holes(kept).stream()
                    .filter(position -> position > 0)
                    .findFirst()
                    .orElseThrow();
            long stepBits = bits(hole < kept.size() ? Math.max(1, alignment(kept.get(hole))) : strictest);
            if (usedBits(kept) % stepBits == 0 && hole == kept.size()) {
                break;
            }
            int culprit = IntStream.iterate(hole - 1, position -> position >= 0, position -> position - 1)
                    .filter(position ->
                            problems.stream().anyMatch(problem -> problem.bitsOf(kept.get(position)) % stepBits != 0))
                    .findFirst()
                    .orElse(hole - 1);
            odd.add(kept.remove(culprit));
        }
        odd.sort(Comparator.<Integer>comparingLong(index -> -alignment(index)).thenComparing(index -> index));
        return Stream.concat(kept.stream(), odd.stream()).toList();
    }

    /** The first move that saves room, between the first of these holes and one of the others. */
    private Optional<List<Integer>> closingOne(List<Integer> order, List<Integer> holes) {
        long used = usedBits(order);
        int first = holes.getFirst();
        return holes.stream()
                .skip(1)
                .flatMap(other -> Stream.concat(movesInto(first, other, order), movesInto(other, first, order)))
                .filter(changed ->
                        usedBits(changed) < used && precedence.enforce(changed).equals(changed))
                .findFirst();
    }

    /** The orders with one member from before a hole, or else the last few, moved into another hole. */
    private static Stream<List<Integer>> movesInto(int hole, int otherHole, List<Integer> order) {
        List<Integer> starts = IntStream.iterate(
                        otherHole - 1, from -> from >= (hole < otherHole ? hole : 0), from -> from - 1)
                .limit(MEMBERS_BACK)
                .boxed()
                .toList();
        return Stream.concat(
                starts.stream().map(from -> withMove(order, from, from + 1, hole)),
                starts.stream().skip(1).map(from -> withMove(order, from, otherHole, hole)));
    }

    /** The order with those between two positions put before a third. */
    private static List<Integer> withMove(List<Integer> order, int from, int to, int before) {
        List<Integer> changed = new ArrayList<>(order);
        if (before < from) {
            Collections.rotate(changed.subList(before, to), to - from);
        } else if (before > to) {
            Collections.rotate(changed.subList(from, before), from - to);
        }
        return changed;
    }

    private boolean meetsLowerBound(List<Integer> order) {
        return problems.stream()
                .allMatch(problem ->
                        problem.bound(problem.place(order), problem.bitsFrom(order.size())) <= problem.lowerBound());
    }

    /** The positions that follow a hole, and the end. */
    private List<Integer> holes(List<Integer> order) {
        List<Integer> holes = new ArrayList<>();
        List<Placer> placers = starts();
        for (int position = 0; position < order.size(); position++) {
            if (holeBefore(order.get(position), placers) > 0) {
                holes.add(position);
            }
            placers = then(placers, order.get(position));
        }
        holes.add(order.size());
        return holes;
    }

    private long usedBits(List<Integer> order) {
        placementsLeft -= (long) order.size() * problems.size();
        return problems.stream()
                .mapToLong(problem -> problem.place(order).usedBits())
                .sum();
    }

    private long holeBefore(int index, List<Placer> placers) {
        long hole = 0;
        for (int i = 0; i < placers.size(); i++) {
            OrderProblem problem = problems.get(i);
            hole += problem.then(placers.get(i), index).usedBits()
                    - placers.get(i).usedBits()
                    - problem.bitsOf(index);
        }
        return hole;
    }

    private List<Placer> starts() {
        return problems.stream().map(OrderProblem::start).toList();
    }

    private List<Placer> then(List<Placer> placers, int index) {
        return IntStream.range(0, placers.size())
                .mapToObj(i -> problems.get(i).then(placers.get(i), index))
                .toList();
    }
}
