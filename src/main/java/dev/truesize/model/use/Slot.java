package dev.truesize.model.use;

/** A place where a pointer or a size can be. A function is known by its USR. */
public sealed interface Slot {
    /** All that is not followed: a pointer from here could be anything, and anything could be done with one put here. */
    Slot UNKNOWN = new Unknown();

    /** See {@link #UNKNOWN}. */
    record Unknown() implements Slot {}

    /** Parameters count from 0, and {@code this} is -1. */
    record Parameter(String function, int index) implements Slot {}

    /** What a function returns. */
    record Result(String function) implements Slot {}

    /** A local variable, or the value of an expression. Two files can each have a function of one USR, such as {@code main}. */
    record Local(String path, String function, int number) implements Slot {}

    /** A global, a member or an enumerator that holds a number. */
    record Named(String id) implements Slot {}

    /** Every member, element and global that points to one kind of record. */
    record Stored(String pointee) implements Slot {}
}
