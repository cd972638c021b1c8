package dev.truesize.layout.swift;

import static dev.truesize.layout.swift.SwiftShape.bitsBetween;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.swift.SwiftLayout.Cases;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.layout.swift.SwiftLayout.Strategy;
import dev.truesize.model.Sizes;
import dev.truesize.model.swift.SwiftDeclaration.Member;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Lays out an enum by the strategies of Swift's {@code lib/IRGen/GenEnum.cpp}. */
final class EnumRules {
    private final SwiftType type;
    private final List<Property> payloads;
    private final List<Member> emptyCases;
    private final long payloadSize;
    private final long align;
    private final boolean addressOnly;

    EnumRules(SwiftType type, List<Property> payloads, List<Member> emptyCases) {
        this.type = type;
        this.payloads = payloads;
        this.emptyCases = emptyCases;
        List<SwiftShape> shapes =
                payloads.stream().map(payload -> payload.layout().shape()).toList();
        this.payloadSize = shapes.stream().mapToLong(SwiftShape::size).max().orElse(0);
        this.align = shapes.stream().mapToLong(SwiftShape::align).max().orElse(1);
        this.addressOnly = shapes.stream().anyMatch(SwiftShape::addressOnly);
    }

    /** {@code declared} gives the payloads as every instance of the enum has them; empty if they differ between instances. */
    SwiftLayout layOut(Supplier<Optional<List<SwiftLayout>>> declared) {
        if (payloads.size() + emptyCases.size() <= 1) {
            return layout(
                    payloads.isEmpty()
                            ? SwiftShape.EMPTY
                            : payloads.getFirst().layout().shape(),
                    Strategy.ONE_CASE,
                    0);
        }
        return switch (payloads.size()) {
            case 0 -> noPayload();
            case 1 -> singlePayload(payloads.getFirst().layout().shape());
            default ->
                declared.get()
                        .filter(_ -> !addressOnly)
                        .map(this::withTagInSpareBits)
                        .orElseGet(() -> multiPayload(BigInteger.ZERO, Strategy.MULTI_PAYLOAD_WITH_TAG_BYTES));
        };
    }

    /** The cases are numbered in the smallest integer that holds them, whose other values are extra inhabitants. */
    private SwiftLayout noPayload() {
        long used = bitsToTell(emptyCases.size());
        long size = Sizes.powerOfTwoAtLeast(bytesFor(used));
        return layout(
                new SwiftShape(
                        size, size, valuesLeft(bits(size), emptyCases.size()), bitsBetween(used, bits(size)), false),
                Strategy.NO_PAYLOAD,
                size);
    }

    /** The empty cases take the payload's extra inhabitants. If those run out, a tag follows, and none is passed on. */
    private SwiftLayout singlePayload(SwiftShape payload) {
        long inhabitants = Math.min(emptyCases.size(), payload.extraInhabitants());
        long tagBits = bitsToTell(1 + tagsFor(emptyCases.size() - inhabitants, bits(payloadSize)));
        return layout(
                tagged(tagBits, payload.extraInhabitants() - inhabitants, BigInteger.ZERO),
                Strategy.SINGLE_PAYLOAD,
                bytesFor(tagBits));
    }

    /** All bits past the end of a payload are spare to it. */
    private SwiftLayout withTagInSpareBits(List<SwiftLayout> declared) {
        BigInteger common =
                payloadSize > SwiftShape.MAX_TRACKED_SIZE ? BigInteger.ZERO : bitsBetween(0, bits(payloadSize));
        for (SwiftLayout payload : declared) {
            BigInteger own = payload.shape().spareBits();
            if (own == null || payloadSize > SwiftShape.MAX_TRACKED_SIZE) {
                return multiPayload(BigInteger.ZERO, Strategy.MULTI_PAYLOAD)
                        .doubting(new Doubt(Doubt.Kind.SPARE_BITS, SwiftSyntax.spell(payload.type())));
            }
            common = common.and(own.or(bitsBetween(bits(payload.shape().size()), bits(payloadSize))));
        }
        return multiPayload(common, Strategy.MULTI_PAYLOAD);
    }

    /**
     * Each payload has a tag, and the empty cases share as few as they can. The tag takes the highest of the common spare
     * bits, and what does not fit follows the payloads. The values of all those bits that are no tag are extra inhabitants.
     */
    private SwiftLayout multiPayload(BigInteger common, Strategy strategy) {
        long tags = payloads.size() + tagsFor(emptyCases.size(), bits(payloadSize) - common.bitCount());
        long inside = Math.min(bitsToTell(tags), common.bitCount());
        long outside = bitsToTell(tags) - inside;
        BigInteger stillSpare = common;
        for (int taken = 0; taken < inside; taken++) {
            stillSpare = stillSpare.clearBit(stillSpare.bitLength() - 1);
        }
        long inhabitants = valuesLeft(common.bitCount() + bits(bytesFor(outside)), tags);
        return SwiftLayout.of(
                type,
                tagged(outside, inhabitants, stillSpare),
                new Cases(strategy, payloads, emptyCases, bytesFor(outside), common, common.andNot(stillSpare)),
                parts());
    }

    /** The rest of the last tag byte is spare. */
    private SwiftShape tagged(long tagBits, long extraInhabitants, BigInteger spareInPayload) {
        long size = payloadSize + bytesFor(tagBits);
        return new SwiftShape(
                size,
                align,
                extraInhabitants,
                size > SwiftShape.MAX_TRACKED_SIZE
                        ? null
                        : spareInPayload.or(bitsBetween(bits(payloadSize) + tagBits, bits(size))),
                addressOnly);
    }

    private SwiftLayout layout(SwiftShape shape, Strategy strategy, long tagBytes) {
        return SwiftLayout.of(
                type,
                shape,
                new Cases(strategy, payloads, emptyCases, tagBytes, BigInteger.ZERO, BigInteger.ZERO),
                parts());
    }

    private List<SwiftLayout> parts() {
        return payloads.stream().map(Property::layout).toList();
    }

    /** Under one tag, empty cases are numbered in up to 32 bits of the payload. */
    private static long tagsFor(long cases, long payloadBits) {
        return Math.ceilDiv(cases, 1L << Math.min(Integer.SIZE, payloadBits));
    }

    private static int bitsToTell(long values) {
        return Long.SIZE - Long.numberOfLeadingZeros(values - 1);
    }

    private static long valuesLeft(long width, long taken) {
        return width >= Integer.SIZE
                ? SwiftShape.MAX_EXTRA_INHABITANTS
                : Math.min(SwiftShape.MAX_EXTRA_INHABITANTS, (1L << width) - taken);
    }
}
