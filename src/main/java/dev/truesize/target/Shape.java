package dev.truesize.target;

/** A type's {@code sizeof} and {@code _Alignof}, in bytes. */
public record Shape(long size, long align) {
    /** Aligned to its own size. */
    public static Shape natural(long size) {
        return new Shape(size, size);
    }
}
