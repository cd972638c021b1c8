package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.macho.DamageException;
import java.util.concurrent.atomic.AtomicLong;

/** Structures in a damaged file can overlap, so all work that could repeat draws on one sum, which the file's size sets. */
final class Allowance {
    private static final int PER_BYTE = 64;

    private final AtomicLong left;

    Allowance(long bytes) {
        this.left = new AtomicLong((16 << 20) + PER_BYTE * bytes);
    }

    /** Work is counted in bytes read or made. */
    void spend(long cost) {
        if (left.addAndGet(-cost) < 0) {
            throw new DamageException("its entries claim more than a file of this size can hold");
        }
    }
}
