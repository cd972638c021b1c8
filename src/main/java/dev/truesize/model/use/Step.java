package dev.truesize.model.use;

import dev.truesize.model.Location;

/** Something that code does with the pointer in a slot. Testing the pointer for null is no step. */
public record Step(Slot from, Action action, Location location) implements Fact {
    /** The length of an access that no constant bounds. */
    public static final long UNBOUNDED = Long.MAX_VALUE;

    /** What is done. */
    public sealed interface Action {}

    /** An action that leaves a pointer in another slot. */
    public sealed interface Move extends Action {
        Slot to();
    }

    /** An assignment, an argument or a result. */
    public record Copy(Slot to) implements Move {}

    /** A constant is added. It is negative for a step back. */
    public record Offset(Slot to, long bytes) implements Move {}

    /** The pointer is given to a function that may hand it back, and the call leaves its result in {@code result}. */
    public record Lend(Slot result) implements Action {}

    /** A cast to a pointer to anything but {@code void} or {@code char}. */
    public record Retype(Slot to, String pointee, long size, long alignment) implements Move {}

    /** So many bytes are read or written, from where the pointer points. */
    public record Access(long bytes, boolean onlyClears) implements Action {}

    /**
     * Code nearby suggests that the pointer is used for so many bytes, or {@link #UNBOUNDED} if it loses all trace of its
     * array. The use is a step of its own.
     */
    public record Span(long bytes) implements Action {}

    /** The pointer is subtracted from, or compared with, the one in {@code other}. */
    public record Measure(Slot other) implements Action {}

    /** A library is given pointers from this slot, and may compare one with another, as {@code std::set} does. */
    public record Sort() implements Action {}

    /** The block is freed or reallocated. */
    public record Release() implements Action {}

    /** The pointer is compared with another for equality. */
    public record Compare() implements Action {}

    /** The pointer goes where it cannot be followed. {@code predicate} says how: "is passed to ioctl". */
    public record Escape(String predicate) implements Action {}
}
