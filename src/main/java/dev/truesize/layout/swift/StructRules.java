package dev.truesize.layout.swift;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.model.swift.SwiftDeclaration.Member;
import dev.truesize.model.swift.SwiftType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Swift's one rule for structs, tuples and classes. Properties lie as they are declared, each at the first free byte that
 * suits its alignment. The size is not rounded, so a property may lie in the tail padding of the one before it.
 */
final class StructRules {
    private final List<Property> properties = new ArrayList<>();
    private long end;
    private long align;
    private boolean placed;

    /** With {@code placed} false, what lies before {@code start} is not all known. */
    StructRules(long start, long align, boolean placed) {
        this.end = start;
        this.align = align;
        this.placed = placed;
    }

    void add(Member member, SwiftLayout layout) {
        SwiftShape shape = layout.shape();
        placed &= layout.isSized();
        long offset = shape.size() == 0 ? end : alignUp(end, shape.align());
        properties.add(Property.at(offset, placed, member, layout));
        end = offset + shape.size();
        align = Math.max(align, shape.align());
    }

    List<Property> properties() {
        return List.copyOf(properties);
    }

    List<SwiftLayout> parts() {
        return properties.stream().map(Property::layout).toList();
    }

    SwiftShape instanceShape() {
        return SwiftShape.plain(end, align);
    }

    /** A C struct keeps its tail padding to itself. An aggregate has the extra inhabitants of its best property. */
    SwiftLayout aggregate(SwiftType type, boolean importedFromC) {
        long size = importedFromC ? alignUp(end, align) : end;
        List<SwiftShape> shapes = parts().stream().map(SwiftLayout::shape).toList();
        SwiftShape shape = new SwiftShape(
                size,
                align,
                shapes.stream().mapToLong(SwiftShape::extraInhabitants).max().orElse(0),
                spareBits(size),
                shapes.stream().anyMatch(SwiftShape::addressOnly));
        return SwiftLayout.of(type, shape, new SwiftLayout.Aggregate(properties()), parts());
    }

    /** Those of the properties, and all bits of the holes. */
    private @Nullable BigInteger spareBits(long size) {
        if (size > SwiftShape.MAX_TRACKED_SIZE) {
            return null;
        }
        BigInteger spare = BigInteger.ZERO;
        long free = 0;
        for (Property property : properties) {
            BigInteger own = property.layout().shape().spareBits();
            if (own == null) {
                return null;
            }
            spare = spare.or(SwiftShape.bitsBetween(bits(free), bits(property.offset())))
                    .or(own.shiftLeft((int) bits(property.offset())));
            free = property.offset() + property.size();
        }
        return spare.or(SwiftShape.bitsBetween(bits(free), bits(size)));
    }
}
