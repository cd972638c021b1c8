package dev.truesize.target;

/**
 * A layout rule in which a compiler departs from clang. GCC has them all. For each, QuirksTest has a type that GCC lays out
 * as the model does with the quirk, and not as the model does without it.
 */
public enum Quirk {
    /** Of several alignments on one typedef or record the last counts, and not the strictest. */
    LAST_ALIGNED_WINS,
    IGNORES_ALIGNED_ON_ENUM,
    /** {@code _Atomic} may raise an alignment, but never rounds the size up to a power of two. */
    NEVER_PADS_ATOMIC,
    /** An array of atomic values is aligned as one of plain values, whatever a typedef of them asks. */
    ALIGNS_ATOMIC_ARRAY_AS_PLAIN,
    /** On i386 any member that fits the registers of a {@code long long} or a {@code double} is aligned to 4. */
    CAPS_MEMBERS_BY_MACHINE_MODE,
    /** A bit-field is aligned as its attribute asks first, and only then tested against its unit. */
    ALIGNS_BIT_FIELD_BEFORE_FITTING,
    /** A bit-field as wide as an integer counts as that integer, if it already lies where the integer could. */
    TAKES_WHOLE_BIT_FIELD_FOR_INTEGER,
    /** An empty {@code [[no_unique_address]]} member does not end a run of bit-fields. */
    EMPTY_MEMBER_KEEPS_BIT_FIELD_RUN,
    /** A member gets the {@code __alignof__} of its type, and a scalar is not aligned to its size. */
    MS_STRUCT_USES_PREFERRED_ALIGNMENT,
    /** {@code packed} applies to bit-fields, and a bit-field aligns a union. */
    MS_STRUCT_PACKS_BIT_FIELDS,
    /** In a union a bit-field takes its width, and not its whole unit. */
    MS_STRUCT_UNION_TAKES_ONLY_THE_BITS,
    /** After a unit, the need to align is judged at the last bit in use, and not at the unit's end. */
    MS_STRUCT_ALIGNS_FROM_LAST_USED_BIT,
    /** The free bits of the last unit are skipped once more before the first virtual base that holds data. */
    MS_STRUCT_PADS_UNIT_BEFORE_VIRTUAL_BASE,
    /** A class with a {@code [[no_unique_address]]} member is no POD. */
    OVERLAPPING_MEMBER_ENDS_POD,
    NON_PUBLIC_UNNAMED_BIT_FIELD_ENDS_POD,
    /** A class that is no aggregate is no POD, even if all its constructors are defaulted or deleted. */
    ONLY_AGGREGATE_IS_POD,
    /** A {@code [[no_unique_address]]} member keeps room for its empty parts, but lends the rest of a bit-field's unit. */
    OVERLAPPING_MEMBER_KEEPS_EMPTY_PARTS,
    /** An empty virtual base in the tail padding that a member lends does not displace others of its class. */
    OVERLOOKS_VIRTUAL_BASES_IN_LENT_PADDING,
    /** A class may end inside the tail padding that its last member lends. */
    MAY_END_INSIDE_LENT_PADDING,
    /** Packing does not lower the alignment of an empty base or member. */
    NEVER_PACKS_EMPTY_CLASS,
    /** A zero-width bit-field in an empty class does not align the class around it. */
    EMPTY_CLASS_ALIGNS_ONLY_BY_ATTRIBUTE,
    /** A part whose address is taken moves on by its type's own alignment, whatever the packing. */
    RETRIES_AT_UNPACKED_ALIGNMENT,
    NEVER_PACKS_REFERENCE_OR_NON_POD_ARRAY,
    /** A class with a member that {@code packed} left alone no longer counts as packed. */
    UNPACKED_MEMBER_UNPACKS_CLASS,
    /** A class is still nearly empty, and so can be a primary base, when an empty member lies past its vtable pointer. */
    NEARLY_EMPTY_DESPITE_DISPLACED_MEMBER
}
