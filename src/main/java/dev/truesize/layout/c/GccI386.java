package dev.truesize.layout.c;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Shape;
import java.util.IdentityHashMap;

/**
 * On i386 a {@code double} or a {@code long long} is aligned to 8 by itself, and to 4 as a member. GCC holds to that for
 * any type that it would keep in the same registers, unless an attribute or {@code _Atomic} has had a say.
 */
public final class GccI386 {
    private static final int MEMBER_ALIGN = 4;

    private final TypeLayouts layouts;
    private final IdentityHashMap<RecordType, Holder> holders = new IdentityHashMap<>();
    private final IdentityHashMap<RecordType, Boolean> asking = new IdentityHashMap<>();

    /** What GCC would keep a value in. */
    private enum Holder {
        INTEGERS,
        DOUBLES,
        OTHER_REGISTERS,
        MEMORY
    }

    public GccI386(TypeLayouts layouts) {
        this.layouts = layouts;
    }

    public Shape asMember(CType type, Shape own) {
        return own.align() > MEMBER_ALIGN && holderOf(type).compareTo(Holder.DOUBLES) <= 0 && !asksForAlignment(type)
                ? new Shape(own.size(), MEMBER_ALIGN)
                : own;
    }

    private Holder holderOf(CType type) {
        return switch (type.unaliased()) {
            case Scalar scalar ->
                scalar == Scalar.DOUBLE
                        ? Holder.DOUBLES
                        : scalar.kind() == Scalar.Kind.FLOATING ? Holder.OTHER_REGISTERS : Holder.INTEGERS;
            case CType.Complex complex -> holderOf(complex.part());
            case CType.Atomic atomic -> holderOf(atomic.value());
            // Without -mmmx or -msse there are no vector registers.
            case CType.Vector vector ->
                vector.element().kind() == Scalar.Kind.FLOATING
                        ? Holder.MEMORY
                        : integersFor(vector.lanes()
                                * layouts.shapeOf(vector.element()).size());
            case CType.ArrayOf array ->
                array.length() == 1 || holderOf(array.element()) == Holder.MEMORY
                        ? holderOf(array.element())
                        : integersFor(layouts.shapeOf(array).size());
            case RecordType record -> {
                Holder known = holders.get(record);
                if (known == null) {
                    known = holderOfMembers(layouts.of(record));
                    holders.put(record, known);
                }
                yield known;
            }
            default -> Holder.INTEGERS;
        };
    }

    /** A struct that is all one member goes where that would. */
    private Holder holderOfMembers(RecordLayout layout) {
        Holder holder = integersFor(layout.size());
        for (FieldLayout placed : layout.fields()) {
            Holder own = placed.field().isBitField()
                    ? Holder.INTEGERS
                    : holderOf(placed.field().type());
            if (placed.field().isFlexibleArray() || (own == Holder.MEMORY && placed.bitSize() > 0)) {
                return Holder.MEMORY;
            }
            holder = !layout.record().isUnion() && placed.bitSize() == bits(layout.size()) && placed.bitSize() > 0
                    ? own
                    : holder;
        }
        return holder;
    }

    private static Holder integersFor(long size) {
        return size <= Long.BYTES && Long.bitCount(size) == 1 ? Holder.INTEGERS : Holder.MEMORY;
    }

    private boolean asksForAlignment(CType type) {
        return switch (type) {
            case CType.Alias alias -> alias.aligned() != CType.NATURAL || asksForAlignment(alias.target());
            case CType.ArrayOf array ->
                asksForAlignment(array.innermost() instanceof CType.Atomic atomic ? atomic : array.element());
            case CType.Atomic atomic -> asksForAlignment(atomic.value());
            case RecordType record -> {
                Boolean known = asking.get(record);
                if (known == null) {
                    known = record.attributes().aligned() != CType.NATURAL
                            || record.fields().stream().anyMatch(field -> asksForAlignment(field, record));
                    asking.put(record, known);
                }
                yield known;
            }
            default -> false;
        };
    }

    /** An attribute that asks for less than the type has is forgotten. */
    private boolean asksForAlignment(Field field, RecordType owner) {
        boolean isUnit = field.isBitField() && layouts.abi().followsMsStruct(owner.attributes());
        boolean keepsAny = isUnit
                || field.bitWidth().orElse(0) > 0
                || (!field.isBitField() && (field.packed() || owner.attributes().packed()));
        return (field.aligned() != CType.NATURAL
                        && (keepsAny || field.aligned() >= layouts.preferredAlign(field.type())))
                || (!isUnit && !(owner.isUnion() && field.isFiller() && keepsAny) && asksForAlignment(field.type()));
    }
}
