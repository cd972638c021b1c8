package dev.truesize.advice;

import dev.truesize.layout.LaidOutType;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The best order of a type whose members move in pieces, as its text has them.
 *
 * @param indexes the present position of each piece, in the new order
 * @param moved the present positions of the fewest that must be picked up
 * @param savings one for each form of the type, on each target
 */
public record PieceOrder(List<Integer> indexes, Set<Integer> moved, List<Saving> savings) {
    /** One form of the type. Each piece is given by the positions of its members, and all members are in one. */
    public record Form(LaidOutType type, List<List<Integer>> pieces) {}

    /** The pieces after the first {@code movable} stay at the end. */
    public static PieceOrder best(List<Form> forms, int movable, Precedence precedence) {
        Order order = OrderSearch.best(
                        forms.stream()
                                .map(form -> OrderProblem.of(form.type()).grouped(form.pieces()))
                                .toList(),
                        movable,
                        precedence)
                .order();
        return new PieceOrder(
                order.indexes(),
                order.moved(),
                forms.stream()
                        .map(form -> new Saving(
                                form.type(),
                                form.type()
                                        .reordered(order.indexes().stream()
                                                .flatMap(index -> form.pieces().get(index).stream())
                                                .toList()),
                                OptionalLong.empty(),
                                List.of()))
                        .toList());
    }

    public boolean saves() {
        return savings.stream().anyMatch(saving -> saving.size() > 0)
                && savings.stream().noneMatch(saving -> saving.size() < 0);
    }
}
