package dev.truesize.layout.c;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.Alignment.Source;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The rules of Microsoft's compiler for a record's members. */
public final class MicrosoftLayout implements Placer {
    /** The size of a record with no data. */
    private static final long EMPTY_SIZE = 4;

    private final RecordType record;
    private final TypeLayouts layouts;
    private final long pack;

    private long size;
    private long recordAlign = 1;
    private long requiredAlign;

    /** The size of the unit that the last member, a bit-field, lies in, or 0, and its bits still free. */
    private long unitSize;

    private long unitBitsFree;

    public MicrosoftLayout(RecordType record, TypeLayouts layouts) {
        this.record = record;
        this.layouts = layouts;
        this.requiredAlign = Math.max(1, record.attributes().aligned());
        long asked = record.attributes().pack();
        // A #pragma pack above the pointer size is ignored, which leaves that of /Zp in force
        // (LayoutRulesTest.oddRules).
        this.pack = record.attributes().packed()
                ? 1
                : asked <= layouts.target().pointerSize()
                        ? asked
                        : layouts.abi().flags().pack();
    }

    /** For the members of a C++ class, which follow bases that have this size and these alignments. */
    public MicrosoftLayout(RecordType record, TypeLayouts layouts, long size, long align, long requiredAlign) {
        this(record, layouts);
        this.size = size;
        this.recordAlign = align;
        this.requiredAlign = requiredAlign;
    }

    @Override
    public MicrosoftLayout then(Field field) {
        MicrosoftLayout next = new MicrosoftLayout(record, layouts, size, recordAlign, requiredAlign);
        next.unitSize = unitSize;
        next.unitBitsFree = unitBitsFree;
        next.place(field);
        return next;
    }

    /** The size before it is rounded. */
    public long extent() {
        return size;
    }

    /** The alignment that the members give, after packing. */
    public long memberAlign() {
        return recordAlign;
    }

    public long requiredAlign() {
        return requiredAlign;
    }

    /** An alignment, capped by the record's packing. */
    public long underPack(long alignment) {
        return pack == CType.NATURAL ? alignment : Math.min(alignment, pack);
    }

    @Override
    public long usedBits() {
        return bits(size) - unitBitsFree;
    }

    @Override
    public long size() {
        return size > 0 ? alignUp(size, align()) : requiredAlign >= EMPTY_SIZE ? align() : EMPTY_SIZE;
    }

    @Override
    public boolean isNoWorseThan(Placer placer) {
        return placer instanceof MicrosoftLayout other
                && size <= other.size
                && recordAlign <= other.recordAlign
                && unitSize == other.unitSize
                && unitBitsFree == other.unitBitsFree;
    }

    public RecordLayout layOut() {
        List<FieldLayout> placed = new ArrayList<>(record.fields().size());
        for (Field field : record.fields()) {
            placed.add(place(field));
        }
        // As a C++ base it is not rounded up to an alignment that an attribute asks for.
        return new RecordLayout(
                record,
                size(),
                align(),
                requiredAlign,
                placed,
                new ClassLayout(
                        List.of(), List.of(), size(), alignUp(size, underPack(recordAlign)), align(), Set.of()));
    }

    private long align() {
        return Math.max(recordAlign, requiredAlign);
    }

    public FieldLayout place(Field field) {
        Shape shape = layouts.shapeOf(field.type().unaliased());
        long required = requiredAlignment(field);
        // Unlike System V, no packing goes below an alignment that was asked for (pack_beats_aligned in the built-in
        // suite).
        Alignment alignment = new Alignment(shape.align(), Source.TYPE)
                .atMost(pack, record.attributes().packed() ? Source.PACKED : Source.PRAGMA_PACK)
                .atMost(field.packed() ? 1 : CType.NATURAL, Source.PACKED)
                .atLeast(required, Source.ATTRIBUTE);
        if (field.isBitField()) {
            return placeBits(field, shape.size(), alignment);
        }
        requiredAlign = Math.max(requiredAlign, required);
        return placeMember(field, shape.size(), alignment);
    }

    private FieldLayout placeMember(Field field, long bytes, Alignment alignment) {
        unitSize = 0;
        unitBitsFree = 0;
        recordAlign = Math.max(recordAlign, alignment.bytes());
        return new FieldLayout(
                field,
                claim(bytes, alignment),
                bits(bytes),
                alignment,
                record.isUnion() ? Placement.UNION_START : Placement.NEXT_ALIGNED);
    }

    /** A bit-field claims a whole unit of its type, which the next shares if its type is as large (cases/09-mixed-type-bit-fields.h). */
    private FieldLayout placeBits(Field field, long typeSize, Alignment alignment) {
        int width = field.bitWidth().getAsInt();
        if (width == 0 && unitSize == 0) {
            return new FieldLayout(
                    field, record.isUnion() ? 0 : bits(size), 0, alignment, Placement.ZERO_WIDTH_IGNORED);
        }
        if (width > 0 && !record.isUnion() && unitSize == typeSize && width <= unitBitsFree) {
            long offset = bits(size) - unitBitsFree;
            unitBitsFree -= width;
            return new FieldLayout(field, offset, width, alignment, Placement.UNIT_SHARED);
        }
        unitSize = width == 0 ? 0 : typeSize;
        unitBitsFree = bits(unitSize) - width;
        if (record.isUnion()) {
            // A bit-field gives a union its size, but not its alignment (bits_in_union in the built-in suite).
            return new FieldLayout(field, claim(typeSize, alignment), width, alignment, Placement.UNION_START);
        }
        recordAlign = Math.max(recordAlign, alignment.bytes());
        return new FieldLayout(
                field,
                claim(unitSize, alignment),
                width,
                alignment,
                width == 0 ? Placement.ZERO_WIDTH : Placement.UNIT_OPENED);
    }

    /** Takes the next free bytes, and returns their offset in bits. */
    private long claim(long bytes, Alignment alignment) {
        long offset = record.isUnion() ? 0 : alignUp(size, alignment.bytes());
        size = Math.max(size, Math.addExact(offset, bytes));
        return bits(offset);
    }

    /** The alignment asked for on the member, on its type, or anywhere inside its type. */
    private long requiredAlignment(Field field) {
        long ofType =
                asksForAlignment(field.type()) ? layouts.shapeOf(field.type()).align() : 1;
        long inside = field.type().innermost() instanceof RecordType inner
                ? layouts.of(inner).requiredAlign()
                : 1;
        return Math.max(field.aligned(), Math.max(ofType, inside));
    }

    public static boolean asksForAlignment(CType type) {
        return switch (type) {
            case CType.Alias alias -> alias.aligned() != CType.NATURAL || asksForAlignment(alias.target());
            case CType.ArrayOf array -> asksForAlignment(array.element());
            case CType.EnumType enumeration -> enumeration.aligned() != CType.NATURAL;

            case RecordType inner -> inner.attributes().aligned() != CType.NATURAL;
            default -> false;
        };
    }
}
