package dev.truesize.layout.c;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.Alignment.Source;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Quirk;
import dev.truesize.target.Shape;

/**
 * The {@code ms_struct} variant, which MinGW has by default: a bit-field claims a whole unit of its type, and the next
 * shares that if its type is as large (cases/09-mixed-type-bit-fields.h).
 */
final class MsStructLayout extends SystemVLayout {
    /** The size of the unit that the last bit-field lies in, or 0, and its bits still free. */
    private long unitBits;

    private long unitBitsFree;

    /** The end of the last unit opened. To clang, a zero-width bit-field can pull {@link #end} back into it. */
    private long unitEnd;

    /** Whether an empty member follows the open unit. The record then ends at the last bit in use, inside the unit. */
    private boolean endsInsideUnit;

    MsStructLayout(RecordType record, TypeLayouts layouts) {
        super(record, layouts);
    }

    @Override
    public SystemVLayout copy() {
        MsStructLayout next = (MsStructLayout) super.copy();
        next.unitBits = unitBits;
        next.unitBitsFree = unitBitsFree;
        next.unitEnd = unitEnd;
        next.endsInsideUnit = endsInsideUnit;
        return next;
    }

    @Override
    public long usedBits() {
        return end - unitBitsFree;
    }

    @Override
    public long paddingBeforeVirtualBases() {
        return abi.has(Quirk.MS_STRUCT_PADS_UNIT_BEFORE_VIRTUAL_BASE) ? unitBitsFree : 0;
    }

    @Override
    public long extent() {
        return bytesFor(endsInsideUnit ? usedBits() : Math.max(end, unitEnd));
    }

    @Override
    public boolean isNoWorseThan(Placer placer) {
        return placer instanceof MsStructLayout other
                && super.isNoWorseThan(other)
                && unitEnd <= Math.max(other.usedBits(), other.unitEnd)
                && unitBits == other.unitBits
                && unitBitsFree == other.unitBitsFree;
    }

    /** clang aligns a scalar, or an array of them, to the scalar's size (LayoutRulesTest.oddRules). GCC only undoes i386's cap of 4. */
    @Override
    public Alignment typeAlignment(Field field) {
        long size = !field.isFlexibleArray() && field.type().innermost() instanceof Scalar scalar
                ? layouts.shapeOf(scalar).size()
                : 1;
        return super.typeAlignment(field)
                .atLeast(
                        abi.has(Quirk.MS_STRUCT_USES_PREFERRED_ALIGNMENT)
                                ? layouts.preferredAlign(field.type())
                                : Long.bitCount(size) == 1 ? size : 1,
                        Source.MS_STRUCT);
    }

    @Override
    public FieldLayout placeMember(Field field, Shape shape) {
        if (!abi.has(Quirk.MS_STRUCT_ALIGNS_FROM_LAST_USED_BIT) || record.isUnion() || unitBits == 0) {
            return super.placeMember(field, shape);
        }
        Alignment alignment = alignmentOf(field, isPacked(field));
        long asked = Math.max(underPack(field.aligned()), isPacked(field) ? 1 : underPack(shape.align()));
        return take(new FieldLayout(
                field, afterUnit(field, asked, true), bits(shape.size()), alignment, Placement.NEXT_ALIGNED));
    }

    @Override
    public FieldLayout take(FieldLayout placed) {
        endsInsideUnit = abi.has(Quirk.EMPTY_MEMBER_KEEPS_BIT_FIELD_RUN) && placed.takesNoRoom();
        if (!endsInsideUnit) {
            closeUnit();
        }
        return super.take(placed);
    }

    @Override
    public FieldLayout placeBits(Field field, Shape shape) {
        int width = field.bitWidth().getAsInt();
        long unit = bits(shape.size());
        endsInsideUnit = false;
        boolean ignored = width == 0 && unitBits == 0;
        Alignment alignment = abi.has(Quirk.MS_STRUCT_PACKS_BIT_FIELDS)
                ? packableAlignment(field, ignored)
                : unitAlignment(field, ignored ? 1 : shape.size());
        recordAlign = Math.max(recordAlign, alignment.bytes());
        if (record.isUnion()) {

            end = Math.max(
                    end, abi.has(Quirk.MS_STRUCT_UNION_TAKES_ONLY_THE_BITS) ? width : width == 0 ? Byte.SIZE : unit);
            return new FieldLayout(field, 0, width, alignment, Placement.UNION_START);
        }
        long firstFree = unitBits == unit ? usedBits() : end;
        if (width > 0 && unitBits == unit && width <= unitBitsFree) {
            unitBitsFree -= width;
            return new FieldLayout(field, firstFree, width, alignment, Placement.UNIT_SHARED);
        }
        long offset = abi.has(Quirk.MS_STRUCT_ALIGNS_FROM_LAST_USED_BIT)
                ? afterUnit(field, underPack(field.aligned()), !ignored && unitBits != unit)
                : alignUp(width == 0 ? firstFree : end, bits(alignment.bytes()));
        if (width == 0) {
            end = offset;
            closeUnit();
            return new FieldLayout(
                    field, offset, 0, alignment, ignored ? Placement.ZERO_WIDTH_IGNORED : Placement.ZERO_WIDTH);
        }
        end = Math.addExact(offset, unit);
        unitEnd = Math.max(unitEnd, end);
        unitBits = unit;
        unitBitsFree = unit - width;
        return new FieldLayout(field, offset, width, alignment, Placement.UNIT_OPENED);
    }

    /** The packed attribute has no say, and in a union a bit-field aligns nothing (LayoutRulesTest.oddRules). */
    private Alignment unitAlignment(Field field, long unitSize) {
        return record.isUnion()
                ? new Alignment(1, Source.MS_STRUCT)
                : new Alignment(unitSize, Source.TYPE)
                        .atLeast(field.aligned(), Source.ATTRIBUTE)
                        .atMost(
                                field.bitWidth().getAsInt() > 0 ? attributes.pack() : CType.NATURAL,
                                Source.PRAGMA_PACK);
    }

    /** A packed bit-field aligns nothing. A zero-width bit-field that ends a unit aligns the record even if packed. */
    private Alignment packableAlignment(Field field, boolean ignored) {
        if (ignored || (isPacked(field) && field.bitWidth().getAsInt() > 0)) {
            return new Alignment(1, ignored ? Source.MS_STRUCT : Source.PACKED);
        }
        return typeAlignment(field)
                .atLeast(integerAlignment(field, usedBits()), Source.TYPE)
                .atLeast(field.aligned(), Source.ATTRIBUTE)
                .atMost(attributes.pack(), Source.PRAGMA_PACK);
    }

    /**
     * The offset in bits of the member after the open unit. GCC tests the {@code asked} alignment at the last bit in use,
     * not at the unit's end, and aligns for the member's type only where the size of the type changes.
     */
    private long afterUnit(Field field, long asked, boolean typeChanges) {
        long offset = asked == CType.NATURAL || usedBits() % bits(asked) == 0 ? end : alignUp(end, bits(asked));
        return typeChanges && !isPacked(field)
                ? nextUnit(
                        offset, underPack(layouts.preferredAlign(field.type())), unitBits > 0 ? Long.MAX_VALUE : asked)
                : offset;
    }

    private void closeUnit() {
        unitBits = 0;
        unitBitsFree = 0;
    }
}
