package dev.truesize.layout;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.Alignment.Source;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Shape;
import dev.truesize.target.Target.BitFieldRules;
import java.util.ArrayList;
import java.util.List;

/** The rules of every target but Microsoft's own, with the {@code ms_struct} variant of bit-fields. */
final class SystemVLayout implements Placer {
    private final RecordType record;
    private final Layouts layouts;
    private final BitFieldRules rules;
    private final boolean msStruct;
    private final long pack;

    /** The first bit that no member has claimed. */
    private long end;

    private long recordAlign = 1;

    /** Under ms_struct: the size of the unit that the last bit-field lies in, or 0, and its bits still free. */
    private long unitBits;

    private long unitBitsFree;

    /** The end of the last unit opened. A zero-width bit-field can pull {@link #end} back into it. */
    private long unitEnd;

    SystemVLayout(RecordType record, Layouts layouts, long startByte) {
        this.record = record;
        this.layouts = layouts;
        this.rules = layouts.target().bitFields();
        this.msStruct = record.attributes().msStruct();
        this.pack = record.attributes().pack();
        this.end = bits(startByte);
    }

    static RecordLayout of(RecordType record, Layouts layouts) {
        return startingAt(0, record, layouts);
    }

    /** Lays out members after {@code startByte} bytes that are already taken, as a subclass's are. */
    static RecordLayout startingAt(long startByte, RecordType record, Layouts layouts) {
        return new SystemVLayout(record, layouts, startByte).layOut();
    }

    @Override
    public Placer then(Field field) {
        SystemVLayout next = copy();
        next.place(field);
        return next;
    }

    SystemVLayout copy() {
        SystemVLayout next = new SystemVLayout(record, layouts, 0);
        next.end = end;
        next.recordAlign = recordAlign;
        next.unitBits = unitBits;
        next.unitBitsFree = unitBitsFree;
        next.unitEnd = unitEnd;

        return next;
    }

    @Override
    public long usedBits() {
        return end - unitBitsFree;
    }

    @Override
    public long size() {
        return alignUp(extent(), align());
    }

    /** The first byte that another member could take. */
    long dataSize() {
        return bytesFor(end);
    }

    /** The size before it is rounded. */
    long extent() {
        return bytesFor(Math.max(end, unitEnd));
    }

    @Override
    public boolean isNoWorseThan(Placer placer) {
        return placer instanceof SystemVLayout other
                && end <= other.end
                && unitEnd <= Math.max(other.usedBits(), other.unitEnd)
                && recordAlign <= other.recordAlign
                && unitBits == other.unitBits
                && unitBitsFree == other.unitBitsFree;
    }

    private RecordLayout layOut() {
        List<FieldLayout> placed = new ArrayList<>(record.fields().size());
        for (Field field : record.fields()) {
            placed.add(place(field));
        }
        return new RecordLayout(record, size(), align(), 1, placed);
    }

    long align() {
        return Math.max(recordAlign, record.attributes().aligned());
    }

    FieldLayout place(Field field) {
        Shape shape = layouts.shapeOf(field.type());
        return !field.isBitField()
                ? placeMember(field, shape)
                : msStruct ? placeInUnit(field, shape) : placeBits(field, shape);
    }

    /**
     * packed drops a member's alignment to 1, an aligned attribute raises it again, and #pragma pack caps both
     * ({@code packed_then_aligned} and {@code pack_beats_aligned} in the built-in suite).
     */
    Alignment alignmentOf(Field field, boolean packed) {
        return new Alignment(layouts.shapeOf(field.type()).align(), Source.TYPE)
                .atLeast(msStruct ? scalarSize(field.type()) : 1, Source.MS_STRUCT)
                .atMost(packed ? 1 : CType.NATURAL, Source.PACKED)
                .atLeast(field.aligned(), Source.ATTRIBUTE)
                .atMost(pack, Source.PRAGMA_PACK);
    }

    private FieldLayout placeMember(Field field, Shape shape) {
        Alignment alignment = alignmentOf(field, isPacked(field));
        return take(new FieldLayout(
                field,
                record.isUnion() ? 0 : alignUp(end, bits(alignment.bytes())),
                bits(shape.size()),
                alignment,
                record.isUnion() ? Placement.UNION_START : Placement.NEXT_ALIGNED));
    }

    /** Takes in a member that is no bit-field, and so ends any run of them. */
    FieldLayout take(FieldLayout placed) {
        unitBits = 0;
        unitBitsFree = 0;
        end = alignUp(end, Byte.SIZE);
        recordAlign = Math.max(recordAlign, placed.alignment().bytes());
        return placed.takesNoRoom() ? placed : claim(placed);
    }

