package dev.truesize.model.swift;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The type of a stored property or of an enum's payload. {@link SwiftSyntax} spells it. */
public sealed interface SwiftType {
    /** The most types that one type may be made of. A mangled name can double their number with every few bytes. */
    int MAX_PARTS = 10_000;

    /** How deep types may nest, in a name or by holding one another. */
    int MAX_DEPTH = 200;

    SwiftName OPTIONAL = SwiftName.of(SwiftName.Kind.ENUM, "Swift.Optional");

    /**
     * A struct, an enum or a class.
     *
     * @param arguments the generic arguments of each enclosing type, and then its own; empty if there are none at all
     */
    record Nominal(SwiftName name, List<List<SwiftType>> arguments) implements SwiftType {
        public static Nominal of(SwiftName name, SwiftType... arguments) {
            return new Nominal(name, arguments.length == 0 ? List.of() : List.of(List.of(arguments)));
        }

        /** What stands for a parameter of the declaration. Only the levels that have parameters count as a depth. */
        public SwiftType argumentFor(Parameter parameter) {
            return arguments.stream()
                    .filter(level -> !level.isEmpty())
                    .skip(parameter.depth())
                    .findFirst()
                    .filter(level -> parameter.index() < level.size())
                    .map(level -> level.get(parameter.index()))
                    .orElse(parameter);
        }
    }

    /** A tuple, or the parameters of a function. */
    record Tuple(List<Element> elements) implements SwiftType {
        public static final Tuple VOID = new Tuple(List.of());
    }

    /** An element of a tuple. */
    record Element(@Nullable String label, SwiftType type) {}

    /**
     * A closure, a block or a C function pointer.
     *
     * @param attributes such as {@code @Sendable}
     * @param effects such as {@code async}
     */
    record Function(
            Convention convention,
            List<String> attributes,
            SwiftType parameters,
            List<String> effects,
            SwiftType result)
            implements SwiftType {}

    /** How a function is called, which decides what its value holds. */
    enum Convention {
        SWIFT,
        BLOCK,
        C,
        THIN
    }

    /**
     * {@code any P & Q}, {@code Any} or {@code AnyObject}.
     *
     * @param arguments the primary associated types, as in {@code any Collection<Int>}
     */
    record Existential(
            List<SwiftName> protocols, @Nullable SwiftType superclass, boolean anyObject, List<SwiftType> arguments)
            implements SwiftType {
        public static final Existential ANY_OBJECT = new Existential(List.of(), null, true, List.of());
    }

    /** {@code T.Type}, or with {@code existential} {@code any P.Type}. */
    record Metatype(SwiftType instance, boolean existential) implements SwiftType {}

    /** A reference that does not keep its object alive. */
    record Unretained(Ownership ownership, SwiftType referent) implements SwiftType {}

    /** The keywords of an {@link Unretained} reference. */
    enum Ownership {
        WEAK,
        UNOWNED,
        UNOWNED_UNSAFE
    }

    /** A generic parameter. A binary does not keep its name. */
    record Parameter(int depth, int index) implements SwiftType {}

    /** {@code Base.Name}, which a conformance of the base decides. */
    record Associated(SwiftType base, String name) implements SwiftType {}

    /** One of the compiler's own types, such as {@code DefaultActorStorage}. */
    record Builtin(String name) implements SwiftType {
        public boolean isActorStorage() {
            return name.equals("DefaultActorStorage") || name.equals("NonDefaultDistributedActorStorage");
        }
    }

    /** A number as a generic argument, such as the count of an {@code InlineArray}. */
    record Count(long value) implements SwiftType {}

    /** A type inside words that the rules of layout know nothing of, such as {@code inout T} or {@code repeat T}. */
    record Decorated(String before, SwiftType type, String after) implements SwiftType {}

    /** A type that the file does not name, and what to call it. */
    record Unnamed(String description) implements SwiftType {}

    /** The same type, with {@code change} applied to each type that is directly inside it. */
    default SwiftType map(UnaryOperator<SwiftType> change) {
        return switch (this) {
            case Nominal(var name, var levels) ->
                new Nominal(
                        name,
                        levels.stream()
                                .map(level -> level.stream().map(change).toList())
                                .toList());
            case Tuple(var elements) ->
                new Tuple(elements.stream()
                        .map(element -> new Element(element.label(), change.apply(element.type())))
                        .toList());
            case Function(var convention, var attributes, var parameters, var effects, var result) ->
                new Function(convention, attributes, change.apply(parameters), effects, change.apply(result));
            case Existential any ->
                new Existential(
                        any.protocols(),
                        any.superclass() == null ? null : change.apply(any.superclass()),
                        any.anyObject(),
                        any.arguments().stream().map(change).toList());
            case Metatype(var instance, var existential) -> new Metatype(change.apply(instance), existential);
            case Unretained(var ownership, var referent) -> new Unretained(ownership, change.apply(referent));
            case Associated(var base, var name) -> new Associated(change.apply(base), name);
            case Decorated(var before, var type, var after) -> new Decorated(before, change.apply(type), after);
            case Parameter _, Builtin _, Count _, Unnamed _ -> this;
        };
    }

    /** This type of a generic declaration, as it is in one instance of the declaration. */
    default SwiftType in(Nominal instance) {
        if (instance.arguments().isEmpty()) {
            return this;
        }
        return this instanceof Parameter parameter ? instance.argumentFor(parameter) : map(part -> part.in(instance));
    }

    /** {@code T} for {@code T?}; empty for any other type. */
    default Optional<SwiftType> wrapped() {
        return this instanceof Nominal nominal
                        && nominal.name().equals(OPTIONAL)
                        && !nominal.arguments().isEmpty()
                ? Optional.of(nominal.argumentFor(new Parameter(0, 0)))
                : Optional.empty();
    }
}
