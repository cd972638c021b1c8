package dev.truesize.model;

/** C's arithmetic types. Plain {@code char} is signed or unsigned by the time it gets here. */
public enum Scalar implements CType {
    BOOL("_Bool", Kind.BOOLEAN),
    SIGNED_CHAR("signed char", Kind.SIGNED),
    UNSIGNED_CHAR("unsigned char", Kind.UNSIGNED),
    SHORT("short", Kind.SIGNED),
    UNSIGNED_SHORT("unsigned short", Kind.UNSIGNED),
    INT("int", Kind.SIGNED),
    UNSIGNED_INT("unsigned int", Kind.UNSIGNED),
    LONG("long", Kind.SIGNED),
    UNSIGNED_LONG("unsigned long", Kind.UNSIGNED),
    LONG_LONG("long long", Kind.SIGNED),
    UNSIGNED_LONG_LONG("unsigned long long", Kind.UNSIGNED),
    INT128("__int128", Kind.SIGNED),
    UNSIGNED_INT128("unsigned __int128", Kind.UNSIGNED),
    HALF("_Float16", Kind.FLOATING),
    BFLOAT16("__bf16", Kind.FLOATING),
    FLOAT("float", Kind.FLOATING),
    DOUBLE("double", Kind.FLOATING),
    LONG_DOUBLE("long double", Kind.FLOATING),
    FLOAT128("__float128", Kind.FLOATING);

    /** How the bits are read. */
    public enum Kind {
        BOOLEAN,
        SIGNED,
        UNSIGNED,
        FLOATING
    }

    private final String spelling;
    private final Kind kind;

    Scalar(String spelling, Kind kind) {
        this.spelling = spelling;
        this.kind = kind;
    }

    public String spelling() {
        return spelling;
    }

    public Kind kind() {
        return kind;
    }
}
