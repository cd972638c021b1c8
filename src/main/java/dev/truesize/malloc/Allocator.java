package dev.truesize.malloc;

import dev.truesize.model.InputException;
import dev.truesize.model.Range;

/** Predicts the usable size of the block behind a {@code malloc} or {@code calloc}. Predicting allocates nothing. */
public sealed interface Allocator permits SizeClasses, Glibc, Musl {
    /** Requests above this are refused, which keeps every rounding within a {@code long}. */
    long MAX_REQUEST = 1L << 60;

    String name();

    /** The smallest block that this request can get. On Apple systems, {@code malloc_good_size}. */
    long blockSize(long request);

    /** The largest block that it can get, which depends on what the process freed before. */
    long largestBlockSize(long request);

    /** The alignment of the block's address. */
    long blockAlignment(long request);

    /** What {@code malloc_size} or {@code malloc_usable_size} may report. */
    default Range reportedSize(long request) {
        return block(request);
    }

    /** Every block that this request may get. */
    default Range block(long request) {
        if (request < 0 || request > MAX_REQUEST) {
            throw new InputException("a request must be from 0 to " + MAX_REQUEST + " bytes, not " + request);
        }
        return new Range(blockSize(request), largestBlockSize(request));
    }

    /** The size of the class below the one this request falls in, or 0 if it is in the first. */
    default long blockBelow(long request) {
        long block = blockSize(request);
        long fits = 0;
        long tooLarge = request;
        while (tooLarge - fits > 1) {
            long middle = fits + (tooLarge - fits) / 2;
            if (blockSize(middle) < block) {
                fits = middle;
            } else {
                tooLarge = middle;
            }
        }
        return fits;
    }
}
