package dev.truesize.read.binary.dwarf.unit;

import java.util.Set;

/** The numbers that DWARF gives the kinds of entry that are read. */
public final class Tag {
    public static final int ARRAY = 0x01;
    public static final int CLASS = 0x02;
    public static final int ENUMERATION = 0x04;
    public static final int FORMAL_PARAMETER = 0x05;
    public static final int LEXICAL_BLOCK = 0x0b;
    public static final int MEMBER = 0x0d;
    public static final int POINTER = 0x0f;
    public static final int REFERENCE = 0x10;
    public static final int STRUCTURE = 0x13;
    public static final int SUBROUTINE = 0x15;
    public static final int TYPEDEF = 0x16;
    public static final int UNION = 0x17;
    public static final int UNSPECIFIED_PARAMETERS = 0x18;
    public static final int INHERITANCE = 0x1c;
    public static final int INLINED_SUBROUTINE = 0x1d;
    public static final int POINTER_TO_MEMBER = 0x1f;
    public static final int SUBRANGE = 0x21;
    public static final int BASE = 0x24;
    public static final int CONST = 0x26;
    public static final int ENUMERATOR = 0x28;
    public static final int SUBPROGRAM = 0x2e;
    public static final int TEMPLATE_TYPE = 0x2f;
    static final int TEMPLATE_VALUE = 0x30;
    public static final int VARIANT_PART = 0x33;
    public static final int VARIABLE = 0x34;
    public static final int VOLATILE = 0x35;
    static final int RESTRICT = 0x37;
    public static final int MODULE = 0x1e;
    public static final int NAMESPACE = 0x39;
    public static final int UNSPECIFIED_TYPE = 0x3b;
    public static final int RVALUE_REFERENCE = 0x42;
    public static final int TEMPLATE_ALIAS = 0x43;
    public static final int ATOMIC = 0x47;
    public static final int CALL_SITE = 0x48;
    static final int IMMUTABLE = 0x4b;
    public static final int TEMPLATE_TEMPLATE = 0x4106;
    public static final int TEMPLATE_PACK = 0x4107;
    public static final int GNU_CALL_SITE = 0x4109;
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
            GNU_CALL_SITE,
            0x410a,
            0x4200,
            POINTER_AUTHENTICATION,
            0x6000,
            0x6001);

    private Tag() {}

    /** Whether the reader has a case for the tag, or knows that its entries hold no layout. */
    public static boolean isKnown(int tag) {
        return (tag > 0 && tag <= IMMUTABLE && !FOREIGN_TYPES.contains(tag)) || EXTENSIONS.contains(tag);
    }

    public static boolean isTemplateArgument(int tag) {
        return tag == TEMPLATE_TYPE || tag == TEMPLATE_VALUE || tag == TEMPLATE_TEMPLATE || tag == TEMPLATE_PACK;
    }

    public static boolean isRecord(int tag) {
        return tag == STRUCTURE || tag == CLASS || tag == UNION;
    }

    static boolean isPointer(int tag) {
        return tag == POINTER || tag == REFERENCE || tag == RVALUE_REFERENCE;
    }

    /** Whether an entry with this tag has the layout of the type that it refers to. */
    public static boolean isQualifier(int tag) {
        return tag == CONST || tag == VOLATILE || tag == RESTRICT || tag == IMMUTABLE || tag == POINTER_AUTHENTICATION;
    }

    /** Whether the first pass needs the attributes of an entry with this tag, to tell one record from another. */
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
