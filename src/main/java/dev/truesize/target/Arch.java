package dev.truesize.target;

import java.util.Locale;

/** An instruction set. All are little-endian. */
public enum Arch {
    ARM64(8, 16, 16),
    X86_64(8, 8, 16),
    I386(4, 4, 8),
    ARMV7(4, 8, 8),
    ARM64_32(4, 16, 16);

    private final int pointerSize;
    private final int maxBitIntAlign;
    private final int maxAtomicSize;

    Arch(int pointerSize, int maxBitIntAlign, int maxAtomicSize) {
        this.pointerSize = pointerSize;
        this.maxBitIntAlign = maxBitIntAlign;
        this.maxAtomicSize = maxAtomicSize;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public int pointerSize() {
        return pointerSize;
    }

    public int maxBitIntAlign() {
        return maxBitIntAlign;
    }

    /** The largest value that {@code _Atomic} pads to a power of two. */
    public int maxAtomicSize() {
        return maxAtomicSize;
    }

    public boolean isBigEndian() {
        return false;
    }
}
