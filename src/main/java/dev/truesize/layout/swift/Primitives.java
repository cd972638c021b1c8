package dev.truesize.layout.swift;

import static dev.truesize.layout.swift.SwiftShape.MAX_EXTRA_INHABITANTS;

import dev.truesize.layout.swift.SwiftLayout.LeafKind;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.target.Target;
import java.math.BigInteger;
import java.util.stream.LongStream;

/** The layouts that are not made of declared properties: numbers, references, closures and existentials. */
final class Primitives {
    static final long WORD = Long.BYTES;

    /** {@code SWIFT_ABI_ARM64_SWIFT_SPARE_BITS_MASK} and its twin, in Swift's {@code shims/System.h}. */
    private static final BigInteger ARM64_SPARE_BITS = new BigInteger("F000000000000007", 16);

    private static final BigInteger X86_64_SPARE_BITS = new BigInteger("FF00000000000007", 16);

    private static final long MAX_ALIGN = 16;
    private static final long INLINE_BUFFER = 3 * WORD;
    private static final long ACTOR_WORDS = 12;

    private final BigInteger pointerSpareBits;

    Primitives(Target target) {
        this.pointerSpareBits = target.arch().isIntel() ? X86_64_SPARE_BITS : ARM64_SPARE_BITS;
    }

    static SwiftLayout number(SwiftType type, LeafKind kind, long size) {
        return SwiftLayout.leaf(type, kind, SwiftShape.plain(size, Math.min(size, MAX_ALIGN)), 0);
    }

    static SwiftLayout bool(SwiftType type) {
        return SwiftLayout.leaf(
                type, LeafKind.BOOLEAN, new SwiftShape(1, 1, 254, SwiftShape.bitsBetween(1, Byte.SIZE), false), 0);
    }

    /** An unsafe pointer may hold any address but null. */
    static SwiftLayout pointer(SwiftType type) {
        return SwiftLayout.leaf(
                type, LeafKind.POINTER, SwiftShape.plain(WORD, WORD).withExtraInhabitants(1), 0);
    }

    /** Words of which the one at {@code pointerAt} is a reference that may be tagged, and so has no spare bits. */
    static SwiftLayout words(SwiftType type, LeafKind kind, long count, long pointerAt) {
        return SwiftLayout.leaf(type, kind, wordsShape(count), pointerAt);
    }

    /** A reference to an object of Swift's own, which is never a tagged pointer. */
    SwiftLayout reference(SwiftType type) {
        return SwiftLayout.leaf(type, LeafKind.REFERENCE, wordsShape(1).withSpareBits(pointerSpareBits), 0);
    }

    /** Neither the address of code nor a closure's context has spare bits. */
    SwiftLayout function(SwiftType.Function type) {
        return switch (type.convention()) {
            case SWIFT -> words(type, LeafKind.CLOSURE, 2, 0);
            case BLOCK -> reference(type);
            case C, THIN -> words(type, LeafKind.POINTER, 1, 0);
        };
    }

    /** A buffer for the value, the value's type, and a witness table for each protocol. */
    static SwiftLayout existential(SwiftType type, long tables) {
        return SwiftLayout.leaf(
                type,
                LeafKind.EXISTENTIAL,
                wordsShape(INLINE_BUFFER / WORD + 1 + tables).asAddressOnly(),
                INLINE_BUFFER);
    }

    SwiftLayout classExistential(SwiftType type, long tables) {
        return SwiftLayout.leaf(
                type, LeafKind.CLASS_EXISTENTIAL, wordsShape(1 + tables).withSpareBits(spareInWords(1, 1 + tables)), 0);
    }

    SwiftLayout metatype(SwiftType type, long tables) {
        return SwiftLayout.leaf(
                type,
                tables == 0 ? LeafKind.POINTER : LeafKind.OTHER,
                wordsShape(1 + tables).withSpareBits(spareInWords(0, 1 + tables)),
                0);
    }

    /** The runtime may keep any bits in a weak reference, and any but null in an unowned one. A witness table lends its own extra inhabitants. */
    static SwiftLayout unretained(SwiftType.Unretained type, long tables, boolean toSwiftObject) {
        boolean optional = type.referent().wrapped().isPresent();
        SwiftShape words = wordsShape(1 + tables);
        SwiftShape shape =
                switch (type.ownership()) {
                    case WEAK ->
                        words.withExtraInhabitants(tables > 0 ? MAX_EXTRA_INHABITANTS : 0)
                                .asAddressOnly();
                    case UNOWNED ->
                        (toSwiftObject ? words : words.asAddressOnly())
                                .withExtraInhabitants(tables > 0 ? MAX_EXTRA_INHABITANTS : optional ? 0 : 1);
                    case UNOWNED_UNSAFE -> words.withExtraInhabitants(MAX_EXTRA_INHABITANTS - (optional ? 1 : 0));
                };
        boolean fromTable = tables > 0 && type.ownership() != SwiftType.Ownership.UNOWNED_UNSAFE;
        return SwiftLayout.leaf(type, LeafKind.WEAK_REFERENCE, shape, fromTable ? WORD : 0);
    }

    SwiftLayout builtin(SwiftType.Builtin type) {
        return switch (type.name()) {
            case "Int1" -> bool(type);
            case "Int8" -> number(type, LeafKind.UNSIGNED, 1);
            case "Int16", "FPIEEE16" -> number(type, LeafKind.UNSIGNED, 2);
            case "Int32", "FPIEEE32" -> number(type, LeafKind.UNSIGNED, 4);
            case "Int64", "FPIEEE64", "Word" -> number(type, LeafKind.UNSIGNED, WORD);
            case "RawPointer" -> pointer(type);
            case "NativeObject" -> reference(type);
            case "BridgeObject", "UnknownObject" -> words(type, LeafKind.REFERENCE, 1, 0);
            case "RawUnsafeContinuation", "Job" -> runtimePointers(type, 1);
            case "Executor" -> runtimePointers(type, 2);
            case String _ when type.isActorStorage() -> number(type, LeafKind.OTHER, ACTOR_WORDS * WORD);
            default -> SwiftLayout.unknown(type, Doubt.Kind.UNDESCRIBED, SwiftSyntax.spell(type));
        };
    }

    /** Pointers into the concurrency runtime, whose spare bits are not modelled. */
    private static SwiftLayout runtimePointers(SwiftType type, long count) {
        return SwiftLayout.leaf(type, LeafKind.OTHER, wordsShape(count).withSpareBits(null), 0);
    }

    private static SwiftShape wordsShape(long count) {
        return SwiftShape.plain(count * WORD, WORD).withExtraInhabitants(MAX_EXTRA_INHABITANTS);
    }

    private BigInteger spareInWords(long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(word -> pointerSpareBits.shiftLeft((int) word * Long.SIZE))
                .reduce(BigInteger.ZERO, BigInteger::or);
    }
}
