package dev.truesize.model.swift;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Spells types as Swift's source does, without their modules. */
public final class SwiftSyntax {
    private static final int LETTERS = 26;

    private SwiftSyntax() {}

    public static String spell(SwiftType type) {
        return switch (type) {
            case SwiftType.Nominal nominal -> nominal(nominal);
            case SwiftType.Tuple tuple -> tuple.elements().isEmpty() ? "Void" : elements(tuple);
            case SwiftType.Function function -> function(function);
            case SwiftType.Existential any -> (any.protocols().isEmpty() ? "" : "any ") + constraints(any);
            case SwiftType.Metatype(SwiftType instance, boolean existential) ->
                (existential ? spell(instance) : beforeSuffix(instance)) + ".Type";
            case SwiftType.Unretained(SwiftType.Ownership ownership, SwiftType referent) ->
                keyword(ownership) + " " + spell(referent);
            case SwiftType.Parameter(int depth, int index) ->
                (char) ('A' + index % LETTERS)
                        + (index < LETTERS ? "" : "_" + index / LETTERS)
                        + (depth == 0 ? "" : String.valueOf(depth));
            case SwiftType.Associated(SwiftType base, String name) -> beforeSuffix(base) + "." + name;
            case SwiftType.Builtin(String name) -> "Builtin." + name;
            case SwiftType.Count(long value) -> Long.toString(value);
            case SwiftType.Decorated(String before, SwiftType inner, String after) -> before + spell(inner) + after;
            case SwiftType.Unnamed(String description) -> "(" + description + ")";
        };
    }

    /** A stored property as it is declared, such as {@code weak var owner: Node?}. */
    public static String declare(SwiftDeclaration.Member property) {
        SwiftType type = property.type();
        if (property.isLazy()) {
            return "lazy var " + property.sourceName() + ": "
                    + spell(type.wrapped().orElse(type));
        }
        String start = (property.mutable() ? "var " : "let ") + property.name() + ": ";
        return type instanceof SwiftType.Unretained(SwiftType.Ownership ownership, SwiftType referent)
                ? keyword(ownership) + " " + start + spell(referent)
                : start + spell(type);
    }

    private static String keyword(SwiftType.Ownership ownership) {
        return switch (ownership) {
            case WEAK -> "weak";
            case UNOWNED -> "unowned";
            case UNOWNED_UNSAFE -> "unowned(unsafe)";
        };
    }

    private static String nominal(SwiftType.Nominal type) {
        List<SwiftType> own =
                type.arguments().isEmpty() ? List.of() : type.arguments().getLast();
        return switch (type.name().qualified()) {
            case String name
            when name.equals("Swift.Optional") && own.size() == 1 -> beforeSuffix(own.getFirst()) + "?";
            case String name when name.equals("Swift.Array") && own.size() == 1 -> "[" + spell(own.getFirst()) + "]";
            case String name
            when name.equals("Swift.Dictionary") && own.size() == 2 ->
                "[" + spell(own.getFirst()) + ": " + spell(own.getLast()) + "]";
            default -> path(type);
        };
    }

    /** The levels of arguments end where the path ends. */
    private static String path(SwiftType.Nominal type) {
        List<String> path = type.name().path();
        int firstLevel = type.arguments().size() - path.size();
        return IntStream.range(0, path.size())
                .mapToObj(i -> path.get(i)
                        + (firstLevel + i < 0 ? "" : arguments(type.arguments().get(firstLevel + i))))
                .collect(joining("."));
    }

    private static String arguments(List<SwiftType> types) {
        return types.isEmpty() ? "" : types.stream().map(SwiftSyntax::spell).collect(joining(", ", "<", ">"));
    }

    private static String elements(SwiftType.Tuple tuple) {
        return tuple.elements().stream()
                .map(element -> (element.label() == null ? "" : element.label() + ": ") + spell(element.type()))
                .collect(joining(", ", "(", ")"));
    }

    private static String function(SwiftType.Function function) {
        List<String> words = new ArrayList<>(function.attributes());
        if (function.convention() != SwiftType.Convention.SWIFT) {
            words.add("@convention(" + function.convention().name().toLowerCase(Locale.ROOT) + ")");
        }
        words.add(
                function.parameters() instanceof SwiftType.Tuple tuple
                        ? elements(tuple)
                        : "(" + spell(function.parameters()) + ")");
        words.addAll(function.effects());
        return String.join(" ", words) + " -> " + spell(function.result());
    }

    private static String constraints(SwiftType.Existential any) {
        List<String> names = new ArrayList<>();
        if (any.superclass() != null) {
            names.add(spell(any.superclass()));
        }
        any.protocols().forEach(protocol -> names.add(protocol.inModule()));
        if (any.anyObject()) {
            names.add("AnyObject");
        }
        return names.isEmpty() ? "Any" : String.join(" & ", names) + arguments(any.arguments());
    }

    /** A {@code ?} or a dot would bind to the last word of some types. */
    private static String beforeSuffix(SwiftType type) {
        String spelled = spell(type);
        boolean hasWords =
                type instanceof SwiftType.Function || type instanceof SwiftType.Decorated || isSpelledWithAny(type);
        return hasWords ? "(" + spelled + ")" : spelled;
    }

    private static boolean isSpelledWithAny(SwiftType type) {
        return type instanceof SwiftType.Metatype(SwiftType instance, boolean existential)
                ? existential && isSpelledWithAny(instance)
                : type instanceof SwiftType.Existential any && !any.protocols().isEmpty();
    }
}
