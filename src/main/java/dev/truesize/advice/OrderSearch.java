package dev.truesize.advice;

import dev.truesize.layout.record.Placer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the order with the least total size that makes no target's larger, and among those one with few moves.
 *
 * <p>Rules of thumb give a first answer. A branch-and-bound search then looks for a smaller size, and again for fewer
 * moves. Up to {@link #EXACT_LIMIT} members it always runs to its end; above that it has an allowance of steps.
 */
final class OrderSearch {
    static final int EXACT_LIMIT = 12;
    private static final int ALLOWANCE = 30_000;

    private final List<PieceOrder.Form> forms;
    private final List<OrderProblem> problems;
    private final List<Separation> separations = new ArrayList<>();

    /** The members after this many stay at the end. */
    private final int movable;

    private final Precedence precedence;
    private final List<Integer> original;
    private final long[] presentSizes;
    private Order best;

    private final List<Integer> path = new ArrayList<>();
    private final Map<Stage, List<Partial>> visited = new HashMap<>();
    private long stepsLeft;

    /** The best order found, and what is known of the others. */
    record Result(Order order, Advice.Search search) {}

    /** The members placed, as bits, and the last of them that did not move. */
    private record Stage(long placed, int lastKept) {}

    /** How far each target has got, and how many members have stayed in order. */
    private record Partial(List<Placer> placers, int kept) {
        boolean isNoWorseThan(Partial other) {
            for (int i = 0; i < placers.size(); i++) {
                if (!placers.get(i).isNoWorseThan(other.placers.get(i))) {
                    return false;
                }
            }
            return kept >= other.kept;
        }
    }

    private OrderSearch(List<PieceOrder.Form> forms, int movable, Precedence precedence) {
        this.precedence = precedence.withCuts(List.of());
        this.forms = forms;
        this.problems = forms.stream()
                .map(form -> OrderProblem.of(form.type()).grouped(form.pieces()))
                .toList();
        this.movable = movable;
        this.original =
                IntStream.range(0, problems.getFirst().pieces().size()).boxed().toList();
        this.presentSizes =
                problems.stream().mapToLong(problem -> problem.size(original)).toArray();
        this.best = new Order(original, Arrays.stream(presentSizes).sum(), Set.of());
    }

    static Result best(List<PieceOrder.Form> forms, int movable, Precedence precedence) {
        return new OrderSearch(forms, movable, precedence).run();
    }

    /** The best of these orders if it is allowed and as small as {@code known}, and otherwise that one. */
    static Order bestAmong(
            List<PieceOrder.Form> forms, int movable, Precedence precedence, List<List<Integer>> orders, Order known) {
        OrderSearch search = new OrderSearch(forms, movable, precedence);
        search.separate();
        int count = search.original.size();
        orders.stream()
                .filter(order -> search.precedence.enforce(order).equals(order)
                        && order.subList(movable, count).equals(search.original.subList(movable, count)))
                .forEach(search::offer);
        return search.best.total() <= known.total() ? search.best : known;
    }

    private void separate() {
        for (PieceOrder.Form form : forms) {
            separations.add(new Separation(form.type()));
            separations.getLast().constrain(form.pieces(), precedence);
        }
    }

    private Result run() {
        long bound = problems.stream().mapToLong(OrderProblem::lowerBound).sum();
        if (best.total() <= bound) {
            return new Result(best, Advice.Search.MINIMAL);
        }
        separate();
        new RulesOfThumb(problems, movable, precedence)
                .orders()
                .map(precedence::enforce)
                .forEach(this::offer);
        boolean minimal = best.total() <= bound || search(false);
        if (best.moved().size() > 1) {
            search(true);
        }
        if (best.total() > bound && !separations.stream().allMatch(Separation::isEmpty)) {
            return new Result(best, Advice.Search.SEPARATED);
        }
        return new Result(best, minimal ? Advice.Search.MINIMAL : Advice.Search.BOUND_NOT_MET);
    }

    /** Returns false if the search gave up before it had tried every order. */
    private boolean search(boolean forFewerMoves) {
        if (movable >= Long.SIZE - 1) {
            return false;
        }
        visited.clear();
        stepsLeft = movable <= EXACT_LIMIT ? Long.MAX_VALUE : ALLOWANCE;
        extend(
                new Stage(0, -1),
                new Partial(problems.stream().map(OrderProblem::start).toList(), 0),
                problems.stream().mapToLong(problem -> problem.bitsFrom(0)).toArray(),
                forFewerMoves);
        return stepsLeft > 0;
    }

    private void extend(Stage stage, Partial partial, long[] bitsLeft, boolean forFewerMoves) {
        if (!canImprove(stage, partial, bitsLeft, forFewerMoves) || !recordUnlessDominated(stage, partial)) {
            return;
        }
        if (path.size() == movable) {
            offer(Stream.concat(path.stream(), original.stream().skip(movable)).toList());
            return;
        }
        for (int next = 0; next < movable && stepsLeft > 0; next++) {
            if ((stage.placed() >>> next & 1) == 1
                    || !precedence.allows(next, stage.placed())
                    || (!forFewerMoves && precedence.hasOnlyCuts() && hasTwinWaiting(next, stage))) {
                continue;
            }
            stepsLeft--;
            List<Placer> placers = new ArrayList<>(problems.size());
            long[] left = bitsLeft.clone();
            for (int i = 0; i < left.length; i++) {
                placers.add(problems.get(i).then(partial.placers().get(i), next));
                left[i] -= problems.get(i).bitsOf(next);
            }
            long placed = stage.placed() | 1L << next;
            path.add(next);
            if (forFewerMoves && next > stage.lastKept()) {
                extend(new Stage(placed, next), new Partial(placers, partial.kept() + 1), left, true);
            }
            extend(new Stage(placed, stage.lastKept()), new Partial(placers, partial.kept()), left, forFewerMoves);
            path.removeLast();
        }
    }

    private boolean canImprove(Stage stage, Partial partial, long[] bitsLeft, boolean forFewerMoves) {
        long total = 0;
        for (int i = 0; i < bitsLeft.length; i++) {
            long bound = problems.get(i).bound(partial.placers().get(i), bitsLeft[i]);
            if (bound > presentSizes[i]) {
                return false;
            }
            total += bound;
        }
        // A member that was passed over will have to move too.
        int moves = Long.bitCount(stage.placed() | ((1L << (stage.lastKept() + 1)) - 1)) - partial.kept();
        return forFewerMoves ? total <= best.total() && moves < best.moved().size() : total < best.total();
    }

    private boolean recordUnlessDominated(Stage stage, Partial partial) {
        List<Partial> earlier = visited.computeIfAbsent(stage, _ -> new ArrayList<>(2));
        for (Partial other : earlier) {
            if (other.isNoWorseThan(partial)) {
                return false;
            }
        }
        earlier.add(partial);
        return true;
    }

    /** Plain members of one size and alignment can swap places, so only one order of them is tried. */
    private boolean hasTwinWaiting(int index, Stage stage) {
        for (int other = 0; other < index; other++) {
            if ((stage.placed() >>> other & 1) == 0 && areTwins(index, other)) {
                return true;
            }
        }
        return false;
    }

    private boolean areTwins(int index, int otherIndex) {
        for (OrderProblem problem : problems) {
            if (!problem.areTwins(index, otherIndex)) {
                return false;
            }
        }
        return true;
    }

    private void offer(List<Integer> indexes) {
        long total = 0;
        for (int i = 0; i < presentSizes.length; i++) {
            long size = problems.get(i).size(indexes);
            if (size > presentSizes[i]) {
                return;
            }
            total += size;
        }
        Order order = Order.of(indexes, total);
        best = order.isBetterThan(best) && keepsApart(indexes) ? order : best;
    }

    private boolean keepsApart(List<Integer> indexes) {
        return IntStream.range(0, forms.size())
                .allMatch(i -> separations.get(i).isEmpty()
                        || separations.get(i).survivesIn(forms.get(i).reordered(indexes)));
    }
}
