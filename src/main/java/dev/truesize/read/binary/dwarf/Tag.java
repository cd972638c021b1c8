package dev.truesize.read.binary.dwarf;

import java.util.Set;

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
    static final int TEMPLATE_TYPE = 0x2f;
    static final int TEMPLATE_VALUE = 0x30;
    static final int VARIANT_PART = 0x33;
    static final int VOLATILE = 0x35;
    static final int RESTRICT = 0x37;
    static final int MODULE = 0x1e;
    static final int NAMESPACE = 0x39;
    static final int UNSPECIFIED_TYPE = 0x3b;
    static final int RVALUE_REFERENCE = 0x42;
    static final int TEMPLATE_ALIAS = 0x43;
    static final int ATOMIC = 0x47;
    static final int IMMUTABLE = 0x4b;
    static final int TEMPLATE_TEMPLATE = 0x4106;
    static final int TEMPLATE_PACK = 0x4107;
    static final int POINTER_AUTHENTICATION = 0x4300;

    /** DWARF 5's types of other languages that hold data: string, set, file, interface, coarray and dynamic. */
    private static final Set<Integer> FOREIGN_TYPES = Set.of(0x12, 0x20, 0x29, 0x38, 0x44, 0x46);

    /** GNU's, from format labels to call sites, Apple's properties, and LLVM's annotations. */
    private static final Set<Integer> EXTENSIONS = Set.of(
            0x4101,
            0x4102,
            0x4103,
            0x4104,
            0x4105,
            TEMPLATE_TEMPLATE,
            TEMPLATE_PACK,
            0x4108,
            0x4109,
            0x410a,
            0x4200,
            POINTER_AUTHENTICATION,
            0x6000,
            0x6001);

    private Tag() {}

    /** Whether the reader has a case for the tag, or knows that its entries hold no layout. */
    static boolean isKnown(int tag) {
        return (tag > 0 && tag <= IMMUTABLE && !FOREIGN_TYPES.contains(tag)) || EXTENSIONS.contains(tag);
    }

    static boolean isTemplateArgument(int tag) {
        return tag == TEMPLATE_TYPE || tag == TEMPLATE_VALUE || tag == TEMPLATE_TEMPLATE || tag == TEMPLATE_PACK;
    }

    static boolean isRecord(int tag) {
        return tag == STRUCTURE || tag == CLASS || tag == UNION;
    }

    static boolean isPointer(int tag) {
        return tag == POINTER || tag == REFERENCE || tag == RVALUE_REFERENCE;
    }

    /** Whether it leaves the layout of the type inside it as it is. */
    static boolean isQualifier(int tag) {
        return tag == CONST || tag == VOLATILE || tag == RESTRICT || tag == IMMUTABLE || tag == POINTER_AUTHENTICATION;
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
