package dev.truesize.advice;

import dev.truesize.layout.LaidOutType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The best order of a type whose members move in pieces, as its text has them. It keeps apart what the type does.
 *
 * @param indexes the present position of each piece, in the new order
 * @param moved the present positions of the fewest that must be picked up
 * @param savings one for each form of the type, on each target
 */
public record PieceOrder(List<Integer> indexes, Set<Integer> moved, List<Saving> savings) {
    /** Each cut that is tried alone costs a search. */
    private static final int MAX_CUTS_TRIED = 32;

    /** One form of the type. Each piece is given by the positions of its members, and all members are in one. */
    public record Form(LaidOutType type, List<List<Integer>> pieces) {
        /** With each member as a piece of its own. */
        static Form of(LaidOutType type) {
            return new Form(
                    type,
                    IntStream.range(0, type.members().size()).mapToObj(List::of).toList());
        }

        LaidOutType reordered(List<Integer> order) {
            return type.reordered(
                    order.stream().flatMap(index -> pieces.get(index).stream()).toList());
        }
    }

    /**
     * The pieces after the first {@code movable} stay at the end.
     *
     * @param cuts the positions that no piece crosses unless that saves more, the most important first
     * @param groups the pieces among which no other comes unless that saves more
     */
    public static PieceOrder best(
            List<Form> forms, int movable, Precedence precedence, List<Integer> cuts, List<Set<Integer>> groups) {
        Order free = OrderSearch.best(forms, movable, precedence).order();
        Order order =
                free.moved().isEmpty() || cuts.isEmpty() ? free : keepingCuts(forms, movable, precedence, cuts, free);
        for (Set<Integer> group : groups) {
            order = OrderSearch.bestAmong(forms, movable, precedence, order.closing(group), order);
        }
        List<Integer> indexes = order.indexes();
        return new PieceOrder(
                indexes,
                order.moved(),
                forms.stream()
                        .map(form -> new Saving(form.type(), form.reordered(indexes), OptionalLong.empty(), List.of()))
                        .toList());
    }

    /** With no regard for paragraphs or groups. */
    public static PieceOrder best(List<Form> forms, int movable, Precedence precedence) {
        return best(forms, movable, precedence, List.of(), List.of());
    }

    private static Order keepingCuts(
            List<Form> forms, int movable, Precedence precedence, List<Integer> cuts, Order free) {
        Order withAll =
                OrderSearch.best(forms, movable, precedence.withCuts(cuts)).order();
        if (withAll.total() <= free.total()) {
            return withAll;
        }
        Order best = free;
        List<Integer> kept = new ArrayList<>();
        int triesLeft = MAX_CUTS_TRIED;
        for (int cut : cuts) {
            kept.add(cut);
            if (best.crosses(cut)) {
                Order tried = triesLeft-- <= 0
                        ? withAll
                        : OrderSearch.best(forms, movable, precedence.withCuts(kept))
                                .order();
                // One more cut is not worth a longer diff.
                if (tried.total() > best.total()
                        || tried.moved().size() > best.moved().size() + 1) {
                    kept.removeLast();
                } else {
                    best = tried;
                }
            }
        }
        return best;
    }

    public boolean saves() {
        return savings.stream().anyMatch(saving -> saving.size() > 0)
                && savings.stream().noneMatch(saving -> saving.size() < 0);
    }
}
