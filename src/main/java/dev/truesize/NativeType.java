package dev.truesize;

import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Target;
import java.util.function.Function;

/** A C type, whose size may depend on the target. Instances are immutable. */
public final class NativeType {
    /** {@code _Bool}. */
    public static final NativeType BOOL = of(Scalar.BOOL);
    /** {@code char} or {@code int8_t}, signed or not. */
    public static final NativeType CHAR = of(Scalar.SIGNED_CHAR);
    /** {@code short} or {@code int16_t}, signed or not. */
    public static final NativeType SHORT = of(Scalar.SHORT);
    /** {@code int}, {@code int32_t} or an ordinary enum, signed or not. */
    public static final NativeType INT = of(Scalar.INT);
    /** {@code long}, signed or not: 4 bytes on Windows and on 32-bit targets, and 8 elsewhere. */
    public static final NativeType LONG = of(Scalar.LONG);
    /** {@code long long} or {@code int64_t}, signed or not. */
    public static final NativeType LONG_LONG = of(Scalar.LONG_LONG);
    /** {@code size_t}, {@code ptrdiff_t} or {@code intptr_t}. */
    public static final NativeType SIZE_T = new NativeType(
            target -> target.pointerSize() == Long.BYTES ? Scalar.UNSIGNED_LONG_LONG : Scalar.UNSIGNED_INT);
    /** {@code wchar_t}: 2 bytes on Windows, and 4 elsewhere. */
    public static final NativeType WCHAR_T =
            new NativeType(target -> target.os().isWindows() ? Scalar.UNSIGNED_SHORT : Scalar.INT);
    /** {@code float}. */
    public static final NativeType FLOAT = of(Scalar.FLOAT);
    /** {@code double}. */
    public static final NativeType DOUBLE = of(Scalar.DOUBLE);
    /** {@code long double}. */
    public static final NativeType LONG_DOUBLE = of(Scalar.LONG_DOUBLE);
    /** Any pointer. */
    public static final NativeType POINTER = of(CType.Pointer.PLAIN);

    private final Function<Target, CType> resolve;

    NativeType(Function<Target, CType> resolve) {
        this.resolve = resolve;
    }

    /**
     * {@return an array of this type}
     *
     * @param length the number of elements; 0 for a flexible array
     */
    public NativeType array(long length) {
        if (length < 0) {
            throw new IllegalArgumentException("an array cannot have " + length + " elements");
        }
        return new NativeType(target -> CType.ArrayOf.sized(on(target), length));
    }

    CType on(Target target) {
        return resolve.apply(target);
    }

    private static NativeType of(CType type) {
        return new NativeType(_ -> type);
    }
}
