package dev.truesize.profile.result;

import java.util.stream.Stream;

/** Some live blocks: the bytes that were asked for, and those that the allocator handed out. */
public record Usage(long blocks, long requestedBytes, long blockBytes) {
    public static final Usage NONE = new Usage(0, 0, 0);

    public static Usage sum(Stream<Usage> parts) {
        return parts.reduce(NONE, Usage::plus);
    }

    public Usage plus(Usage other) {
        return new Usage(blocks + other.blocks, requestedBytes + other.requestedBytes, blockBytes + other.blockBytes);
    }

    public long roundingBytes() {
        return blockBytes - requestedBytes;
    }
}
