package dev.truesize.audit.safety;

/** Whether a type's members can be reordered. A reason is a clause that ends with its file and line. */
public sealed interface Outcome {
    /** Every use is of a kind that does not depend on the order. {@code seenInUse} is false if only a header was read. */
    record Safe(boolean seenInUse) implements Outcome {}

    /** Some use could not be followed. */
    record InDoubt(String reason) implements Outcome {}

    /** Some use depends on the order. */
    record WouldBreak(String reason) implements Outcome {}
}
