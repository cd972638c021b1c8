package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;

/** The way of a size or a length, to the code that counts on its value. */
public sealed interface SizeFact extends Fact {
    String COMPARED = "may have its size compared with a number";
    String IN_PART = "has a part of its size taken";
    String UNKNOWN_USE = "has its size used for more than allocating, clearing or copying";

    /** A slot is given a number, of about so many bytes, that rests on the size of these types. */
    record Taken(Slot slot, List<String> types, long bytes, Location location) implements SizeFact {}

    /** A call gives a parameter this constant. */
    record Given(Slot parameter, long value) implements SizeFact {}

    /** A parameter is an index or a length of an array member. {@code otherwise} holds if it is given more than {@code most}. */
    record Limited(Slot parameter, long most, Use otherwise) implements SizeFact {}

    /** The number in one slot rests on that in another. */
    record Copied(Slot from, Slot to) implements SizeFact {}

    /** The number in one slot is a part of that in another. */
    record Reduced(Slot from, Slot to, Location location) implements SizeFact {}

    /** Code counts on the number in a slot, as {@code predicate} says. A size below {@code least} may shrink unnoticed. */
    record Relied(Slot slot, long least, String predicate, Location location) implements SizeFact {}

    /** The number in a slot is used in a way that is not known to suit any size. */
    record Unexplained(Slot slot, Location location) implements SizeFact {}

    /** Any file can ask for the number in a slot by this word: a constant's, an enumerator's or a function's name. */
    record Holder(Slot slot, String word) implements SizeFact {}

    /** The allocator is given the number in a slot. */
    record Requested(Slot slot) implements SizeFact {}

    /** The number in a slot sizes a block, which is used for these records alone. */
    record Allocated(Slot request, List<String> contents, Location location) implements SizeFact {}

    /** A function returns a block with no type, or else {@code takesObject} as such a block. */
    record Wrapper(String function, boolean takesObject) implements SizeFact {}
}
