package dev.truesize.check.calls;

import java.util.Locale;

/** Java's primitive types. Every value of the test is carried as a {@code double}, which holds it exactly. */
enum Primitive {
    BOOLEAN,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE;

    String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }

    Object box(double value) {
        long whole = (long) value;
        return switch (this) {
            case BOOLEAN -> (Object) (value != 0);
            case BYTE -> (Object) (byte) whole;
            case SHORT -> (Object) (short) whole;
            case CHAR -> (Object) (char) whole;
            case INT -> (Object) (int) whole;
            case LONG -> (Object) whole;
            case FLOAT -> (Object) (float) value;
            case DOUBLE -> (Object) value;
        };
    }

    /** Java has no unsigned types, so the same bits with the other sign are the same value. */
    static boolean means(Object boxed, double value) {
        return switch (boxed) {
            case Boolean truth -> truth == (value != 0);
            case Byte number -> number == value || Byte.toUnsignedInt(number) == value;
            case Short number -> number == value || Short.toUnsignedInt(number) == value;
            case Character number -> number == value || (short) number.charValue() == value;
            case Integer number -> number == value || Integer.toUnsignedLong(number) == value;
            default -> ((Number) boxed).doubleValue() == value;
        };
    }
}
