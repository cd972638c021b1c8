package dev.truesize.layout.swift;

import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.layout.swift.SwiftLayout.Sizing;
import dev.truesize.layout.swift.SwiftLayout.Standing;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftFigures;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Holds a layout of the model's to the figures that the compiler stored, and takes those where they differ. */
final class StoredCheck {
    private StoredCheck() {}

    static SwiftLayout apply(SwiftLayout model, SwiftDeclaration declared) {
        SwiftFigures stored = declared.figures();
        if (stored == null) {
            return model;
        }
        return reproduces(model, stored) ? confirmed(model) : adopted(model, stored);
    }

    static boolean hasFigures(SwiftDeclaration declared) {
        return declared.figures() != null;
    }

    private static boolean reproduces(SwiftLayout model, SwiftFigures stored) {
        SwiftShape shape = model.shape();
        return model.isSized()
                && model.doubts().stream().noneMatch(Doubt::isOfAncestor)
                && shape.size() == stored.size()
                && shape.align() == stored.align()
                && shape.extraInhabitants() == stored.extraInhabitants()
                && (model.form() instanceof SwiftLayout.Cases
                        || IntStream.range(0, model.properties().size())
                                .allMatch(i -> reproduces(model.properties().get(i), i, stored)));
    }

    private static boolean reproduces(Property property, int index, SwiftFigures stored) {
        return (stored.sizes().isEmpty() || stored.sizes().get(index) == property.size())
                && (stored.offsets().isEmpty()
                        || property.size() == 0
                        || stored.offsets().get(index) == property.offset());
    }

    /** The stored figures bear out what the model assumed, except for the spare bits. */
    private static SwiftLayout confirmed(SwiftLayout model) {
        SwiftShape shape =
                model.doubts().isEmpty() ? model.shape() : model.shape().withSpareBits(null);
        return new SwiftLayout(model.type(), shape, model.form(), Standing.CONFIRMED, List.of(), model.held());
    }

    /** A type with no extra inhabitants and no holes, such as the raw value of an {@code @objc} enum, has no spare bits. */
    private static SwiftLayout adopted(SwiftLayout model, SwiftFigures stored) {
        boolean isScalar = stored.extraInhabitants() == 0 && model.properties().isEmpty();
        SwiftShape shape = new SwiftShape(
                stored.size(),
                stored.align(),
                stored.extraInhabitants(),
                isScalar ? BigInteger.ZERO : null,
                model.isSized() && model.doubts().isEmpty() && model.shape().addressOnly());
        SwiftLayout.Form form =
                switch (model.form()) {
                    case SwiftLayout.Leaf leaf -> leaf;
                    case SwiftLayout.Aggregate _ -> new SwiftLayout.Aggregate(atStoredOffsets(model, stored, 0));
                    case SwiftLayout.Instance instance -> adopted(instance, model, stored);
                    case SwiftLayout.Cases cases ->
                        new SwiftLayout.Cases(
                                SwiftLayout.Strategy.UNKNOWN,
                                cases.payloads().stream()
                                        .map(payload -> within(payload, 0, stored.size()))
                                        .toList(),
                                cases.emptyCases(),
                                0,
                                BigInteger.ZERO,
                                BigInteger.ZERO);
                };
        return new SwiftLayout(model.type(), shape, form, Standing.COMPILER, List.of(), model.held());
    }

    /** Under a superclass that is not in the input, what is inherited is taken to end at the first property. */
    private static SwiftLayout.Instance adopted(SwiftLayout.Instance instance, SwiftLayout model, SwiftFigures stored) {
        long first = stored.offsets().stream()
                .filter(offset -> offset > 0)
                .findFirst()
                .orElse(stored.size());
        boolean guessed =
                instance.superclass() == null && model.doubts().stream().anyMatch(Doubt::isOfAncestor);
        long start = guessed ? first : Math.min(first, instance.start());
        return new SwiftLayout.Instance(
                instance.superclass(),
                start,
                atStoredOffsets(model, stored, start),
                0,
                stored.countedBySwift() ? null : instance.unsizedAncestor());
    }

    /** An empty property may have the offset 0, and is put where the next one starts. */
    private static List<Property> atStoredOffsets(SwiftLayout model, SwiftFigures stored, long start) {
        if (stored.offsets().size() != model.properties().size()) {
            return model.properties().stream()
                    .map(property ->
                            new Property(property.member(), property.layout(), start, 0, false, Sizing.UNKNOWN))
                    .toList();
        }
        Deque<Property> properties = new ArrayDeque<>();
        long next = stored.size();
        for (int i = stored.offsets().size() - 1; i >= 0; i--) {
            Property property = model.properties().get(i);
            long storedOffset = stored.offsets().get(i);
            boolean empty = storedOffset < start
                    || storedOffset > next
                    || (i > 0 && storedOffset < stored.offsets().get(i - 1))
                    || (property.layout().isSized() && property.size() == 0);
            long offset = empty ? next : storedOffset;
            long size = stored.sizes().isEmpty() ? -1 : Math.min(stored.sizes().get(i), next - offset);
            properties.addFirst(
                    size < 0 || (size == property.size() && property.layout().isSized())
                            ? within(property, offset, next - offset)
                            : new Property(property.member(), property.layout(), offset, size, true, Sizing.COMPILER));
            next = offset;
        }
        return List.copyOf(properties);
    }

    /** The model's size stands if it is certain, and fits. */
    private static Property within(Property property, long offset, long room) {
        return property.layout().doubts().isEmpty() && property.size() <= room
                ? Property.at(offset, true, property.member(), property.layout())
                : new Property(property.member(), property.layout(), offset, room, true, Sizing.AT_MOST);
    }
}
