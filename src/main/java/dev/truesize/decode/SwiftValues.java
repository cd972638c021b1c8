package dev.truesize.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.layout.swift.SwiftLayout.Cases;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.target.Target;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Writes raw bits as the Swift value that they are. Bits that no known rule explains are written as bytes. */
record SwiftValues(Target target) {
    private static final int SMALL_STRING_BYTES = 15;
    private static final int IS_SMALL = 0x20;
    private static final long FIRST_ADDRESS = 1L << 32;
    private static final int MAX_COMPOSITE = 4096;

    /** What a pattern of bits is to a type. */
    private sealed interface Pattern {}

    private record Value() implements Pattern {}

    private record ExtraInhabitant(long index) implements Pattern {}

    private record Unexplained() implements Pattern {}

    String of(SwiftLayout layout, BigInteger raw) {
        return switch (layout.form()) {
            case SwiftLayout.Form _ when layout.shape().size() == 0 -> "()";
            case SwiftLayout.Form _ when layout.shape().size() > MAX_COMPOSITE -> bytes(layout, raw);
            case SwiftLayout.Leaf leaf -> leaf(layout, leaf.kind(), raw);
            case Cases cases -> caseOf(layout, cases, raw).orElseGet(() -> bytes(layout, raw));
            case SwiftLayout.Form _ when layout.properties().isEmpty() -> bytes(layout, raw);
            case SwiftLayout.Aggregate _, SwiftLayout.Instance _ ->
                layout.properties().stream()
                        .filter(property -> property.size() > 0)
                        .map(property -> property.member().name() + ": " + of(property, raw))
                        .collect(joining(", ", "(", ")"));
        };
    }

    private String of(Property property, BigInteger whole) {
        BigInteger raw = slice(whole, property.offset(), property.size());
        return property.layout().isSized() && property.layout().shape().size() == property.size()
                ? of(property.layout(), raw)
                : "0x" + raw.toString(16);
    }

    private String leaf(SwiftLayout layout, SwiftLayout.LeafKind kind, BigInteger raw) {
        int width = Math.toIntExact(Sizes.bits(layout.shape().size()));
        return switch (kind) {
            case SIGNED -> Values.signed(raw, width).toString();
            case UNSIGNED -> raw.toString();
            // The width picks the format, and only at 16 bits does the scalar matter.
            case FLOATING -> Values.of(Scalar.HALF, raw, width, target);
            case BOOLEAN -> Values.of(Scalar.BOOL, raw, width, target);
            case STRING -> string(raw);
            case WEAK_REFERENCE, REFERENCE, COLLECTION, POINTER, CLOSURE, CLASS_EXISTENTIAL, EXISTENTIAL ->
                kind == SwiftLayout.LeafKind.WEAK_REFERENCE
                                && slice(raw, 0, Long.BYTES).signum() == 0
                        ? "nil"
                        : LongStream.range(0, width / Long.SIZE)
                                .mapToObj(word -> "0x"
                                        + slice(raw, word * Long.BYTES, Long.BYTES)
                                                .toString(16))
                                .collect(joining(" "));
            case OTHER -> bytes(layout, raw);
        };
    }

    /** The last byte of a small string has a flag and the count. Any other has its count in 48 bits, and flags above an address. */
    private static String string(BigInteger raw) {
        int last = slice(raw, SMALL_STRING_BYTES, 1).intValue();
        if ((last & IS_SMALL) == 0) {
            return "a string of " + slice(raw, 0, 6) + " code units, stored by 0x"
                    + slice(raw, Long.BYTES, 7).toString(16);
        }
        return '"' + new String(littleEndian(raw, last & 0xf), UTF_8).replaceAll("\\p{Cntrl}", "?") + '"';
    }

    private Optional<String> caseOf(SwiftLayout layout, Cases cases, BigInteger raw) {
        OptionalLong index = caseIndex(cases, raw);
        long payloads = cases.payloads().size();
        if (index.isEmpty()
                || index.getAsLong() >= payloads + cases.emptyCases().size()) {
            return Optional.empty();
        }
        boolean optional = layout.type().wrapped().isPresent();
        if (index.getAsLong() >= payloads) {
            return Optional.of(
                    optional
                            ? "nil"
                            : "."
                                    + cases.emptyCases()
                                            .get((int) (index.getAsLong() - payloads))
                                            .name());
        }
        Property payload = cases.payloads().get((int) index.getAsLong());
        String value = of(payload, raw.andNot(cases.tagBits()));
        return Optional.of(
                optional ? value : "." + payload.member().name() + (value.startsWith("(") ? value : "(" + value + ")"));
    }

