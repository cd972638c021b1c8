package dev.truesize.malloc;

import static dev.truesize.model.Sizes.alignUp;

/**
 * glibc's malloc: a chunk is the request plus a size word, rounded up to the chunk alignment.
 *
 * <p>A fragmented heap can hand out one step more, when the rest of a free chunk is too small to split off.
 */
record Glibc(int wordSize, int chunkAlignment, long pageSize) implements Allocator {
    /** From here on a chunk may get pages of its own. The threshold rises as such chunks are freed. */
    private static final long LOWEST_MMAP_THRESHOLD = 128 * 1024;

    @Override
    public String name() {
        return "glibc";
    }

    @Override
    public long blockSize(long request) {
        return chunkSize(request) - wordSize;
    }

    @Override
    public long largestBlockSize(long request) {
        long chunk = chunkSize(request);
        if (chunk < LOWEST_MMAP_THRESHOLD) {
            return blockSize(request);
        }
        // Where two words do not fill the alignment, the mapping needs room to move the chunk up.
        long overhead = chunkAlignment == 2 * wordSize ? wordSize : wordSize + chunkAlignment - 1;
        return alignUp(chunk + overhead, pageSize) - chunkAlignment;
    }

    @Override
    public long blockAlignment(long request) {
        return chunkAlignment;
    }

    private long chunkSize(long request) {
        return Math.max(4L * wordSize, alignUp(request + wordSize, chunkAlignment));
    }
}
