package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Part;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Range;
import dev.truesize.model.RecordType;
import dev.truesize.report.Words;
import java.util.Comparator;
import java.util.Optional;

/** The rule behind each offset and rounding, in a plain sentence. */
public final class Explanations {
    private Explanations() {}

    /** Why a member lies where it does. */
    static String of(Part.Member part) {
        return ofPlacement(part) + ClassExplanations.ofTailPadding(part);
    }

    private static String ofPlacement(Part.Member part) {
        FieldLayout placed = part.placed();
        long freeBit = part.freeBit();
        Field field = placed.field();
        String type = field.typeName();
        String unit = part.layouts().shapeOf(field.type()).size() + "-byte unit";
        String at = Words.offset(placed.bitOffset(), field.isBitField());
        return switch (placed.placement()) {
            case STORED -> "This offset is the compiler's own.";
            case SHARED_ADDRESS ->
                "An empty class under [[no_unique_address]] takes no room, but has no address in common with another of its type.";
            case ADDRESS_TAKEN -> ClassExplanations.ADDRESS_TAKEN;
            case UNION_START -> "Every member of a union starts at its beginning.";
            case NEXT_ALIGNED ->
                alignment(placed, part.attributes())
                        + (placed.bitOffset() == freeBit
                                ? ", and the first free byte, " + at + ", suits that."
                                : ", so it skips from " + Words.offset(freeBit, false) + " to " + at + ".");
            case BITS_FIT -> "It fits in an aligned " + unit + " of " + type + " from the first free bit.";
            case BITS_UNALIGNED -> "It takes the first free bit: here a bit-field may cross the units of its type.";
            case BITS_WOULD_STRADDLE ->
                "From " + Words.offset(freeBit, true) + " it would cross an aligned " + unit + " of " + type
                        + ", so it starts the next.";
            case BITS_ALIGNED ->
                "Its attribute asks for alignment " + field.aligned() + ", so it starts at " + at + ".";
            case BITS_OF_ALIGNED_TYPE ->
                type + " is aligned beyond its size, so GCC starts a new unit for it, at " + at + ".";
            case ZERO_WIDTH ->
                "A zero-width bit-field ends the unit: what follows starts at a multiple of "
                        + placed.alignment().bytes() + ".";
            case ZERO_WIDTH_IGNORED -> "Microsoft's rules ignore a zero-width bit-field that follows no bit-field.";
            case UNIT_SHARED ->
                "Under Microsoft's rules it shares the open " + unit + ", as its type has that size and it fits.";
            case UNIT_OPENED -> "Under Microsoft's rules it opens a whole " + unit + " of " + type + ".";
        };
    }

    static String ofTail(RecordLayout layout) {
        if (layout.record().stored() != null) {
            return "This size is the compiler's own.";
        }
        if (layout.usedBitEnd() == 0) {
            return "Microsoft's rules, and C++'s, give even a record with no data a size.";
        }
        if (alignUp(bytesFor(layout.usedBitEnd()), layout.align()) < layout.size()) {
            return layout.record().cpp() == null
                    ? "The last bit-field's unit is taken whole."
                    : "An empty object, or a bit-field's unit, lies here and counts towards the size.";
        }
        return "sizeof is rounded up to a multiple of the alignment, " + layout.align()
                + ", so that every element of an array is aligned.";
    }

    static String ofAlignment(LaidOutRecord type) {
        RecordLayout layout = type.layout();
        long align = type.align();
        if (layout.record().stored() != null) {
            return "This alignment is the compiler's own.";
        }
        if (align != layout.align()) {
            return (type.declaration().type() instanceof CType.Alias alias && alias.aligned() != CType.NATURAL
                            ? "The typedef"
                            : "On i386 GCC treats it as a long long, which")
                    + " sets the alignment to " + align + ", and leaves the size alone.";
        }
        if (layout.record().attributes().aligned() == align) {
            return "The record's own attribute asks for alignment " + align + ".";
        }
        return layout.fields().stream()
                .filter(placed -> align > 1 && placed.alignment().bytes() == align)
                .min(Comparator.comparing(placed -> placed.field().isFiller()))
                .map(placed -> "The alignment, " + align + ", is that of the strictest member, "
                        + placed.field().label() + ".")
                .orElse(
                        align > 1 && layout.record().cpp() != null
                                ? "The alignment, " + align + ", is that of a base or a table pointer."
                                : "No member raises the alignment above " + align + ".");
    }

    /** Empty if the block is unknown. */
    public static Optional<String> ofBlock(LaidOutType type) {
        Allocator allocator = type.prediction().allocator();
        Long request = type.request();
        return allocator == null || request == null ? Optional.empty() : Optional.of(ofBlock(allocator, request));
    }

    private static String ofBlock(Allocator allocator, long request) {
        Range block = allocator.block(request);
        long below = allocator.blockBelow(request);
        return "%s serves every request from %s to %s bytes with a block of %3$s."
                        .formatted(allocator.name(), below == 0 ? 0 : below + 1, block.min())
                + (block.isExact()
                        ? ""
                        : " At this size it may hand out up to " + block.max()
                                + ", depending on what was freed before.");
    }

    private static String alignment(FieldLayout placed, RecordType.Attributes attributes) {
        long bytes = placed.alignment().bytes();
        return switch (placed.alignment().source()) {
            case TYPE -> placed.field().typeName() + " is aligned to " + bytes;
            case ATTRIBUTE -> "An attribute asks for alignment " + bytes;
            case PACKED -> "packed lowers its alignment to 1";
            case PRAGMA_PACK -> "#pragma pack(" + attributes.pack() + ") lowers its alignment to " + bytes;
            case MS_STRUCT -> "ms_struct aligns it to its size, " + bytes;
        };
    }
}
