package dev.truesize.report.sheet;

import dev.truesize.report.Words;

/**
 * A line of a layout table: a member, or the gap before one or at the end.
 *
 * @param depth 0 for a direct member, 1 for a member of that, and so on
 * @param remark a few words beside the name, such as where an ivar comes from
 * @param explanation the rule behind the offset; empty when none was asked for
 * @param innerPaddingBits the padding inside a member whose own members have no rows
 */
public record Row(
        Kind kind,
        int depth,
        long bitOffset,
        long bitSize,
        String type,
        String name,
        String remark,
        String explanation,
        Origin origin,
        long innerPaddingBits) {
    Row(
            Kind kind,
            int depth,
            long bitOffset,
            long bitSize,
            String type,
            String name,
            String remark,
            String explanation) {
        this(kind, depth, bitOffset, bitSize, type, name, remark, explanation, Origin.OWN, 0);
    }

    /** Whose bytes a row stands for. */
    public enum Origin {
        OWN,
        /** The row belongs to a superclass, or lies inside a base. */
        INHERITED,
        /** The row is a base class itself. */
        BASE
    }

    public enum Kind {
        MEMBER,
        BIT_FIELD,
        /** A member that follows one of unknown size. */
        UNPLACED,
        /** A member of unknown size and alignment. */
        UNSIZED,
        HOLE,
        TAIL_PADDING
    }

    static Row gap(Kind kind, int depth, long fromBit, long toBit, String explanation) {
        return new Row(
                kind,
                depth,
                fromBit,
                toBit - fromBit,
                "",
                kind == Kind.HOLE ? "(hole)" : "(tail padding)",
                "",
                explanation);
    }

    Row asInherited() {
        return origin == Origin.OWN
                ? new Row(
                        kind,
                        depth,
                        bitOffset,
                        bitSize,
                        type,
                        name,
                        remark,
                        explanation,
                        Origin.INHERITED,
                        innerPaddingBits)
                : this;
    }

    public boolean inherited() {
        return origin != Origin.OWN;
    }

    /** Whether the offset is known. */
    public boolean isPlaced() {
        return kind != Kind.UNPLACED && kind != Kind.UNSIZED;
    }

    public String sizeInWords() {
        return kind == Kind.UNSIZED ? "?" : Words.size(bitSize, kind == Kind.BIT_FIELD);
    }

    public boolean isGap() {
        return kind == Kind.HOLE || kind == Kind.TAIL_PADDING;
    }

    /** What has to be equal for two targets to have the same row. They may spell its type differently. */
    public Row placeOnly() {
        return new Row(kind, depth, bitOffset, bitSize, "", name, "", explanation);
    }
}
