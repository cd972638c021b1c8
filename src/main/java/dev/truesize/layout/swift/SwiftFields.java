package dev.truesize.layout.swift;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/**
 * Presents Swift's properties as fields, so that the walk over parts serves Swift too. A struct or a tuple becomes a record
 * at the offsets that Swift's rules gave it, and any other type a leaf. Not thread-safe.
 */
public final class SwiftFields {
    private final IdentityHashMap<SwiftLayout, CType> types = new IdentityHashMap<>();
    private final IdentityHashMap<CType, SwiftLayout> layouts = new IdentityHashMap<>();

    /** The property, {@code shift} bytes from where its layout has it. */
    public FieldLayout place(Property property, long shift) {
        return new FieldLayout(
                field(property),
                bits(property.offset() + shift),
                bits(property.size()),
                new Alignment(property.layout().shape().align(), Alignment.Source.TYPE),
                Placement.NEXT_ALIGNED);
    }

    /** The layout that the type of a field stands for; empty if the model does not have that layout. */
    public Optional<SwiftLayout> behind(CType type) {
        return Optional.ofNullable(layouts.get(type));
    }

    public CType typeOf(Property property) {
        SwiftLayout layout = property.layout();
        return layout.isSized() && property.size() == layout.shape().size()
                ? typeOf(layout)
                : new CType.Opaque(SwiftSyntax.spell(property.member().type()), property.size(), 1);
    }

    private Field field(Property property) {
        return Field.of(
                property.member().name(),
                typeOf(property),
                SwiftSyntax.spell(property.member().type()));
    }

    private CType typeOf(SwiftLayout layout) {
        CType type = types.get(layout);
        if (type == null) {
            List<Property> properties = layout.properties();
            SwiftShape shape = layout.shape();
            String name = layout.type() instanceof SwiftType.Nominal nominal
                    ? nominal.name().qualified()
                    : SwiftSyntax.spell(layout.type());
            boolean hasInside = layout.form() instanceof SwiftLayout.Aggregate
                    && !properties.isEmpty()
                    && properties.stream().allMatch(Property::placed);
            type = hasInside
                    ? new RecordType(
                                    RecordType.Kind.STRUCT,
                                    name,
                                    properties.stream().map(this::field).toList(),
                                    RecordType.Attributes.NONE)
                            .withStored(new RecordType.Stored(
                                    shape.size(),
                                    shape.align(),
                                    properties.stream()
                                            .map(property -> bits(property.offset()))
                                            .toList(),
                                    List.of(),
                                    List.of()))
                    : new CType.Opaque(name, shape.size(), shape.align());
            types.put(layout, type);
            layouts.put(type, layout);
        }
        return type;
    }
}
