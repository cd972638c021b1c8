package dev.truesize.model;

/** Size arithmetic that throws {@link ArithmeticException} where plain arithmetic would wrap. */
public final class Sizes {
    private Sizes() {}

    /** The first multiple of {@code alignment}, a power of two, that is not below {@code value}. */
    public static long alignUp(long value, long alignment) {
        return Math.addExact(value, alignment - 1) & -alignment;
    }

    public static long bits(long bytes) {
        return Math.multiplyExact(bytes, Byte.SIZE);
    }

    /** The whole bytes that hold this many bits. */
    public static long bytesFor(long bits) {
        return alignUp(bits, Byte.SIZE) / Byte.SIZE;
    }

    /** The first power of two that is not below {@code value}. */
    public static long powerOfTwoAtLeast(long value) {
        return value <= 1 ? 1 : Math.multiplyExact(Long.highestOneBit(value - 1), 2);
    }
}
