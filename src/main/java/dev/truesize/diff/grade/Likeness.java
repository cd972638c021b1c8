package dev.truesize.diff.grade;

/** How two types stand to each other, from the best case to the worst. */
enum Likeness {
    SAME,
    /** Other types, whose bytes mean the same: an enum and an integer, or a {@code void *} and any other pointer. */
    INTERCHANGEABLE,
    /** There is no case for them, or a part of one is not described. */
    UNKNOWN,
    DIFFERENT;

    Likeness and(Likeness other) {
        return compareTo(other) >= 0 ? this : other;
    }

    static Likeness sameIf(boolean holds) {
        return holds ? SAME : DIFFERENT;
    }
}
