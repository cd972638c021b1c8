package dev.truesize.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a type means once its typedefs and qualifiers are gone. Unlike a {@link CType}, a pointer knows what it points to.
 * Records and enums stand by name, so the value is a small tree, and it is the same from source and from debug information.
 */
public sealed interface CanonicalType {
    /** Callbacks that take callbacks can double a signature at each level. */
    int MAX_PARTS = 500;

    /** {@code void}. */
    record Nothing() implements CanonicalType {}

    /** An integer, a floating-point number or a boolean. */
    record Arithmetic(Scalar.Kind kind, long bits) implements CanonicalType {}

    /** A pointer or a reference. */
    record Pointer(CanonicalType pointee) implements CanonicalType {}

    /** An array, whose length is 0 if it is flexible. */
    record Array(CanonicalType element, long length) implements CanonicalType {}

    /** A function. One without a prototype counts as variadic. */
    record Function(CanonicalType result, List<CanonicalType> parameters, boolean variadic, boolean stdcall)
            implements CanonicalType {
        public Function {
            parameters = List.copyOf(parameters);
        }

        String parameterList() {
            return Stream.concat(
                            parameters.stream().map(CanonicalType::inWords),
                            variadic ? Stream.of("...") : Stream.empty())
                    .collect(Collectors.joining(", ", "(", stdcall ? ") __stdcall" : ")"));
        }

        /** This function, unless it is too large to compare. */
        public CanonicalType bounded() {
            return parts().count() > MAX_PARTS ? new Unknown("a very long signature") : this;
        }
    }

    /** A record or an enum, by its tag without a keyword or else by its typedef. The name is empty if there is neither. */
    record Named(String name) implements CanonicalType {
        public static final Named UNNAMED = new Named("");

        // What id, Class and SEL point to, as the Objective-C runtime and debug information name them.
        public static final Named OBJC_OBJECT = new Named("objc_object");
        public static final Named OBJC_CLASS = new Named("objc_class");
        public static final Named OBJC_SELECTOR = new Named("objc_selector");
    }

    /** A record with no name that a pointer or a variable leads to. No list of types has it, so it is carried here. */
    record Unlisted(RecordType record) implements CanonicalType {}

    /** A type that its full spelling identifies, such as a vector, a pointer to a member or Swift's {@code String}. */
    record Spelled(String spelling) implements CanonicalType {}

    /** A type that the reader has no case for, which is therefore equal to no other. */
    record Unknown(String spelling) implements CanonicalType {}

    /** A floating-point format that shares its size with a commoner one goes by its name. */
    static CanonicalType of(Scalar scalar, long bits) {
        return scalar == Scalar.BFLOAT16 || scalar == Scalar.FLOAT128
                ? new Spelled(scalar.spelling())
                : new Arithmetic(scalar.kind(), bits);
    }

    /** A vector or a complex number. */
    static CanonicalType composite(String kind, CanonicalType part) {
        return part instanceof Arithmetic(var numbers, long bits)
                ? new Spelled(kind + " of " + bits + "-bit " + numbers.name().toLowerCase(Locale.ROOT))
                : new Unknown(kind);
    }

    /** This type and all that it is made of. */
    default Stream<CanonicalType> parts() {
        return Stream.concat(
                Stream.of(this),
                switch (this) {
                    case Pointer pointer -> pointer.pointee().parts();
                    case Array array -> array.element().parts();
                    case Function function ->
                        Stream.concat(Stream.of(function.result()), function.parameters().stream())
                                .flatMap(CanonicalType::parts);
                    case Nothing _, Arithmetic _, Named _, Unlisted _, Spelled _, Unknown _ -> Stream.empty();
                });
    }

    /** This type with each of its unlisted records replaced. */
    default CanonicalType replaceUnlisted(java.util.function.Function<RecordType, CanonicalType> replacement) {
        return switch (this) {
            case Unlisted(RecordType record) -> replacement.apply(record);
            case Pointer(var pointee) -> new Pointer(pointee.replaceUnlisted(replacement));
            case Array(var element, long length) -> new Array(element.replaceUnlisted(replacement), length);
            case Function(var result, var parameters, boolean variadic, boolean stdcall) ->
                new Function(
                        result.replaceUnlisted(replacement),
                        parameters.stream()
                                .map(one -> one.replaceUnlisted(replacement))
                                .toList(),
                        variadic,
                        stdcall);
            case Nothing _, Arithmetic _, Named _, Spelled _, Unknown _ -> this;
        };
    }

    /** As C would write it, with each number's bits in its name: {@code int32 (*)(node *)}. */
    default String inWords() {
        return switch (this) {
            case Nothing _ -> "void";
            case Arithmetic(var kind, long bits) ->
                switch (kind) {
                    case BOOLEAN -> "bool";
                    case SIGNED -> "int" + bits;
                    case UNSIGNED -> "uint" + bits;
                    case FLOATING -> "float" + bits;
                };
            case Pointer(Function function) -> function.result().inWords() + " (*)" + function.parameterList();
            case Pointer(var pointee) -> CSyntax.declare(pointee.inWords(), pointee instanceof Array ? "(*)" : "*");
            case Array(var element, long length) -> CSyntax.declare(element.inWords(), "[" + length + "]");
            case Function function -> function.result().inWords() + " " + function.parameterList();
            case Named(String name) -> name.isEmpty() ? "{...}" : name;
            case Unlisted _ -> "{...}";
            case Spelled(String spelling) -> spelling;
            case Unknown(String spelling) -> spelling;
        };
    }

    /** What remains once array dimensions are gone. */
    default CanonicalType innermost() {
        return this instanceof Array array ? array.element().innermost() : this;
    }

    /** The same array dimensions around another element. */
    default CanonicalType withInnermost(CanonicalType other) {
        return this instanceof Array(var element, long length)
                ? new Array(element.withInnermost(other), length)
                : other;
    }
}
