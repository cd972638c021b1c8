package dev.truesize.heap;

import java.util.BitSet;

/**
 * Which bits were ever seen set in the first bytes of some objects, on a little-endian machine.
 *
 * @param objects how many were examined at the end of their lives
 * @param length how many bits of each were looked at
 */
public record Bits(long objects, BitSet set, long length) {
    public static final Bits NONE = new Bits(0, new BitSet(), Long.MAX_VALUE);

    /** The same, for objects that lie at an offset in the blocks. */
    public Bits from(long byteOffset) {
        int start = (int) Math.min(length, byteOffset * Byte.SIZE);
        return new Bits(objects, set.get(start, Math.max(start, set.length())), length - start);
    }

    public Bits plus(Bits other) {
        BitSet both = (BitSet) set.clone();
        both.or(other.set);
        return new Bits(objects + other.objects, both, Math.min(length, other.length));
    }

    /** How many of a member's low bits were ever used. All of them, for a member that was not looked at. */
    public long usedIn(long bitOffset, long bitSize) {
        return objects == 0 || bitOffset + bitSize > length
                ? bitSize
                : set.get((int) bitOffset, (int) (bitOffset + bitSize)).length();
    }
}
