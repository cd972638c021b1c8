package dev.truesize.layout.record;

/** The rule that gave a member its offset. */
public enum Placement {
    /** At the first free byte that suits its alignment. */
    NEXT_ALIGNED,
    /** At 0, like every member of a union. */
    UNION_START,
    /** A bit-field at the first free bit, where it fits in a unit of its type. */
    BITS_FIT,
    /** A bit-field at the first free bit, because packing or the target lets it cross units. */
    BITS_UNALIGNED,
    /** A bit-field moved up, because it would have crossed a unit of its type. */
    BITS_WOULD_STRADDLE,
    /** A bit-field moved up by its own {@code aligned} attribute. */
    BITS_ALIGNED,
    /** Under GCC, a bit-field whose type is aligned beyond its size, and so starts a unit. */
    BITS_OF_ALIGNED_TYPE,
    /** A zero-width bit-field, which ends the unit. */
    ZERO_WIDTH,
    /** A zero-width bit-field that Microsoft's rules ignore, as no bit-field precedes it. */
    ZERO_WIDTH_IGNORED,
    /** Under Microsoft's rules, a bit-field in the unit opened by an earlier one. */
    UNIT_SHARED,
    /** Under Microsoft's rules, a bit-field that opens a whole unit of its type. */
    UNIT_OPENED,
    /** An empty class under {@code [[no_unique_address]]}, which lies over other members. */
    SHARED_ADDRESS,
    /** Moved up, as two objects of one C++ class may not have one address. */
    ADDRESS_TAKEN,
    /** Read from a compiled file, or taken from the compiler. */
    STORED
}
