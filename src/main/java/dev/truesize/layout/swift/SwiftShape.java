package dev.truesize.layout.swift;

import dev.truesize.model.Sizes;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What a type that holds a value needs to know of it. Sizes are in bytes.
 *
 * @param size without tail padding, which the next property may use
 * @param extraInhabitants how many patterns of its bits are no value of the type, and so can stand for an enum's other cases
 * @param spareBits the bits that no value uses, counted from the lowest of the first byte; null if they are unknown
 * @param addressOnly whether the compiler keeps values out of registers, and so never puts a tag into their spare bits
 */
public record SwiftShape(
        long size,
        long align,
        long extraInhabitants,
        @Nullable BigInteger spareBits,
        boolean addressOnly) {
    /** The most that Swift counts. Apple's systems map nothing below 4 GB, so a reference has that many. */
    public static final long MAX_EXTRA_INHABITANTS = Integer.MAX_VALUE;

    /** Spare bits are not tracked in larger types, which would take as much memory as their values do. */
    static final long MAX_TRACKED_SIZE = 4096;

    static final SwiftShape EMPTY = plain(0, 1);

    /** A shape in which every pattern of bits is a value. */
    static SwiftShape plain(long size, long align) {
        return new SwiftShape(size, align, 0, BigInteger.ZERO, false);
    }

    /** The distance between the elements of an array. */
    public long stride() {
        return Math.max(1, Sizes.alignUp(size, align));
    }

    SwiftShape withExtraInhabitants(long count) {
        return new SwiftShape(size, align, count, spareBits, addressOnly);
    }

    SwiftShape withSpareBits(@Nullable BigInteger bits) {
        return new SwiftShape(size, align, extraInhabitants, bits, addressOnly);
    }

    SwiftShape asAddressOnly() {
        return new SwiftShape(size, align, extraInhabitants, spareBits, true);
    }

    /** The bits from {@code from} up to {@code to}. */
    static BigInteger bitsBetween(long from, long to) {
        return BigInteger.ONE
                .shiftLeft((int) (to - from))
                .subtract(BigInteger.ONE)
                .shiftLeft((int) from);
    }
}
