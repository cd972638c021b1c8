package dev.truesize.model;

/**
 * A C type, reduced to what decides its layout and how its bytes read.
 *
 * <p>Types share their parts, so structural hashing can take exponential time. Key maps by identity.
 */
public sealed interface CType
        permits Scalar,
                RecordType,
                CType.BitInt,
                CType.Pointer,
                CType.ArrayOf,
                CType.Vector,
                CType.Complex,
                CType.Atomic,
                CType.EnumType,
                CType.Alias,
                CType.MemberPointer,
                CType.Opaque {

    /** Stands for "no alignment was asked for". */
    long NATURAL = 0;

    /** {@code _BitInt(width)}. */
    record BitInt(int width, boolean signed) implements CType {}

    /** Any pointer. What it points to never changes a layout, but only an Objective-C object can be tagged. */
    enum Pointer implements CType {
        PLAIN,
        OBJECT,
        /** A C++ reference, which as a member is stored as a pointer. */
        REFERENCE,
        /** Microsoft's {@code __ptr32}, which has 4 bytes on a 64-bit target too. */
        NARROW
    }

    /** An array. A flexible one has length 0, and differs from {@code T[0]} only in having no {@code sizeof}. */
    record ArrayOf(CType element, long length, boolean flexible) implements CType {
        public ArrayOf {
            if (length < 0 || (flexible && length != 0)) {
                throw new InputException("an array cannot have " + length + " elements");
            }
        }

        public static ArrayOf sized(CType element, long length) {
            return new ArrayOf(element, length, false);
        }

        public static ArrayOf flexible(CType element) {
            return new ArrayOf(element, 0, true);
        }
    }

    /** A SIMD vector, from {@code vector_size} or {@code ext_vector_type}. */
    record Vector(Scalar element, long lanes) implements CType {}

    /** {@code _Complex part}. */
    record Complex(Scalar part) implements CType {}

    /** {@code _Atomic(value)}. */
    record Atomic(CType value) implements CType {}

    /** An enumeration, stored as {@code underlying}. */
    record EnumType(String name, CType underlying, long aligned) implements CType {}

    /**
     * A typedef.
     *
     * @param aligned the strictest alignment that it asks for. That replaces the alignment of {@code target}, and may lower it
     * @param lastAligned the last one, where it asks for several
     */
    record Alias(String name, CType target, long aligned, long lastAligned) implements CType {
        public Alias(String name, CType target, long aligned) {
            this(name, target, aligned, aligned);
        }

        public Alias withTarget(CType other) {
            return new Alias(name, other, aligned, lastAligned);
        }
    }

    /** A C++ pointer to a member function or a data member. Under Microsoft's rules its class decides its size. */
    record MemberPointer(String name, boolean toFunction, Inheritance ofClass) implements CType {
        /** How a class inherits, from the case that needs least to the one that needs most. */
        public enum Inheritance {
            SINGLE,
            MULTIPLE,
            VIRTUAL,
            /** The class is only declared. */
            UNKNOWN
        }
    }

    /** A leaf beyond the model. Its figures are the compiler's, and output says so. */
    record Opaque(String name, long size, long align) implements CType {}

    /** This type without its outer typedefs. */
    default CType unaliased() {
        CType type = this;
        while (type instanceof Alias alias) {
            type = alias.target();
        }
        return type;
    }

    /** What remains once typedefs and array dimensions are gone. */
    default CType innermost() {
        CType type = unaliased();
        while (type instanceof ArrayOf array) {
            type = array.element().unaliased();
        }
        return type;
    }

    /** The same typedefs and array dimensions, around another type. */
    default CType withInnermost(CType replacement) {
        return switch (this) {
            case Alias alias -> alias.withTarget(alias.target().withInnermost(replacement));
            case ArrayOf array ->
                new ArrayOf(array.element().withInnermost(replacement), array.length(), array.flexible());
            default -> replacement;
        };
    }
}
