package dev.truesize.read.binary.dwarf;

import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;

/** Reads the types that hold no other: numbers, and the bounds of arrays. */
final class LeafTypes {
    private static final int BOOLEAN = 2;
    private static final int COMPLEX = 3;
    private static final int FLOAT = 4;
    private static final int SIGNED = 5;
    private static final int SIGNED_CHAR = 6;
    private static final int MAX_DIMENSIONS = 100;

    /** The first scalar of the right kind and size is taken. */
    private static final List<Scalar> PREFERRED = List.of(
            Scalar.BOOL,
            Scalar.SIGNED_CHAR,
            Scalar.UNSIGNED_CHAR,
            Scalar.SHORT,
            Scalar.UNSIGNED_SHORT,
            Scalar.INT,
            Scalar.UNSIGNED_INT,
            Scalar.LONG_LONG,
            Scalar.UNSIGNED_LONG_LONG,
            Scalar.INT128,
            Scalar.UNSIGNED_INT128,
            Scalar.HALF,
            Scalar.FLOAT,
            Scalar.DOUBLE,
            Scalar.LONG_DOUBLE,
            Scalar.FLOAT128);

    private LeafTypes() {}

    static CType number(Entry entry, Target target) {
        long size = size(entry);
        long encoding = entry.number(Attribute.ENCODING, 0);
        String name = entry.name();
        Scalar.Kind kind = encoding == BOOLEAN
                ? Scalar.Kind.BOOLEAN
                : encoding == FLOAT || encoding == COMPLEX
                        ? Scalar.Kind.FLOATING
                        : encoding == SIGNED || encoding == SIGNED_CHAR ? Scalar.Kind.SIGNED : Scalar.Kind.UNSIGNED;
        long partSize = encoding == COMPLEX ? size / 2 : size;
        for (Scalar scalar : PREFERRED) {
            if (scalar.kind() == kind
                    && target.shapeOf(scalar).size() == partSize
                    && !name.contains("_BitInt")
                    && !(scalar == Scalar.LONG_DOUBLE && name.contains("128"))) {
                return encoding == COMPLEX
                        ? new CType.Complex(scalar)
                        : name.equals("__bf16") ? Scalar.BFLOAT16 : scalar;
            }
        }
        return bytes(name, size, target);
    }

    /** A type of which only the size is known. It is taken to be as aligned as that allows, up to a pointer. */
    static CType bytes(String name, long size, Target target) {
        return new CType.Opaque(name, size, Long.lowestOneBit(size | target.pointerSize()));
    }

    /** The length of each dimension, outermost first; negative where it has none. */
    static List<Long> lengths(Entry array) {
        List<Long> lengths = new ArrayList<>(1);
        array.forEachChild(range -> {
            if (range.tag == Tag.SUBRANGE) {
                long last = range.number(Attribute.UPPER_BOUND, -2);
                // For an array of length 0, a 32-bit compiler's -1 is stored without its sign.
                lengths.add(range.number(
                        Attribute.COUNT, last == 0xffff_ffffL ? 0 : last + 1 - range.number(Attribute.LOWER_BOUND, 0)));
            }
        });
        if (lengths.size() > MAX_DIMENSIONS) {
            throw new DamageException("an array has more than 100 dimensions");
        }
        return lengths.isEmpty() ? List.of(-1L) : lengths;
    }

    static long size(Entry entry) {
        return requirePossible(entry.number(Attribute.BYTE_SIZE, 0));
    }

    /** Checks a size or an offset, in bytes or in bits. The limit leaves room to count bits. */
    static long requirePossible(long figure) {
        if (figure < 0 || figure >= 1L << 59) {
            throw new DamageException("a type has an impossible size or offset");
        }
        return figure;
    }

    /** What an attribute asks for, or {@link CType#NATURAL}. */
    static long alignment(Entry entry) {
        long alignment = entry.number(Attribute.ALIGNMENT, CType.NATURAL);
        if (Long.bitCount(alignment) > 1 || alignment < 0 || alignment > 1L << 32) {
            throw new DamageException("a type has an impossible alignment");
        }
        return alignment;
    }
}