    /** Counts the cases with a payload first, and may go past the last case. Empty if the bits are not explained. */
    private OptionalLong caseIndex(Cases cases, BigInteger raw) {
        long size = cases.payloadSize();
        BigInteger payload = slice(raw, 0, size);
        long extraTag = slice(raw, size, cases.tagBytes()).longValue();
        return switch (cases.strategy()) {
            case UNKNOWN -> OptionalLong.empty();
            case ONE_CASE, NO_PAYLOAD -> OptionalLong.of(extraTag);
            case SINGLE_PAYLOAD -> {
                SwiftLayout inside = cases.payloads().getFirst().layout();
                if (extraTag > 0) {
                    yield OptionalLong.of(
                            1 + inside.shape().extraInhabitants() + emptyCase(extraTag - 1, payload, allOnes(size)));
                }
                yield switch (patternOf(inside, payload)) {
                    case Value _ -> OptionalLong.of(0);
                    case ExtraInhabitant(long index) -> OptionalLong.of(1 + index);
                    case Unexplained _ -> OptionalLong.empty();
                };
            }
            case MULTI_PAYLOAD, MULTI_PAYLOAD_WITH_TAG_BYTES -> {
                long tag = gather(payload, cases.tagBits())
                        | extraTag << cases.tagBits().bitCount();
                int payloads = cases.payloads().size();
                if (payload.and(cases.commonSpareBits()).andNot(cases.tagBits()).signum() != 0) {
                    yield OptionalLong.empty();
                }
                yield OptionalLong.of(
                        tag < payloads
                                ? tag
                                : payloads
                                        + emptyCase(
                                                tag - payloads,
                                                payload,
                                                allOnes(size).andNot(cases.commonSpareBits())));
            }
        };
    }

    /** The empty cases under one tag are numbered in the lowest 32 of the bits that a payload may use. */
    private static long emptyCase(long tagOfEmptyCases, BigInteger payload, BigInteger usedBits) {
        return Math.min(tagOfEmptyCases, Integer.MAX_VALUE) << Math.min(Integer.SIZE, usedBits.bitCount())
                | gather(payload, usedBits);
    }

    private Pattern patternOf(SwiftLayout layout, BigInteger raw) {
        if (layout.shape().extraInhabitants() == 0) {
            return new Value();
        }
        return switch (layout.form()) {
            case SwiftLayout.Leaf leaf when leaf.kind() == SwiftLayout.LeafKind.BOOLEAN -> past(2, raw.longValue());
            case SwiftLayout.Leaf leaf ->
                pointer(layout, slice(raw, leaf.pointerAt(), Long.BYTES).longValue());
            case Cases cases -> patternOfEnum(layout, cases, raw);
            case SwiftLayout.Aggregate _, SwiftLayout.Instance _ ->
                layout.inhabitantProvider()
                        .map(property -> patternOf(property.layout(), slice(raw, property.offset(), property.size())))
                        .orElse(new Unexplained());
        };
    }

    /** An Intel Mac and its simulators number the small addresses differently, and agree only on null. */
    private Pattern pointer(SwiftLayout layout, long word) {
        if (word < 0 || word >= FIRST_ADDRESS || (word > 0 && layout.shape().extraInhabitants() == 1)) {
            return new Value();
        }
        return word > 0 && target.arch().isIntel() ? new Unexplained() : new ExtraInhabitant(word);
    }

    /** With several payloads, extra inhabitants count down from all spare and tag bits set. */
    private Pattern patternOfEnum(SwiftLayout layout, Cases cases, BigInteger raw) {
        if (cases.strategy() == SwiftLayout.Strategy.ONE_CASE) {
            return patternOf(cases.payloads().getFirst().layout(), raw);
        }
        int count = cases.payloads().size() + cases.emptyCases().size();
        OptionalLong index = caseIndex(cases, raw);
        if (cases.payloads().size() < 2 || (index.isPresent() && index.getAsLong() < count)) {
            return index.isPresent() ? past(count, index.getAsLong()) : new Unexplained();
        }
        BigInteger tagBytes = allOnes(layout.shape().size()).andNot(allOnes(cases.payloadSize()));
        long inverted = gather(raw.not(), cases.commonSpareBits().or(tagBytes));
        return cases.strategy() != SwiftLayout.Strategy.UNKNOWN
                        && (inverted == 0 || cases.commonSpareBits().signum() == 0)
                ? new ExtraInhabitant(inverted)
                : new Unexplained();
    }

    private static Pattern past(long values, long number) {
        return number < values ? new Value() : new ExtraInhabitant(number - values);
    }

    /** The lowest 32 of the bits under a mask, side by side. */
    private static long gather(BigInteger raw, BigInteger mask) {
        long value = 0;
        for (int bit = 0, taken = 0; bit < mask.bitLength() && taken < Integer.SIZE; bit++) {
            if (mask.testBit(bit)) {
                value |= (raw.testBit(bit) ? 1L : 0L) << taken++;
            }
        }
        return value;
    }

    private static String bytes(SwiftLayout layout, BigInteger raw) {
        return HexFormat.ofDelimiter(" ")
                .formatHex(littleEndian(raw, Math.toIntExact(layout.shape().size())));
    }

    private static byte[] littleEndian(BigInteger raw, int length) {
        byte[] bigEndian = raw.toByteArray();
        byte[] bytes = new byte[length];
        for (int i = 0; i < Math.min(length, bigEndian.length); i++) {
            bytes[i] = bigEndian[bigEndian.length - 1 - i];
        }
        return bytes;
    }

    private static BigInteger slice(BigInteger raw, long offset, long size) {
        return raw.shiftRight(Math.toIntExact(Sizes.bits(offset))).and(allOnes(size));
    }

    private static BigInteger allOnes(long size) {
        return BigInteger.ONE.shiftLeft(Math.toIntExact(Sizes.bits(size))).subtract(BigInteger.ONE);
    }
}
