package dev.truesize.generate;

import dev.truesize.layout.Layouts;
import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;

/** The Java type through which a C member is read and written. Integers are in order of width. */
enum Carrier {
    BOOLEAN(boolean.class),
    BYTE(byte.class),
    SHORT(short.class),
    INT(int.class),
    LONG(long.class),
    BIG(BigInteger.class),
    FLOAT(float.class),
    DOUBLE(double.class),
    ADDRESS(MemorySegment.class),
    /** The member's own bytes, for a record and for what Java has no type for. */
    SLICE(MemorySegment.class);

    private final Class<?> type;

    Carrier(Class<?> type) {
        this.type = type;
    }

    Class<?> type() {
        return type;
    }

    static Carrier of(CType type, Layouts layouts) {
        long size = layouts.shapeOf(type).size();
        return switch (type.unaliased()) {
            case CType.Atomic atomic -> of(atomic.value(), layouts);
            case CType.Pointer _ -> ADDRESS;
            case Scalar scalar when scalar == Scalar.BOOL -> BOOLEAN;
            case Scalar scalar
            when scalar.kind() == Scalar.Kind.FLOATING ->
                size == Float.BYTES ? FLOAT : size == Double.BYTES ? DOUBLE : SLICE;
            case Scalar _, CType.BitInt _, CType.EnumType _ ->
                size > Long.BYTES
                        ? BIG
                        : size > Integer.BYTES ? LONG : size > Short.BYTES ? INT : size > 1 ? SHORT : BYTE;
            default -> SLICE;
        };
    }

    static boolean isSigned(CType type) {
        return switch (type.unaliased()) {
            case CType.Atomic atomic -> isSigned(atomic.value());
            case CType.EnumType enumeration -> isSigned(enumeration.underlying());
            case CType.BitInt integer -> integer.signed();
            case Scalar scalar -> scalar.kind() == Scalar.Kind.SIGNED;
            default -> false;
        };
    }

    /** The carrier that holds the values of both, as when {@code long} has 4 bytes on one target and 8 on another. */
    Carrier with(Carrier other) {
        Carrier narrower = compareTo(other) < 0 ? this : other;
        Carrier wider = compareTo(other) < 0 ? other : this;
        return narrower == wider || wider.compareTo(BIG) <= 0 || (narrower == FLOAT && wider == DOUBLE) ? wider : SLICE;
    }
}
