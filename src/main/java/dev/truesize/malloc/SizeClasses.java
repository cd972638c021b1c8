package dev.truesize.malloc;

import static dev.truesize.model.Sizes.alignUp;

import java.util.List;

/**
 * An allocator that rounds a request up to a step, which grows from one tier of sizes to the next.
 *
 * @param tiers in ascending order; the last has no upper limit
 * @param exactUpTo above this, a freed block of less than twice the size may be handed out whole
 */
record SizeClasses(String name, List<Tier> tiers, long exactUpTo) implements Allocator {
    static final long UNLIMITED = Long.MAX_VALUE;

    /** The step of a tier with four classes between one power of two and the next. */
    static final long QUARTERS = 0;

    /** Requests of at most {@code limit} bytes are rounded up to {@code step}. */
    record Tier(long limit, long step) {}

    @Override
    public long blockSize(long request) {
        long wanted = Math.max(request, 1);
        int index = 0;
        while (wanted > tiers.get(index).limit()) {
            index++;
        }
        long step = tiers.get(index).step();
        return alignUp(wanted, step == QUARTERS ? Long.highestOneBit(wanted - 1) / 4 : step);
    }

    @Override
    public long largestBlockSize(long request) {
        return request <= exactUpTo ? blockSize(request) : 2 * blockSize(request) - 1;
    }

    @Override
    public long blockAlignment(long request) {
        return Math.min(16, blockSize(request));
    }
}
