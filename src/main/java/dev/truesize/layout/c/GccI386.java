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
import java.util.Set;

/**
 * On i386 a {@code double} or a {@code long long} is aligned to 8 by itself, and to 4 as a member. GCC holds to that for
 * any type that it would keep in the same registers, unless an attribute or {@code _Atomic} has had a say.
 */
public final class GccI386 {
    private static final int MEMBER_ALIGN = 4;
    private static final Set<Mode> CAPPED = Set.of(Mode.INTEGERS, Mode.DOUBLES);

    private final TypeLayouts layouts;
    private final IdentityHashMap<RecordType, Mode> modes = new IdentityHashMap<>();
    private final IdentityHashMap<RecordType, Boolean> userAligned = new IdentityHashMap<>();

    /** GCC's machine mode, reduced to the registers that would hold a value. */
    private enum Mode {
        INTEGERS,
        DOUBLES,
        OTHER_REGISTERS,
        MEMORY
    }

    public GccI386(TypeLayouts layouts) {
        this.layouts = layouts;
    }

    public Shape asMember(CType type, Shape own) {
        return own.align() > MEMBER_ALIGN && CAPPED.contains(modeOf(type)) && !asksForAlignment(type)
                ? new Shape(own.size(), MEMBER_ALIGN)
                : own;
    }

    private Mode modeOf(CType type) {
        return switch (type.unaliased()) {
            case Scalar scalar ->
                scalar == Scalar.DOUBLE
                        ? Mode.DOUBLES
                        : scalar.kind() == Scalar.Kind.FLOATING ? Mode.OTHER_REGISTERS : Mode.INTEGERS;
            case CType.Complex complex -> modeOf(complex.part());
            case CType.Atomic atomic -> modeOf(atomic.value());
            // Without -mmmx or -msse there are no vector registers.
            case CType.Vector vector ->
                vector.element().kind() == Scalar.Kind.FLOATING
                        ? Mode.MEMORY
                        : integersFor(vector.lanes()
                                * layouts.shapeOf(vector.element()).size());
            case CType.ArrayOf array ->
                array.length() == 1 || modeOf(array.element()) == Mode.MEMORY
                        ? modeOf(array.element())
                        : integersFor(layouts.shapeOf(array).size());
            case RecordType record -> {
                Mode known = modes.get(record);
                if (known == null) {
                    known = modeOfRecord(layouts.of(record));
                    modes.put(record, known);
                }
                yield known;
            }
            default -> Mode.INTEGERS;
        };
    }

    /** A struct that one member fills has that member's mode. */
    private Mode modeOfRecord(RecordLayout layout) {
        Mode mode = integersFor(layout.size());
        for (FieldLayout placed : layout.fields()) {
            Mode own = placed.field().isBitField()
                    ? Mode.INTEGERS
                    : modeOf(placed.field().type());
            if (placed.field().isFlexibleArray() || (own == Mode.MEMORY && placed.bitSize() > 0)) {
                return Mode.MEMORY;
            }
            mode = !layout.record().isUnion() && placed.bitSize() == bits(layout.size()) && placed.bitSize() > 0
                    ? own
                    : mode;
        }
        return mode;
    }

    private static Mode integersFor(long size) {
        return size <= Long.BYTES && Long.bitCount(size) == 1 ? Mode.INTEGERS : Mode.MEMORY;
    }

    private boolean asksForAlignment(CType type) {
        return switch (type) {
            case CType.Alias alias -> alias.aligned() != CType.NATURAL || asksForAlignment(alias.target());
            case CType.ArrayOf array ->
                asksForAlignment(array.innermost() instanceof CType.Atomic atomic ? atomic : array.element());
            case CType.Atomic atomic -> asksForAlignment(atomic.value());
            case RecordType record -> {
                Boolean known = userAligned.get(record);
                if (known == null) {
                    known = record.attributes().aligned() != CType.NATURAL
                            || record.fields().stream().anyMatch(field -> asksForAlignment(field, record));
                    userAligned.put(record, known);
                }
                yield known;
            }
            default -> false;
        };
    }

    /** GCC forgets a member's attribute that asks for less than its type has, except on a bit-field or under packing. */
    private boolean asksForAlignment(Field field, RecordType owner) {
        boolean isUnit = field.isBitField() && layouts.abi().followsMsStruct(owner.attributes());
        boolean keepsWeakerAttribute = isUnit
                || field.bitWidth().orElse(0) > 0
                || (!field.isBitField() && (field.packed() || owner.attributes().packed()));
        return (field.aligned() != CType.NATURAL
                        && (keepsWeakerAttribute || field.aligned() >= layouts.preferredAlign(field.type())))
                || (!isUnit
                        && !(owner.isUnion() && field.isFiller() && keepsWeakerAttribute)
                        && asksForAlignment(field.type()));
    }
}
