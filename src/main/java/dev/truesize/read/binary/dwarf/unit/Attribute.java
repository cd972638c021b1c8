package dev.truesize.read.binary.dwarf.unit;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The attributes that are read, with their numbers in DWARF. */
public enum Attribute {
    SIBLING(0x01),
    LOCATION(0x02),
    NAME(0x03),
    BYTE_SIZE(0x0b),
    /** Before DWARF 4: from the most significant bit of a storage unit. */
    BIT_OFFSET(0x0c),
    BIT_SIZE(0x0d),
    LINE_TABLE(0x10),
    LOW_PC(0x11),
    HIGH_PC(0x12),
    LANGUAGE(0x13),
    COMPILATION_FOLDER(0x1b),
    CONSTANT(0x1c),
    CONTAINING_TYPE(0x1d),
    INLINE(0x20),
    LOWER_BOUND(0x22),
    PRODUCER(0x25),
    PROTOTYPED(0x27),
    UPPER_BOUND(0x2f),
    ABSTRACT_ORIGIN(0x31),
    ACCESSIBILITY(0x32),
    ARTIFICIAL(0x34),
    CALLING_CONVENTION(0x36),
    COUNT(0x37),
    MEMBER_LOCATION(0x38),
    FILE(0x3a),
    LINE(0x3b),
    DECLARATION(0x3c),
    ENCODING(0x3e),
    EXTERNAL(0x3f),
    SPECIFICATION(0x47),
    TYPE(0x49),
    VIRTUALITY(0x4c),
    VTABLE_SLOT(0x4d),
    RANGES(0x55),
    CALL_COLUMN(0x57),
    CALL_FILE(0x58),
    CALL_LINE(0x59),
    SIGNATURE(0x69),
    DATA_BIT_OFFSET(0x6b),
    LINKAGE_NAME(0x6e),
    STRING_OFFSETS_BASE(0x72),
    ADDRESSES_BASE(0x73),
    RANGES_BASE(0x74),
    DWO_NAME(0x76),
    LVALUE_ONLY(0x77),
    RVALUE_ONLY(0x78),
    CALL_RETURN_PC(0x7d),
    CALL_ORIGIN(0x7f),
    ALIGNMENT(0x88),
    DELETED(0x8a),
    DEFAULTED(0x8b),
    MIPS_LINKAGE_NAME(0x2007),
    VECTOR(0x2107),
    TEMPLATE_NAME(0x2110),
    GNU_DWO_NAME(0x2130),
    GNU_DWO_ID(0x2131),
    GNU_RANGES_BASE(0x2132),
    GNU_ADDRESSES_BASE(0x2133),
    OBJC_CLASS(0x3fe6),
    OBJC_IMPLEMENTED(0x3fec);

    static final int KINDS = values().length;

    private static final Map<Long, Attribute> BY_CODE = Arrays.stream(values())
            .collect(Collectors.toMap(attribute -> (long) attribute.code, attribute -> attribute));

    private final int code;

    Attribute(int code) {
        this.code = code;
    }

    /** Where an entry keeps its value. */
    @SuppressWarnings("EnumOrdinal")
    int slot() {
        return ordinal();
    }

    /** Null for an attribute that is not read. */
    static @Nullable Attribute of(long code) {
        return BY_CODE.get(code);
    }

    /** Whether the first pass needs this attribute of an entry with this tag, to tell one record from another. */
    boolean shapes(int tag) {
        return switch (this) {
            case NAME,
                    BYTE_SIZE,
                    BIT_OFFSET,
                    BIT_SIZE,
                    UPPER_BOUND,
                    COUNT,
                    MEMBER_LOCATION,
                    DECLARATION,
                    ENCODING,
                    DATA_BIT_OFFSET,
                    ALIGNMENT,
                    VIRTUALITY,
                    VECTOR -> true;
            case LINE, SPECIFICATION, SIGNATURE -> Tag.isRecord(tag);
            case TYPE -> !Tag.isRecord(tag);
            default -> false;
        };
    }
}
