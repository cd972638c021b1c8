package dev.truesize.advice;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.record.Placer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Orders that are quick to find and often the best, for any number of members. */
final class RulesOfThumb {
    private static final int LOOKAHEAD = 64;

    /** How many members may be placed in trying single moves. */
    private static final int ALLOWANCE = 200_000;

    private final List<OrderProblem> problems;
    private final List<Integer> movable;
    private final List<Integer> fixed;
    private final Precedence precedence;
    private long placementsLeft = ALLOWANCE;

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
        return Stream.of(
                        oneMoveAtATime(),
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
    private List<Integer> oneMoveAtATime() {
        List<Integer> order = movable;
        while (!meetsLowerBound(order)) {
            List<Integer> before = order;
            long least = usedBits(order);
            for (int hole : holes(before)) {
                for (int from = 0; from < before.size() && placementsLeft > 0; from++) {
                    List<Integer> changed = new ArrayList<>(before);
                    changed.add(from < hole ? hole - 1 : hole, changed.remove(from));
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
