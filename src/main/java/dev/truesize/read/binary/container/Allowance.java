package dev.truesize.read.binary.container;

import java.util.concurrent.atomic.AtomicLong;

/** Structures in a damaged file can overlap or loop, so all work that could repeat draws on one sum. */
public final class Allowance {
    private final AtomicLong left;

    public Allowance(long bytes) {
        this.left = new AtomicLong(bytes);
    }

    public void add(long bytes) {
        left.addAndGet(bytes);
    }

    /** Work is counted in bytes read or made. */
    public void spend(long bytes) {
        if (left.addAndGet(-bytes) < 0) {
            throw new DamageException("its entries claim more than a file of this size can hold");
        }
    }
}
