package dev.truesize.report.sheet;

import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.layout.swift.SwiftLayout.Cases;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.layout.swift.SwiftShape;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftSyntax;
import java.util.ArrayList;
import java.util.List;

/** Why a Swift property lies where it does, and why a type takes as many bytes as it does. */
final class SwiftExplanations {
    private SwiftExplanations() {}

    static String of(SwiftProperty one) {
        String size = one.isIndirect()
                ? "An indirect case holds a reference to a box on the heap."
                : ofSize(one.property().layout());
        return (ofPlacement(one) + " " + size).strip();
    }

    private static String ofPlacement(SwiftProperty one) {
        Property property = one.property();
        Property before = one.before();
        if (one.isPayload() || !property.placed()) {
            return "";
        }
        if (one.owner().standing() == SwiftLayout.Standing.COMPILER) {
            return "This offset is the compiler's own.";
        }
        if (property.size() == 0) {
            return "It has only one value, and takes no room.";
        }
        long align = property.layout().shape().align();
        long at = one.part().placed().byteOffset();
        long free = one.part().freeBit() / Byte.SIZE;
        boolean inTail = before != null
                && property.offset() < before.offset() + before.layout().shape().stride();
        return one.part().field().typeName() + " is aligned to " + align
                + (at == free
                        ? ", and the first free byte, " + at + ", suits that."
                        : ", so it skips from " + free + " to " + at + ".")
                + (inTail && before != null
                        ? " That is in the tail padding of " + before.member().sourceName() + ", which Swift reuses."
                        : "");
    }

    /** Empty for a number, whose size needs no words. */
    private static String ofSize(SwiftLayout layout) {
        if (!layout.isSized()) {
            return "";
        }
        String takes =
                SwiftSyntax.spell(layout.type()) + " takes " + layout.shape().size();
        return switch (layout.form()) {
            case SwiftLayout.Form _
            when layout.standing() == SwiftLayout.Standing.COMPILER -> takes + ", by the compiler's figures.";
            case Cases cases -> takes + ": " + ofCases(layout, cases);
            case SwiftLayout.Leaf leaf -> ofLeaf(leaf.kind(), takes);
            case SwiftLayout.Aggregate _, SwiftLayout.Instance _ ->
                layout.shape().size() > 0
                                && layout.shape().size() < layout.shape().stride()
                        ? takes + ", though its stride is " + layout.shape().stride() + "."
                        : "";
        };
    }

    private static String ofLeaf(SwiftLayout.LeafKind kind, String takes) {
        return switch (kind) {
            case STRING -> takes + ": up to 15 bytes of UTF-8, or a count and a reference.";
            case COLLECTION -> takes + ": its elements are on the heap.";
            case CLOSURE -> "A closure is a function and a reference to what it captures.";
            case EXISTENTIAL ->
                takes + ": 24 for the value or its box, 8 for its type, and 8 for each protocol's witness table.";
            case CLASS_EXISTENTIAL -> takes + ": a reference, and 8 for each Swift protocol's witness table.";
            case SIGNED, UNSIGNED, FLOATING, BOOLEAN, REFERENCE, POINTER, WEAK_REFERENCE, OTHER -> "";
        };
    }

    private static String ofCases(SwiftLayout layout, Cases cases) {
        String tag = cases.tagBytes() == 1 ? "a tag byte follows" : cases.tagBytes() + " tag bytes follow";
        return switch (cases.strategy()) {
            case ONE_CASE -> "with one case, or none, it needs no tag.";
            case NO_PAYLOAD -> "it only numbers its " + cases.emptyCases().size() + " cases.";
            case SINGLE_PAYLOAD -> ofSinglePayload(layout, cases, tag);
            case MULTI_PAYLOAD ->
                "the largest payload takes " + cases.payloadSize() + ", and "
                        + (cases.tagBytes() == 0
                                ? "the tag fits in bits that no payload uses."
                                : "the payloads have too few spare bits in common, so " + tag + ".");
            case MULTI_PAYLOAD_WITH_TAG_BYTES ->
                "the largest payload takes " + cases.payloadSize() + ", and " + tag
                        + ", as Swift uses no spare bits of generic, resilient, weak or existential payloads.";
            case UNKNOWN -> "that is the compiler's figure.";
        };
    }

    private static String ofSinglePayload(SwiftLayout layout, Cases cases, String tag) {
        Property payload = cases.payloads().getFirst();
        String others = layout.type().wrapped().isPresent()
                ? "nil"
                : cases.emptyCases().size() == 1 ? "the other case" : "the other cases";
        String type = payload.member().storage() == SwiftDeclaration.Storage.BOXED_PAYLOAD
                ? "a reference"
                : SwiftSyntax.spell(payload.member().type());
        if (cases.tagBytes() == 0) {
            return type + " has patterns of bits that are no value (extra inhabitants), which serve for " + others
                    + ".";
        }
        return (payload.layout().shape().extraInhabitants() == 0
                        ? type + " has no unused pattern of bits (no extra inhabitant)"
                        : type + " has too few unused patterns of bits (extra inhabitants)")
                + " for " + others + ", so " + tag + " its " + payload.size() + ".";
    }

    /** The way from the bytes used to the stride, or to the request. */
    static List<String> ofSizes(LaidOutSwiftType type) {
        if (!type.isSized()) {
            return List.of();
        }
        SwiftShape shape = type.layout().shape();
        List<String> steps = new ArrayList<>();
        if (type.isAllocated()) {
            long slide = type.instance().map(SwiftLayout.Instance::slide).orElse(0L);
            if (slide > 0) {
                steps.add(
                        "An Objective-C ancestor is larger than the compiler saw, so the runtime shifts every property by "
                                + slide + ".");
            }
            steps.add("The last property ends at %s, which is where a subclass would start. %s asks for %s bytes."
                    .formatted(
                            type.usedSize(),
                            type.hasObjCAncestor() ? "Objective-C's runtime rounds that up, and" : "Swift",
                            type.request()));
            return steps;
        }
        if (type.layout().form() instanceof Cases cases) {
            steps.add("It takes " + shape.size() + ": " + ofCases(type.layout(), cases));
        }
        steps.add("The stride, the distance between an array's elements, is the size rounded up to the alignment, "
                + shape.align() + (shape.size() == 0 ? ", and is never 0." : "."));
        steps.add(
                shape.extraInhabitants() == 0
                        ? "It has no extra inhabitants, so an optional of it takes one more byte."
                        : "It has extra inhabitants, so an optional of it takes no more room.");
        return steps;
    }
}
