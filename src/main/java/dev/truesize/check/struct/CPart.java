package dev.truesize.check.struct;

import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A C record or one of its members at any depth, at its offset from the start of the outermost record. */
public record CPart(
        Layouts layouts, String path, CType type, String typeName, long bitOffset, long bitSize, boolean bitField) {
    /** A search looks into this many elements of an array, and stops after this many parts. */
    static final int MAX_ELEMENTS = 64;

    static final int MAX_PARTS = 10_000;

    public static CPart whole(NamedRecord record, Layouts layouts) {
        return new CPart(
                layouts,
                "",
                record.type(),
                record.name(),
                0,
                bits(layouts.of(record).size()),
                false);
    }

    long offset() {
        return bitOffset / Byte.SIZE;
    }

    long end() {
        return bytesFor(bitOffset + bitSize);
    }

    public long size() {
        return end() - offset();
    }

    public boolean isRecord() {
        return plain(type) instanceof RecordType;
    }

    public boolean isArray() {
        return plain(type) instanceof CType.ArrayOf
                || plain(type) instanceof CType.Complex
                || (plain(type) instanceof CType.Vector vector && vector.element() != Scalar.BOOL);
    }

    /** Whether it is {@code x[]} or {@code x[0]}, whose real length only the program knows. */
    boolean isOpenEnded() {
        return plain(type) instanceof CType.ArrayOf array && array.length() == 0;
    }

    /** The first element, past all array dimensions; itself if it is no array. */
    CPart element() {
        CType inner =
                switch (plain(type)) {
                    case CType.ArrayOf array -> array.element();
                    case CType.Complex complex -> complex.part();
                    case CType.Vector vector when isArray() -> vector.element();
                    default -> null;
                };
        return inner == null
                ? this
                : new CPart(
                                layouts,
                                path,
                                inner,
                                CSyntax.spell(inner),
                                bitOffset,
                                bits(layouts.shapeOf(inner).size()),
                                false)
                        .element();
    }

    long elementCount() {
        return switch (plain(type)) {
            case CType.ArrayOf array ->
                array.length() * new CPart(layouts, path, array.element(), typeName, 0, 0, false).elementCount();
            case CType.Complex _ -> 2;
            case CType.Vector vector when isArray() -> vector.lanes();
            default -> 1;
        };
    }

    /** The length of each dimension of an array, outermost first. */
    List<Long> dimensions() {
        List<Long> lengths = new ArrayList<>();
        for (CType inner = type; plain(inner) instanceof CType.ArrayOf array; inner = array.element()) {
            lengths.add(array.length());
        }
        return lengths;
    }

    /** Its own name, without those of the members around it. */
    String name() {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    /** How Java would carry one element; null where it has no such type, so that any bytes will do. */
    public JavaLayout.@Nullable Kind kind() {
        CPart element = element();
        return switch (plain(element.type)) {
            case CType.Pointer _ -> JavaLayout.Kind.POINTER;
            case CType _ when element.size() > Long.BYTES && !bitField -> null;
            case Scalar scalar
            when scalar.kind() == Scalar.Kind.FLOATING && element.size() >= Float.BYTES -> JavaLayout.Kind.FLOATING;
            case Scalar _, CType.BitInt _, CType.EnumType _ -> JavaLayout.Kind.INTEGER;
            default -> null;
        };
    }

    /** Whether Java can hold its bytes, but not pass them in the registers that C does: a vector, or a half-size float. */
    boolean isOnlyStoredAlike() {
        return plain(type.innermost()) instanceof CType.Vector
                || plain(element().type) == Scalar.HALF
                || plain(element().type) == Scalar.BFLOAT16;
    }

    public boolean isBool() {
        return plain(type) == Scalar.BOOL;
    }

    public boolean isUnion() {
        return plain(type) instanceof RecordType record && record.isUnion();
    }

    /** Whether it is an integer that is meant to hold a pointer too, such as {@code ULONG_PTR} or {@code intptr_t}. */
    public boolean holdsPointerAsInteger() {
        return hasTypedef(element().type, "\\w*(_PTR|intptr_t)");
    }

    /** JNA's {@code char} has the size of a {@code wchar_t}, but holds 16 bits, which will do only for text. */
    public boolean overflowsJavaChar(JavaLayout java) {
        return java.carrier().equals("char")
                && size() > Character.BYTES
                && !typeName.equals("wchar_t")
                && !hasTypedef(type, "wchar_t|wint_t");
    }

    /** Whether its last member is an array of bytes, as in {@code sockaddr}, which more specific types lay their members over. */
    public boolean endsInBytes() {
        List<CPart> members = members();
        return !members.isEmpty()
                && members.getLast().isArray()
                && members.getLast().element().size() == 1;
    }

    private static boolean hasTypedef(CType type, String pattern) {
        return type instanceof CType.Alias alias
                && (alias.name().matches(pattern) || hasTypedef(alias.target(), pattern));
    }

    /** A record's members, with those of anonymous ones among them. */
    public List<CPart> members() {
        return plain(type) instanceof RecordType record
                ? layouts.namedMembers(layouts.of(record)).stream()
                        .map(placed -> new CPart(
                                layouts,
                                (path.isEmpty() ? "" : path + ".")
                                        + placed.field().label(),
                                placed.field().type(),
                                placed.field().typeName(),
                                bitOffset + placed.bitOffset(),
                                placed.bitSize(),
                                placed.field().isBitField()))
                        .toList()
                : List.of();
    }

    /** Every part inside that has a byte in this range, outermost first. */
    public List<CPart> within(long from, long to) {
        List<CPart> found = new ArrayList<>();
        collect(from, to, found);
        return found;
    }

    public boolean isLeaf() {
        return !element().isRecord();
    }

    String describe() {
        return CSyntax.declare(typeName, path) + (bitField ? " : " + bitSize : "");
    }

    private void collect(long from, long to, List<CPart> found) {
        for (CPart part : isArray() ? elementsFrom(from) : members()) {
            if (part.offset() < to
                    && (from < part.end() || part.isOpenEnded() || part.offset() == from)
                    && found.size() < MAX_PARTS) {
                found.add(part);
                part.collect(from, to, found);
            }
        }
    }

    private List<CPart> elementsFrom(long from) {
        CPart first = element();
        if (!first.isRecord() || first.size() == 0) {
            return List.of();
        }
        long start = Math.max(0, (from - offset()) / first.size());
        return LongStream.range(start, Math.min(isOpenEnded() ? Long.MAX_VALUE : elementCount(), start + MAX_ELEMENTS))
                .mapToObj(i -> new CPart(
                        layouts,
                        path + "[" + i + "]",
                        first.type,
                        first.typeName,
                        bitOffset + i * first.bitSize,
                        first.bitSize,
                        false))
                .toList();
    }

    private static CType plain(CType type) {
        return type.unaliased() instanceof CType.Atomic atomic ? plain(atomic.value()) : type.unaliased();
    }
}
