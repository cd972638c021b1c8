package dev.truesize.layout.record;

import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.model.Field;

/** Where a member lies in the record that declares it, and why. */
public record FieldLayout(Field field, long bitOffset, long bitSize, Alignment alignment, Placement placement) {
    /** The byte that holds the member's first bit. */
    public long byteOffset() {
        return bitOffset / Byte.SIZE;
    }

    public long byteSize() {
        return bytesFor(bitSize);
    }

    public long bitEnd() {
        return Math.addExact(bitOffset, bitSize);
    }

    /** The same member, seen from {@code distance} bits earlier. */
    public FieldLayout movedBy(long distance) {
        return new FieldLayout(field, Math.addExact(bitOffset, distance), bitSize, alignment, placement);
    }

    /** Whether it is an empty class that lies over other members. */
    public boolean takesNoRoom() {
        return bitSize == 0 && field.sharesAddress();
    }
}
