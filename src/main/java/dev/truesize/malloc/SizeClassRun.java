package dev.truesize.malloc;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Neighbouring size classes that are one step apart.
 *
 * @param below the class before the first, or 0
 */
public record SizeClassRun(long below, long step, long last) {
    /** An allocator's classes, up to the one that holds {@code limit} bytes. */
    public static List<SizeClassRun> of(Allocator allocator, long limit) {
        List<SizeClassRun> runs = new ArrayList<>();
        for (long top = 0; top < limit; ) {
            long below = top;
            long step = allocator.blockSize(top + 1) - top;
            while (top < limit && allocator.blockSize(top + 1) == top + step) {
                top += step;
            }
            runs.add(new SizeClassRun(below, step, top));
        }
        return runs;
    }

    public LongStream classes() {
        return LongStream.iterate(below + step, size -> size <= last, size -> size + step);
    }

    public long count() {
        return (last - below) / step;
    }

    /** What a request loses that is one byte too large for the class before. */
    public long worstWaste() {
        return step - 1;
    }
}
