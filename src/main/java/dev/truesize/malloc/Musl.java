package dev.truesize.malloc;

import static dev.truesize.model.Sizes.alignUp;

import dev.truesize.model.Range;
import java.util.Arrays;

/**
 * musl's malloc, from version 1.2.1: a slot is a class of 16-byte units, of which 4 bytes are its header. The block here
 * is the rest of the slot, as {@code malloc_usable_size} only repeats the request.
 */
record Musl(long pageSize) implements Allocator {
    private static final long UNIT = 16;
    private static final long HEADER = 4;
    private static final long MAPPED_FROM = 131_052;

    /** In units, as MuslTest measures them. */
    private static final long[] CLASSES =
            Arrays.stream("""
            1 2 3 4 5 6 7 8 9 10 12 15 18 20 25 31 36 42 50 63 72 84 102 127 146 170 204 255 292 340 409 511 584 682 818 1023
            1169 1364 1637 2047 2340 2730 3276 4095 4680 5460 6552 8191""".split("\\s+")).mapToLong(Long::parseLong).toArray();

    @Override
    public String name() {
        return "musl";
    }

    @Override
    public long blockSize(long request) {
        return request >= MAPPED_FROM
                ? alignUp(request + HEADER + UNIT, pageSize) - HEADER - UNIT
                : CLASSES[classOf(request)] * UNIT - HEADER;
    }

    /** Until some classes are in demand, the next one serves them. */
    @Override
    public long largestBlockSize(long request) {
        int own = request >= MAPPED_FROM ? 0 : classOf(request);
        return own >= 4 && own < 32 && own != 6 ? CLASSES[own | 1] * UNIT - HEADER : blockSize(request);
    }

    @Override
    public Range reportedSize(long request) {
        return Range.of(request);
    }

    @Override
    public long blockAlignment(long request) {
        return UNIT;
    }

    private static int classOf(long request) {
        int found = Arrays.binarySearch(CLASSES, Math.ceilDiv(request + HEADER, UNIT));
        return found < 0 ? -found - 1 : found;
    }
}
