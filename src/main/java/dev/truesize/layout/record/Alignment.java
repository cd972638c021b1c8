package dev.truesize.layout.record;

import dev.truesize.model.CType;

/** The alignment that a member ends up with, in bytes, and what had the last word on it. */
public record Alignment(long bytes, Source source) {
    /** What can decide an alignment. */
    public enum Source {
        TYPE,
        ATTRIBUTE,
        PACKED,
        PRAGMA_PACK,
        MS_STRUCT
    }

    public Alignment atLeast(long floor, Source why) {
        return floor > bytes ? new Alignment(floor, why) : this;
    }

    /** Lowers the alignment to {@code cap}, unless that is {@link CType#NATURAL}. */
    public Alignment atMost(long cap, Source why) {
        return cap != CType.NATURAL && cap < bytes ? new Alignment(cap, why) : this;
    }
}
