package dev.truesize.compare;

import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.Field;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The definitions of Swift's types, with numbers, pointers and tuples in the terms of C. */
final class SwiftDefinitions {
    private SwiftDefinitions() {}

    /** Adds to {@code gaps} what the file does not tell. */
    static Definition.Form of(LaidOutSwiftType type, List<String> gaps) {
        if (type.kind() != SwiftName.Kind.ENUM) {
            return new Definition.Aggregate(
                    type.layout().shape().align(),
                    false,
                    Stream.ofNullable(type.declaration().superclass())
                            .map(superclass ->
                                    new Definition.Base(superclass.name().qualified(), false))
                            .toList(),
                    Map.of(),
                    List.of(),
                    false);
        }
        Map<String, BigInteger> numbers = new LinkedHashMap<>();
        if (type.layout().form() instanceof SwiftLayout.Cases cases
                && cases.strategy() != SwiftLayout.Strategy.UNKNOWN) {
            for (SwiftDeclaration.Member one : type.declaration().members()) {
                numbers.put(one.name(), BigInteger.valueOf(numbers.size()));
            }
        } else {
            gaps.add("the file does not give the values of its cases");
        }
        return new Definition.Enumeration(numbers);
    }

    static CanonicalType typeOf(Field property, LaidOutSwiftType owner) {
        return owner.fields()
                .behind(property.type())
                .map(layout -> typeOf(layout, owner))
                .orElse(new CanonicalType.Spelled(property.typeName()));
    }

    private static CanonicalType typeOf(SwiftLayout layout, LaidOutSwiftType owner) {
        CanonicalType spelled = new CanonicalType.Spelled(SwiftSyntax.spell(layout.type()));
        long bits = Sizes.bits(layout.shape().size());
        if (layout.form() instanceof SwiftLayout.Leaf leaf) {
            return switch (leaf.kind()) {
                case SIGNED -> new CanonicalType.Arithmetic(Scalar.Kind.SIGNED, bits);
                case UNSIGNED -> new CanonicalType.Arithmetic(Scalar.Kind.UNSIGNED, bits);
                case FLOATING -> new CanonicalType.Arithmetic(Scalar.Kind.FLOATING, bits);
                case BOOLEAN -> new CanonicalType.Arithmetic(Scalar.Kind.BOOLEAN, bits);
                case POINTER, REFERENCE -> new CanonicalType.Pointer(spelled);
                default -> spelled;
            };
        }
        List<CanonicalType> parts = layout.type() instanceof SwiftType.Tuple
                        || layout.type().wrapped().isPresent()
                ? layout.properties().stream()
                        .map(part -> typeOf(part.layout(), owner))
                        .toList()
                : List.of();
        return switch (layout.type()) {
            // Swift imports a C array as a tuple. Labels would make a tuple more like a struct.
            case SwiftType.Tuple tuple
            when parts.stream().distinct().count() == 1
                    && tuple.elements().stream().allMatch(element -> element.label() == null) ->
                new CanonicalType.Array(parts.getFirst(), parts.size());
            case SwiftType.Nominal nominal
            when nominal.arguments().isEmpty()
                    && owner.prediction().swift().declarationOf(nominal.name()).isPresent() ->
                new CanonicalType.Named(nominal.name().qualified());
            // The nil of an optional pointer is the null pointer.
            case SwiftType.Nominal _
            when parts.size() == 1 && parts.getFirst() instanceof CanonicalType.Pointer ->
                new CanonicalType.Pointer(spelled);
            default -> spelled;
        };
    }
}
