package dev.truesize.audit.advice;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.FieldLayout;
import dev.truesize.layout.Placer;
import dev.truesize.model.Field;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One type's members on one target, to be put in order.
 *
 * @param members as they lie now
 * @param granule what every order's size is a multiple of
 * @param measure the size that counts, once all members are placed
 */
record OrderProblem(Placer start, List<FieldLayout> members, long granule, ToLongFunction<Placer> measure) {
    Field field(int index) {
        return members.get(index).field();
    }

    /** The bits of the members from this one on. */
    long bitsFrom(int index) {
        return members.stream().skip(index).mapToLong(FieldLayout::bitSize).sum();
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
            placer = placer.then(field(index));
        }
        return placer;
    }

    long size(List<Integer> order) {
        return measure.applyAsLong(place(order));
    }
}
