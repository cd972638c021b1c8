package dev.truesize.layout.c;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.Alignment.Source;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Abi;
import dev.truesize.target.Quirk;
import dev.truesize.target.Shape;
import dev.truesize.target.Target.BitFieldRules;
import java.util.ArrayList;
import java.util.List;

/** The rules of every target but Microsoft's own. */
public sealed class SystemVLayout implements Placer permits MsStructLayout {
    final RecordType record;
    final RecordType.Attributes attributes;
    final TypeLayouts layouts;
    final Abi abi;

    /** The first bit that no member has claimed. */
    long end;

    long recordAlign = 1;

    SystemVLayout(RecordType record, TypeLayouts layouts) {
        this.record = record;
        this.layouts = layouts;
        this.abi = layouts.abi();
        this.attributes = abi.effectiveAttributes(record.attributes());
    }

    /** No member yet, after {@code startByte} bytes that are already taken, as a superclass's are. */
    public static SystemVLayout after(long startByte, RecordType record, TypeLayouts layouts) {
        SystemVLayout start = layouts.abi().followsMsStruct(record.attributes())
                ? new MsStructLayout(record, layouts)
                : new SystemVLayout(record, layouts);
        start.end = bits(startByte);
        return start;
    }

    /** Places all members. */
    public RecordLayout layOut() {
        List<FieldLayout> placed = new ArrayList<>(record.fields().size());
        for (Field field : record.fields()) {
            placed.add(place(field));
        }
        return new RecordLayout(record, size(), align(), 1, placed);
    }

    @Override
    public Placer then(Field field) {
        SystemVLayout next = copy();
        next.place(field);
        return next;
    }

    public SystemVLayout copy() {
        SystemVLayout next = after(0, record, layouts);
        next.end = end;
        next.recordAlign = recordAlign;
        return next;
    }

    @Override
    public long usedBits() {
        return end;
    }

    @Override
    public long size() {
        return alignUp(extent(), align());
    }

    /** The first byte that another member could take. */
    public long dataSize() {
        return bytesFor(end);
    }

    /** The bits of padding that go before the first virtual base that holds data. */
    public long paddingBeforeVirtualBases() {
        return 0;
    }

    /** The size before it is rounded. */
    public long extent() {
        return bytesFor(end);
    }

    @Override
    public boolean isNoWorseThan(Placer placer) {
        return placer instanceof SystemVLayout other && end <= other.end && recordAlign <= other.recordAlign;
    }

    public long align() {
        return Math.max(recordAlign, abi.askedAlignment(attributes.aligned(), attributes.lastAligned()));
    }

    public FieldLayout place(Field field) {
        Shape shape = layouts.shapeOf(field.type());
        return field.isBitField() ? placeBits(field, shape) : placeMember(field, shape);
    }

    /**
     * packed drops a member's alignment to 1, an aligned attribute raises it again, and #pragma pack caps both
     * ({@code packed_then_aligned} and {@code pack_beats_aligned} in the built-in suite).
     */
    public Alignment alignmentOf(Field field, boolean packed) {
        return typeAlignment(field)
                .atMost(packed ? 1 : CType.NATURAL, Source.PACKED)
                .atLeast(field.aligned(), Source.ATTRIBUTE)
                .atMost(attributes.pack(), Source.PRAGMA_PACK);
    }

    public Alignment typeAlignment(Field field) {
        return new Alignment(layouts.shapeOf(field.type()).align(), Source.TYPE);
    }

    FieldLayout placeMember(Field field, Shape shape) {
        Alignment alignment = alignmentOf(field, isPacked(field));
        return take(new FieldLayout(
                field,
                record.isUnion() ? 0 : alignUp(end, bits(alignment.bytes())),
                bits(shape.size()),
                alignment,
                record.isUnion() ? Placement.UNION_START : Placement.NEXT_ALIGNED));
    }

    /** Adds a placed member that is no bit-field, and so ends any run of bit-fields. */
    public FieldLayout take(FieldLayout placed) {
        end = abi.has(Quirk.EMPTY_MEMBER_KEEPS_BIT_FIELD_RUN) && placed.takesNoRoom() ? end : alignUp(end, Byte.SIZE);
        recordAlign = Math.max(recordAlign, placed.alignment().bytes());
        return placed.takesNoRoom() ? placed : claim(placed);
    }

    /**
     * A bit-field takes the first free bit, unless it would cross an aligned unit of its type. Any packing lets it cross.
     * A zero-width one always moves to the next unit ({@code bits_straddle}, {@code pack_lets_bits_cross} and
     * {@code bits_zero_width} in the built-in suite; an unnamed one's alignment, in cases/12-unnamed-bit-field-align.h).
     */
    FieldLayout placeBits(Field field, Shape shape) {
        BitFieldRules rules = abi.target().bitFields();
        int width = field.bitWidth().getAsInt();
        long typeAlign = rules != BitFieldRules.APCS ? shape.align() : width == 0 ? Math.max(shape.align(), 4) : 1;
        Alignment alignment = bitFieldAlignment(field, typeAlign);
        if (field.name() != null || rules != BitFieldRules.SYSTEM_V) {
            recordAlign = Math.max(recordAlign, Math.max(alignment.bytes(), integerAlignment(field, end)));
        }
        if (record.isUnion() || width == 0) {
            return claim(new FieldLayout(
                    field,
                    record.isUnion() ? 0 : alignUp(end, bits(alignment.bytes())),
                    width,
                    alignment,
                    record.isUnion() ? Placement.UNION_START : Placement.ZERO_WIDTH));
        }
        return claim(
                abi.has(Quirk.ALIGNS_BIT_FIELD_BEFORE_FITTING)
                        ? alignThenFit(field, shape, alignment)
                        : fitThenAlign(field, shape, alignment));
    }

