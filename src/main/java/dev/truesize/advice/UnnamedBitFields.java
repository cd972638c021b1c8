package dev.truesize.advice;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Debug information leaves out unnamed bit-fields, and shows only their gaps. This puts back the ones that explain a layout. */
final class UnnamedBitFields {
    /** The likeliest first. */
    private static final List<Scalar> TYPES =
            List.of(Scalar.UNSIGNED_INT, Scalar.UNSIGNED_CHAR, Scalar.UNSIGNED_SHORT, Scalar.UNSIGNED_LONG_LONG);

    /** Nobody reserves more than this with bit-fields. */
    private static final int MAX_TAIL_BITS = 2048;

    private UnnamedBitFields() {}

    /** The type with such bit-fields, if the model then gives every offset and the size that the compiler did. */
    static Optional<LaidOutType> restoredIn(LaidOutType type) {
        if (!(type instanceof LaidOutRecord stored)
                || stored.declaration().role() != NamedRecord.Role.DEBUG_INFO
                || !type.caveats().isExact()
                || type.caveats().otherLanguage()
                || !type.target().isKnown()
                || stored.record().asClass().bases().stream()
                        .anyMatch(base -> base.type().stored() != null)) {
            return Optional.empty();
        }
        List<Field> fields = new ArrayList<>();
        Placer placer = type.withMembers(
                        type.members().stream().map(FieldLayout::field).toList())
                .placer();
        for (FieldLayout member : type.members()) {
            if (placer.then(member.field()).usedBits() != member.bitEnd()) {
                Optional<Field> filler = fillerBefore(member, placer, type);
                if (filler.isEmpty()) {
                    return Optional.empty();
                }
                fields.add(filler.get());
                placer = placer.then(filler.get());
            }
            fields.add(member.field());
            placer = placer.then(member.field());
        }
        fields.addAll(reservedTail(stored, placer.usedBits()));
        LaidOutRecord restored = stored.withMembers(fields);
        return fields.size() > type.members().size()
                        && restored.size() == type.size()
                        && restored.layout()
                                .baseOffsets()
                                .equals(stored.layout().baseOffsets())
                ? Optional.of(restored)
                : Optional.empty();
    }

    /** Bit-fields up to the end of a C struct whose size no alignment explains, as when it ends in {@code int :32}. */
    private static List<Field> reservedTail(LaidOutRecord type, long usedBits) {
        long end = Sizes.bits(type.size());
        long largestAlignmentBits = Long.lowestOneBit(end);
        if (type.record().cpp() != null
                || type.isUnion()
                || end - usedBits < Math.max(1, largestAlignmentBits)
                || end - usedBits > MAX_TAIL_BITS) {
            return List.of();
        }
        Scalar unit = type.align() >= Integer.BYTES ? Scalar.UNSIGNED_INT : Scalar.UNSIGNED_CHAR;
        long unitBits = Sizes.bits(type.layouts().shapeOf(unit).size());
        List<Field> fillers = new ArrayList<>();
        for (long bit = usedBits; bit < end; bit += unitBits - bit % unitBits) {
            fillers.add(Field.of(null, unit).withBitWidth((int) (unitBits - bit % unitBits)));
        }
        return fillers;
    }

    private static Optional<Field> fillerBefore(FieldLayout member, Placer placer, LaidOutType owner) {
        long gap = member.bitOffset() - placer.usedBits();
        return Stream.of(0L, gap)
                .flatMap(width -> TYPES.stream()
                        .filter(type -> width >= 0
                                && width <= owner.layouts().shapeOf(type).size() * Byte.SIZE)
                        .map(type -> Field.of(null, type).withBitWidth(width.intValue())))
                .filter(filler -> placer.then(filler).then(member.field()).usedBits() == member.bitEnd())
                .findFirst();
    }
}
