package dev.truesize.read.binary.dwarf;

/** The numbers that DWARF gives the kinds of entry that bear on a layout. */
final class Tag {
    static final int ARRAY = 0x01;
    static final int CLASS = 0x02;
    static final int ENUMERATION = 0x04;
    static final int FORMAL_PARAMETER = 0x05;
    static final int MEMBER = 0x0d;
    static final int POINTER = 0x0f;
    static final int REFERENCE = 0x10;
    static final int STRUCTURE = 0x13;
    static final int SUBROUTINE = 0x15;
    static final int TYPEDEF = 0x16;
    static final int UNION = 0x17;
    static final int UNSPECIFIED_PARAMETERS = 0x18;
    static final int INHERITANCE = 0x1c;
    static final int POINTER_TO_MEMBER = 0x1f;
    static final int SUBRANGE = 0x21;
    static final int BASE = 0x24;
    static final int CONST = 0x26;
    static final int SUBPROGRAM = 0x2e;
    static final int VARIANT_PART = 0x33;
    static final int VOLATILE = 0x35;
    static final int RESTRICT = 0x37;
    static final int MODULE = 0x1e;
    static final int NAMESPACE = 0x39;
    static final int UNSPECIFIED_TYPE = 0x3b;
    static final int RVALUE_REFERENCE = 0x42;
    static final int TEMPLATE_ALIAS = 0x43;
    static final int ATOMIC = 0x47;
    static final int SKELETON_UNIT = 0x4a;
    static final int POINTER_AUTHENTICATION = 0x4300;

    private Tag() {}

    static boolean isRecord(int tag) {
        return tag == STRUCTURE || tag == CLASS || tag == UNION;
    }

    static boolean isPointer(int tag) {
        return tag == POINTER || tag == REFERENCE || tag == RVALUE_REFERENCE;
    }

    /** Whether it leaves the layout of the type inside it as it is. */
    static boolean isQualifier(int tag) {
        return tag == CONST || tag == VOLATILE || tag == RESTRICT || tag == POINTER_AUTHENTICATION;
    }

    /** Whether the first pass needs its attributes, to tell one record from another. */
    static boolean shapesRecords(int tag) {
        return switch (tag) {
            case ARRAY,
                    ENUMERATION,
                    MEMBER,
                    TYPEDEF,
                    INHERITANCE,
                    POINTER_TO_MEMBER,
                    SUBRANGE,
                    BASE,
                    NAMESPACE,
                    ATOMIC -> true;
            default -> isRecord(tag) || isQualifier(tag);
        };
    }
}
