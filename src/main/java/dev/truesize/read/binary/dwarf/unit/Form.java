package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.DamageException;

/** How an attribute's value is stored. DWARF's forty forms come down to these, and a width. */
enum Form {
    NUMBER,
    SIGNED,
    /** The value is in the abbreviation. */
    IMPLICIT,
    /** A length, and then an expression. */
    BLOCK,
    STRING,
    STRING_OFFSET,
    LINE_STRING_OFFSET,
    SUPPLEMENT_STRING_OFFSET,
    STRING_INDEX,
    UNIT_REFERENCE,
    SECTION_REFERENCE,
    SUPPLEMENT_REFERENCE,
    TYPE_SIGNATURE,
    ADDRESS,
    ADDRESS_INDEX,
    RANGES_INDEX,
    /** The entry itself says which form it has. */
    INDIRECT;

    /** The width of a number in LEB128. */
    static final int VARIABLE = -1;

    static final int FLAG_PRESENT = 0x19;
    static final int IMPLICIT_CONST = 0x21;

    /** What the widths of a unit's values depend on. */
    public record Widths(int version, int offset, int address) {}

    static Form of(long code) {
        return switch ((int) code) {
            case 0x0d -> SIGNED;
            case FLAG_PRESENT, IMPLICIT_CONST -> IMPLICIT;
            case 0x03, 0x04, 0x09, 0x0a, 0x18 -> BLOCK;
            case 0x08 -> STRING;
            case 0x0e -> STRING_OFFSET;
            case 0x1f -> LINE_STRING_OFFSET;
            case 0x1d, 0x1f21 -> SUPPLEMENT_STRING_OFFSET;
            case 0x1a, 0x25, 0x26, 0x27, 0x28, 0x1f02 -> STRING_INDEX;
            case 0x11, 0x12, 0x13, 0x14, 0x15 -> UNIT_REFERENCE;
            case 0x10 -> SECTION_REFERENCE;
            case 0x1c, 0x24, 0x1f20 -> SUPPLEMENT_REFERENCE;
            case 0x20 -> TYPE_SIGNATURE;
            case 0x01 -> ADDRESS;
            case 0x1b, 0x29, 0x2a, 0x2b, 0x2c, 0x1f01 -> ADDRESS_INDEX;
            case 0x23 -> RANGES_INDEX;
            case 0x16 -> INDIRECT;
            default -> NUMBER;
        };
    }

    /** The bytes of the number that a value is, or that a block starts with. */
    static int width(long code, Widths widths) {
        return switch ((int) code) {
            case 0x08, FLAG_PRESENT, IMPLICIT_CONST -> 0;
            case 0x0a, 0x0b, 0x0c, 0x11, 0x25, 0x29 -> 1;
            case 0x03, 0x05, 0x12, 0x26, 0x2a -> 2;
            case 0x27, 0x2b -> 3;
            case 0x04, 0x06, 0x13, 0x1c, 0x28, 0x2c -> 4;
            case 0x07, 0x14, 0x20, 0x24 -> 8;
            case 0x1e -> 16;
            case 0x01 -> widths.address();
            case 0x10 -> widths.version() == 2 ? widths.address() : widths.offset();
            case 0x0e, 0x17, 0x1d, 0x1f, 0x1f20, 0x1f21 -> widths.offset();
            case 0x09, 0x0d, 0x0f, 0x15, 0x16, 0x18, 0x1a, 0x1b, 0x22, 0x23, 0x1f01, 0x1f02 -> VARIABLE;
            default -> throw new DamageException("an attribute has the unknown form 0x" + Long.toHexString(code));
        };
    }
}