    /**
     * A bit-field takes the first free bit, unless it would cross an aligned unit of its type. Any packing lets it
     * cross. A zero-width one always moves to the next unit ({@code bits_straddle}, {@code pack_lets_bits_cross} and
     * {@code bits_zero_width} in the built-in suite; an unnamed one's alignment, in cases/12-unnamed-bit-field-align.h).
     */
    private FieldLayout placeBits(Field field, Shape shape) {
        int width = field.bitWidth().getAsInt();
        long typeAlign = rules != BitFieldRules.APCS ? shape.align() : width == 0 ? Math.max(shape.align(), 4) : 1;
        Alignment alignment = bitFieldAlignment(field, typeAlign);
        long boundary = bits(alignment.bytes());
        boolean mayCross = pack != CType.NATURAL
                || (field.aligned() == CType.NATURAL && (isPacked(field) || rules == BitFieldRules.APCS));
        boolean honoursAttribute =
                field.aligned() != CType.NATURAL && (pack == CType.NATURAL || field.aligned() <= pack);
        if (field.name() != null || rules != BitFieldRules.SYSTEM_V) {
            recordAlign = Math.max(recordAlign, alignment.bytes());
        }

        long offset = end;
        Placement placement = mayCross ? Placement.BITS_UNALIGNED : Placement.BITS_FIT;
        if (record.isUnion()) {
            offset = 0;
            placement = Placement.UNION_START;
        } else if (width == 0) {
            offset = alignUp(end, boundary);
            placement = Placement.ZERO_WIDTH;
        } else if (!mayCross && end % boundary + width > bits(shape.size())) {
            offset = alignUp(end, boundary);
            placement = Placement.BITS_WOULD_STRADDLE;
        } else if (honoursAttribute) {
            offset = alignUp(end, bits(field.aligned()));
            placement = Placement.BITS_ALIGNED;
        }
        return claim(new FieldLayout(field, offset, width, alignment, placement));
    }

    /**
     * Under ms_struct a bit-field claims a whole unit of its type, which the next shares if its type is as large
     * (cases/09-mixed-type-bit-fields.h on MinGW).
     */
    private FieldLayout placeInUnit(Field field, Shape shape) {
        int width = field.bitWidth().getAsInt();
        long unit = bits(shape.size());
        if (record.isUnion()) {
            end = Math.max(end, width == 0 ? Byte.SIZE : unit);
            return new FieldLayout(field, 0, width, new Alignment(1, Source.MS_STRUCT), Placement.UNION_START);
        }
        boolean ignored = width == 0 && unitBits == 0;
        Alignment alignment = bitFieldAlignment(field, ignored ? 1 : shape.size());
        recordAlign = Math.max(recordAlign, alignment.bytes());
        long firstFree = unitBits == unit ? end - unitBitsFree : end;
        if (width == 0) {
            end = alignUp(firstFree, bits(alignment.bytes()));
            unitBits = 0;
            unitBitsFree = 0;
            return new FieldLayout(
                    field, end, 0, alignment, ignored ? Placement.ZERO_WIDTH_IGNORED : Placement.ZERO_WIDTH);
        }
        if (unitBits == unit && width <= unitBitsFree) {
            unitBitsFree -= width;
            return new FieldLayout(field, firstFree, width, alignment, Placement.UNIT_SHARED);
        }
        long offset = alignUp(end, bits(alignment.bytes()));
        end = Math.addExact(offset, unit);
        unitEnd = Math.max(unitEnd, end);
        unitBits = unit;
        unitBitsFree = unit - width;
        return new FieldLayout(field, offset, width, alignment, Placement.UNIT_OPENED);
    }

    /**
     * No packing touches a zero-width bit-field. Under #pragma pack or ms_struct, the packed attribute has no say
     * (LayoutRulesTest.oddRules).
     */
    private Alignment bitFieldAlignment(Field field, long typeAlign) {
        boolean packable = field.bitWidth().getAsInt() > 0;
        return new Alignment(typeAlign, Source.TYPE)
                .atMost(
                        packable && isPacked(field) && pack == CType.NATURAL && !msStruct ? 1 : CType.NATURAL,
                        Source.PACKED)
                .atLeast(field.aligned(), Source.ATTRIBUTE)
                .atMost(packable ? pack : CType.NATURAL, Source.PRAGMA_PACK);
    }

    /** ms_struct aligns a scalar, or an array of them, to the scalar's size, which matters on i386 (LayoutRulesTest.oddRules). */
    private long scalarSize(CType type) {
        boolean flexible = type.unaliased() instanceof CType.ArrayOf array && array.flexible();
        long size = !flexible && type.innermost() instanceof Scalar scalar
                ? layouts.shapeOf(scalar).size()
                : 1;
        return Long.bitCount(size) == 1 ? size : 1;
    }

    private boolean isPacked(Field field) {
        return field.packed() || record.attributes().packed();
    }

    private FieldLayout claim(FieldLayout placed) {
        end = Math.max(end, placed.bitEnd());
        return placed;
    }
}
