package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;

/** The way of a number that {@code sizeof} gave, to the code that may count on its present value. */
public sealed interface SizeFact extends Fact {
    String COMPARED = "has its size compared with a number";

    /** A slot is given a number, of about so many bytes, that rests on the size of these types. */
    record Taken(Slot slot, List<String> types, long bytes) implements SizeFact {}

    /** The number in one slot rests on that in another. */
    record Copied(Slot from, Slot to) implements SizeFact {}

    /** Code counts on the number in a slot, as {@code predicate} says. A size below {@code least} may shrink unnoticed. */
    record Relied(Slot slot, long least, String predicate, Location location) implements SizeFact {}
}
