package dev.truesize.layout.swift;

import dev.truesize.model.swift.SwiftDeclaration.Member;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a value of a Swift type, or an instance of a class, lies in memory. Offsets and sizes are in bytes.
 *
 * <p>Layouts share their parts, so structural hashing can take exponential time. Key maps by identity.
 *
 * @param shape a placeholder unless the layout {@link #isSized}
 * @param held the declared types whose order of properties the layout depends on, its own included
 */
public record SwiftLayout(
        SwiftType type, SwiftShape shape, Form form, Standing standing, List<Doubt> doubts, Set<SwiftName> held) {
    private static final int MAX_DOUBTS = 12;

    /** How a layout stands against the figures in the file. */
    public enum Standing {
        /** The model's, and the file stores no figures. */
        UNCONFIRMED,
        /** The model's, and the stored figures agree. */
        CONFIRMED,
        /** The stored figures, which the model does not reproduce. */
        COMPILER
    }

    /** What a layout is made of. */
    public sealed interface Form {}

    /**
     * A type whose inside is not shown.
     *
     * @param pointerAt the offset of the pointer whose small values are its extra inhabitants, if it has one
     */
    public record Leaf(LeafKind kind, long pointerAt) implements Form {}

    /** What the bytes of a leaf are. */
    public enum LeafKind {
        SIGNED,
        UNSIGNED,
        FLOATING,
        BOOLEAN,
        STRING,
        REFERENCE,
        COLLECTION,
        POINTER,
        WEAK_REFERENCE,
        CLOSURE,
        CLASS_EXISTENTIAL,
        EXISTENTIAL,
        OTHER
    }

    /** A struct or a tuple. */
    public record Aggregate(List<Property> properties) implements Form {}

    /**
     * An instance of a class. The shape and the offsets are the compiler's, before the runtime slides them.
     *
     * @param superclass null unless the superclass is a Swift class of the input
     * @param start where the header, or the superclass, ends
     * @param slide how far Objective-C's runtime moves the properties, as an ancestor turns out larger
     * @param unsizedAncestor the class whose unknown size leaves the offsets unknown; null if there is none
     */
    public record Instance(
            @Nullable SwiftLayout superclass,
            long start,
            List<Property> properties,
            long slide,
            @Nullable String unsizedAncestor)
            implements Form {
        /** Where the first property that takes room lies; {@code otherwise} if none does. */
        public long firstOffset(long otherwise) {
            return properties.stream()
                    .filter(property -> property.size() > 0)
                    .mapToLong(Property::offset)
                    .findFirst()
                    .orElse(otherwise);
        }
    }

    /**
     * An enum. Every payload starts at offset 0.
     *
     * @param tagBytes those that follow the largest payload
     * @param commonSpareBits the bits that no payload uses, if the strategy uses them
     * @param tagBits those of the common spare bits that hold the tag
     */
    public record Cases(
            Strategy strategy,
            List<Property> payloads,
            List<Member> emptyCases,
            long tagBytes,
            BigInteger commonSpareBits,
            BigInteger tagBits)
            implements Form {
        public long payloadSize() {
            return payloads.stream().mapToLong(Property::size).max().orElse(0);
        }
    }

    /** How an enum tells its cases apart. */
    public enum Strategy {
        /** With one case, or none, there is nothing to tell. */
        ONE_CASE,
        NO_PAYLOAD,
        SINGLE_PAYLOAD,
        MULTI_PAYLOAD,
        /** The payloads are generic, resilient or address-only, so their spare bits are left alone. */
        MULTI_PAYLOAD_WITH_TAG_BYTES,
        /** By a rule that the model lacks, or as the raw value of an {@code @objc} or imported enum. */
        UNKNOWN
    }

    /**
     * A stored property, an element of a tuple or a payload.
     *
     * @param size that of the layout, unless only the compiler's figures give one
     * @param placed whether the offset is known
     */
    public record Property(Member member, SwiftLayout layout, long offset, long size, boolean placed, Sizing sizing) {
        static Property at(long offset, boolean placed, Member member, SwiftLayout layout) {
            return new Property(
                    member,
                    layout,
                    offset,
                    layout.shape().size(),
                    placed,
                    !layout.isSized()
                            ? Sizing.UNKNOWN
                            : layout.standing() == Standing.COMPILER ? Sizing.COMPILER : Sizing.MODEL);
        }
    }

    /** Where a property's size comes from. */
    public enum Sizing {
        MODEL,
        COMPILER,
        /** The room up to the next stored offset, which may include a hole. */
        AT_MOST,
        UNKNOWN
    }

    static SwiftLayout leaf(SwiftType type, LeafKind kind, SwiftShape shape, long pointerAt) {
        return new SwiftLayout(type, shape, new Leaf(kind, pointerAt), Standing.UNCONFIRMED, List.of(), Set.of());
    }

    static SwiftLayout unknown(SwiftType type, Doubt.Kind why, String subject) {
        return leaf(type, LeafKind.OTHER, SwiftShape.EMPTY.asAddressOnly(), 0).doubting(new Doubt(why, subject));
    }

    /** A layout that inherits the doubts of its {@code parts}. */
    static SwiftLayout of(SwiftType type, SwiftShape shape, Form form, List<SwiftLayout> parts) {
        Set<SwiftName> held = new HashSet<>();
        if (type instanceof SwiftType.Nominal nominal) {
            held.add(nominal.name());
        }
        parts.forEach(part -> held.addAll(part.held()));
        List<Doubt> doubts = parts.stream()
                .flatMap(part -> part.doubts().stream())
                .distinct()
                .sorted(Comparator.comparing(doubt -> !doubt.leavesNoSize()))
                .limit(MAX_DOUBTS)
                .toList();
        return new SwiftLayout(type, shape, form, Standing.UNCONFIRMED, doubts, held);
    }

    /** Whether every property has a size. An instance may still lie after an ancestor of unknown size. */
    public boolean isSized() {
        return doubts.stream().noneMatch(Doubt::leavesNoSize);
    }

    /** The own stored properties, or an enum's payloads. */
    public List<Property> properties() {
        return switch (form) {
            case Leaf _ -> List.of();
            case Aggregate aggregate -> aggregate.properties();
            case Instance instance -> instance.properties();
            case Cases cases -> cases.payloads();
        };
    }

    /** The first of the properties with the most extra inhabitants, which an aggregate takes for its own. */
    public Optional<Property> inhabitantProvider() {
        return properties().stream()
                .filter(property -> property.layout().shape().extraInhabitants() == shape.extraInhabitants())
                .findFirst();
    }

    SwiftLayout doubting(Doubt doubt) {
        return new SwiftLayout(
                type,
                shape,
                form,
                standing,
                Stream.concat(doubts.stream(), Stream.of(doubt)).distinct().toList(),
                held);
    }

    SwiftLayout withForm(Form other) {
        return new SwiftLayout(type, shape, other, standing, doubts, held);
    }
}
