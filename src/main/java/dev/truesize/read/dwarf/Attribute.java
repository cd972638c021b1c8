package dev.truesize.read.dwarf;

import java.util.Arrays;

/** The attributes that are read, with their numbers in DWARF. */
enum Attribute {
    SIBLING(0x01),
    NAME(0x03),
    BYTE_SIZE(0x0b),
    /** Before DWARF 4: from the most significant bit of a storage unit. */
    BIT_OFFSET(0x0c),
    BIT_SIZE(0x0d),
    LINE_TABLE(0x10),
    LANGUAGE(0x13),
    COMPILATION_FOLDER(0x1b),
    CONTAINING_TYPE(0x1d),
    LOWER_BOUND(0x22),
    PRODUCER(0x25),
    UPPER_BOUND(0x2f),
    ACCESSIBILITY(0x32),
    ARTIFICIAL(0x34),
    COUNT(0x37),
    MEMBER_LOCATION(0x38),
    FILE(0x3a),
    LINE(0x3b),
    DECLARATION(0x3c),
    ENCODING(0x3e),
    SPECIFICATION(0x47),
    TYPE(0x49),
    VIRTUALITY(0x4c),
    SIGNATURE(0x69),
    DATA_BIT_OFFSET(0x6b),
    STRING_OFFSETS_BASE(0x72),
    ALIGNMENT(0x88),
    DELETED(0x8a),
    DEFAULTED(0x8b),
    VECTOR(0x2107),
    GNU_SPLIT_FILE(0x2130),
    OBJC_CLASS(0x3fe6);

    static final int KINDS = values().length;

    private static final byte[] ORDINALS = new byte[OBJC_CLASS.code + 1];

    static {
        Arrays.fill(ORDINALS, (byte) -1);
        for (Attribute attribute : values()) {
            ORDINALS[attribute.code] = (byte) attribute.slot();
        }
    }

    private final int code;

    Attribute(int code) {
        this.code = code;
    }

    /** Where an entry keeps its value. */
    @SuppressWarnings("EnumOrdinal")
    int slot() {
        return ordinal();
    }

    /** The slot for an attribute's number, or -1 for one that is not read. */
    static int slotOf(long code) {
        return code >= 0 && code < ORDINALS.length ? ORDINALS[(int) code] : -1;
    }
}