    /** clang counts an aligned attribute as part of the unit, and drops one that #pragma pack forbids. */
    private FieldLayout fitThenAlign(Field field, Shape shape, Alignment alignment) {
        int width = field.bitWidth().getAsInt();
        long pack = attributes.pack();
        long boundary = bits(alignment.bytes());
        boolean mayCross = pack != CType.NATURAL
                || (field.aligned() == CType.NATURAL
                        && (isPacked(field) || abi.target().bitFields() == BitFieldRules.APCS));
        if (!mayCross && end % boundary + width > bits(shape.size())) {
            return new FieldLayout(field, alignUp(end, boundary), width, alignment, Placement.BITS_WOULD_STRADDLE);
        }
        return field.aligned() != CType.NATURAL && (pack == CType.NATURAL || field.aligned() <= pack)
                ? new FieldLayout(field, alignUp(end, bits(field.aligned())), width, alignment, Placement.BITS_ALIGNED)
                : new FieldLayout(
                        field, end, width, alignment, mayCross ? Placement.BITS_UNALIGNED : Placement.BITS_FIT);
    }

    /**
     * GCC obeys an aligned attribute first, as far as #pragma pack allows, and only then looks at the unit. A type that is
     * aligned beyond its size has no room in any unit, and so always starts one.
     */
    private FieldLayout alignThenFit(Field field, Shape shape, Alignment alignment) {
        int width = field.bitWidth().getAsInt();
        long offset = field.aligned() == CType.NATURAL ? end : alignUp(end, bits(underPack(field.aligned())));
        boolean mayCross = attributes.pack() != CType.NATURAL || isPacked(field);
        if (!mayCross
                && !isWholeInteger(field, end)
                && (shape.align() > shape.size() || offset % bits(shape.align()) + width > bits(shape.size()))) {
            return new FieldLayout(
                    field,
                    nextUnit(offset, shape.align(), underPack(field.aligned())),
                    width,
                    alignment,
                    shape.align() > shape.size() ? Placement.BITS_OF_ALIGNED_TYPE : Placement.BITS_WOULD_STRADDLE);
        }
        return new FieldLayout(
                field,
                offset,
                width,
                alignment,
                field.aligned() != CType.NATURAL
                        ? Placement.BITS_ALIGNED
                        : mayCross ? Placement.BITS_UNALIGNED : Placement.BITS_FIT);
    }

    /**
     * GCC keeps a position as a number of chunks, each of the target's biggest alignment, and the bits after those. It rounds
     * up only the bits, so a type that is aligned beyond a chunk can end up short of its alignment.
     */
    long nextUnit(long offset, long unitAlign, long alreadyAligned) {
        long chunk = Math.max(abi.biggestAlign(), abi.askedAlignment(attributes.aligned(), attributes.lastAligned()));
        long start = (alreadyAligned >= chunk ? offset : Math.min(offset, end)) & -bits(chunk);
        return start + alignUp(offset - start, bits(unitAlign));
    }

    /** Whether a bit-field at {@code firstFree} is laid out as the plain integer of its width. */
    private boolean isWholeInteger(Field field, long firstFree) {
        int width = field.bitWidth().getAsInt();
        return abi.has(Quirk.TAKES_WHOLE_BIT_FIELD_FOR_INTEGER)
                && width >= Byte.SIZE
                && Integer.bitCount(width) == 1
                && (width == Byte.SIZE || !isPacked(field))
                && (record.isUnion()
                        || firstFree % Math.min(width, bits(abi.target().arch().biggestAlign())) == 0);
    }

    /** The alignment that a bit-field taken for an integer gives its record; 1 for any other bit-field. */
    long integerAlignment(Field field, long firstFree) {
        if (!isWholeInteger(field, firstFree)) {
            return 1;
        }
        long natural = Math.min(
                field.bitWidth().getAsInt() / Byte.SIZE, abi.target().arch().biggestAlign());
        return underPack(
                natural == Long.BYTES && field.aligned() == CType.NATURAL
                        ? abi.shapeOf(Scalar.LONG_LONG).align()
                        : natural);
    }

    /**
     * No packing touches a zero-width bit-field, but GCC's {@code -fpack-struct=N} does. Under #pragma pack the packed
     * attribute has no say (LayoutRulesTest.oddRules).
     */
    private Alignment bitFieldAlignment(Field field, long typeAlign) {
        boolean packable = field.bitWidth().getAsInt() > 0;
        return new Alignment(typeAlign, Source.TYPE)
                .atMost(
                        packable && isPacked(field) && attributes.pack() == CType.NATURAL ? 1 : CType.NATURAL,
                        Source.PACKED)
                .atLeast(field.aligned(), Source.ATTRIBUTE)
                .atMost(packable ? attributes.pack() : abi.zeroWidthBitFieldPack(), Source.PRAGMA_PACK);
    }

    long underPack(long alignment) {
        return attributes.pack() == CType.NATURAL ? alignment : Math.min(alignment, attributes.pack());
    }

    boolean isPacked(Field field) {
        return field.packed() || attributes.packed();
    }

    private FieldLayout claim(FieldLayout placed) {
        end = Math.max(end, placed.bitEnd());
        return placed;
    }
}
