package dev.truesize.advice;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Abi;
import dev.truesize.target.Quirk;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * One type's members on one target, to be put in order.
 *
 * @param pieces what moves as one: usually a single member. They lie in this order now
 * @param granule what every order's size is a multiple of
 * @param measure the size that counts, once all members are placed
 */
record OrderProblem(Placer start, List<List<FieldLayout>> pieces, long granule, ToLongFunction<Placer> measure) {
    static OrderProblem of(LaidOutType type) {
        List<List<FieldLayout>> pieces = type.members().stream().map(List::of).toList();
        return switch (type) {
            case LaidOutRecord record -> new OrderProblem(type.placer(), pieces, leastAlignment(record), Placer::size);
            // The unrounded end counts, as a subclass, or the next Swift property, starts there.
            case LaidOutObjCClass _, LaidOutSwiftType _ ->
                new OrderProblem(type.placer(), pieces, 1, placer -> bytesFor(placer.usedBits()));
        };
    }

    /**
     * The alignment that a record has in every order. A bit-field's share in it depends on the order where the bit-field can
     * join an open unit, as under Microsoft's rules, or can be taken for a whole integer.
     */
    private static long leastAlignment(LaidOutRecord type) {
        Abi abi = type.layouts().abi();
        RecordType record = type.record();
        boolean takesIntegers = abi.has(Quirk.TAKES_WHOLE_BIT_FIELD_FOR_INTEGER);
        boolean hasUnits = abi.target().usesMicrosoftLayout() || abi.followsMsStruct(record.attributes());
        if (!hasUnits && !(takesIntegers && record.fields().stream().anyMatch(Field::isBitField))) {
            return type.layout().align();
        }
        List<Field> plain =
                record.fields().stream().filter(field -> !field.isBitField()).toList();
        long ofBitFields = type.members().stream()
                .filter(member -> member.field().isBitField() && member.bitSize() > 0)
                .mapToLong(member -> member.alignment().bytes())
                .min()
                .orElse(1);
        return Math.max(type.layouts().ofCandidate(record.withFields(plain)).align(), takesIntegers ? 1 : ofBitFields);
    }

    /** The same with the members in other pieces, each given by their positions. */
    OrderProblem grouped(List<List<Integer>> groups) {
        return new OrderProblem(
                start,
                groups.stream()
                        .map(group -> group.stream()
                                .flatMap(index -> pieces.get(index).stream())
                                .toList())
                        .toList(),
                granule,
                measure);
    }

    Placer then(Placer placed, int index) {
        Placer placer = placed;
        for (FieldLayout member : pieces.get(index)) {
            placer = placer.then(member.field());
        }
        return placer;
    }

    long bitsOf(int index) {
        long bits = 0;
        for (FieldLayout member : pieces.get(index)) {
            bits += member.bitSize();
        }
        return bits;
    }

    /** A bit-field counts as unaligned, which gathers bit-fields at the end. */
    long alignmentOf(int index) {
        return pieces.get(index).stream()
                .mapToLong(member ->
                        member.field().isBitField() ? 0 : member.alignment().bytes())
                .max()
                .orElse(0);
    }

    /** Whether two pieces can swap places without moving anything else. */
    boolean areTwins(int index, int otherIndex) {
        List<FieldLayout> one = pieces.get(index);
        List<FieldLayout> other = pieces.get(otherIndex);
        return one.size() == 1
                && other.size() == 1
                && !one.getFirst().field().isBitField()
                && !other.getFirst().field().isBitField()
                && one.getFirst().bitSize() == other.getFirst().bitSize()
                && one.getFirst().alignment().bytes()
                        == other.getFirst().alignment().bytes();
    }

    /** The bits of the pieces from this one on. */
    long bitsFrom(int index) {
        return IntStream.range(index, pieces.size()).mapToLong(this::bitsOf).sum();
    }

    /** The size if these further bits were to need no hole. */
    long bound(Placer placed, long moreBits) {
        return alignUp(bytesFor(placed.usedBits() + moreBits), granule);
    }

    long lowerBound() {
        return bound(start, bitsFrom(0));
    }

    Placer place(List<Integer> order) {
        Placer placer = start;
        for (int index : order) {
            placer = then(placer, index);
        }
        return placer;
    }

    long size(List<Integer> order) {
        return measure.applyAsLong(place(order));
    }
}
