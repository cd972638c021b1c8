package dev.truesize.check.calls;

/** A C type, its size, a value near the edge of its range, and the Java type that holds its bytes. */
enum CNumber {
    BOOL("bool", 1, 0, Primitive.BYTE),
    I8("int8_t", 1, -127, Primitive.BYTE),
    U8("uint8_t", 1, 200, Primitive.BYTE),
    I16("int16_t", 2, -0x7f00, Primitive.SHORT),
    U16("uint16_t", 2, 0xfe00, Primitive.SHORT),
    I32("int32_t", 4, -0x7fff0000, Primitive.INT),
    U32("uint32_t", 4, 0xfffe0000L, Primitive.INT),
    I64("int64_t", 8, -0x7fff000000000000L, Primitive.LONG),
    F32("float", 4, -1.5, Primitive.FLOAT),
    F64("double", 8, 0.1, Primitive.DOUBLE);

    final String spelling;
    final int size;
    final double extreme;
    final Primitive stored;

    CNumber(String spelling, int size, double extreme, Primitive stored) {
        this.spelling = spelling;
        this.size = size;
        this.extreme = extreme;
        this.stored = stored;
    }

    boolean isFloating() {
        return this == F32 || this == F64;
    }
}
