package dev.truesize.compare;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.CanonicalType;
import dev.truesize.model.InputException;
import dev.truesize.model.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A declared type as one line of a baseline: its spelling, an equals sign, and its canonical type read from the left, as in
 * {@code visit_fn = *fn(*`node`, u64) i32}. docs/diff.md lists the signs.
 */
final class TypeNotation {
    private static final String SEPARATOR = " = ";
    private static final int MAX_DEPTH = 2000;
    private static final Map<Scalar.Kind, String> LETTERS = Map.of(
            Scalar.Kind.BOOLEAN, "b", Scalar.Kind.SIGNED, "i", Scalar.Kind.UNSIGNED, "u", Scalar.Kind.FLOATING, "f");

    private final String text;
    private int at;

    private TypeNotation(String text) {
        this.text = text;
    }

    static String write(Baseline.Declared declared) {
        return declared.spelling().replace(SEPARATOR, "=") + SEPARATOR + write(declared.type());
    }

    private static String write(CanonicalType type) {
        return switch (type) {
            case CanonicalType.Nothing _ -> "void";
            case CanonicalType.Arithmetic(var kind, long bits) -> LETTERS.get(kind) + bits;
            case CanonicalType.Pointer(var pointee) -> "*" + write(pointee);
            case CanonicalType.Array(var element, long length) -> "[" + length + "]" + write(element);
            case CanonicalType.Function(var result, var parameters, boolean variadic, boolean stdcall) ->
                Stream.concat(
                                        parameters.stream().map(TypeNotation::write),
                                        variadic ? Stream.of("...") : Stream.empty())
                                .collect(joining(", ", stdcall ? "stdcall(" : "fn(", ") "))
                        + write(result);
            case CanonicalType.Named(String name) -> quoted(name);
            case CanonicalType.Unlisted _ -> write(CanonicalType.Named.UNNAMED);
            case CanonicalType.Spelled(String spelling) -> "!" + quoted(spelling);
            case CanonicalType.Unknown(String spelling) -> "?" + quoted(spelling);
        };
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static Baseline.Declared parse(String text) {
        TypeNotation notation = new TypeNotation(text);
        int separator = text.indexOf(SEPARATOR);
        notation.require(separator >= 0);
        notation.at = separator + SEPARATOR.length();
        CanonicalType type = notation.type(0);
        notation.require(notation.at == text.length());
        return new Baseline.Declared(type, text.substring(0, separator));
    }

    private CanonicalType type(int depth) {
        require(depth < MAX_DEPTH);
        if (take("void")) {
            return new CanonicalType.Nothing();
        }
        if (take("*")) {
            return new CanonicalType.Pointer(type(depth + 1));
        }
        if (take("[")) {
            long length = number();
            require(take("]"));
            return new CanonicalType.Array(type(depth + 1), length);
        }
        boolean stdcall = take("stdcall(");
        if (stdcall || take("fn(")) {
            return function(stdcall, depth);
        }
        for (Map.Entry<Scalar.Kind, String> letter : LETTERS.entrySet()) {
            if (take(letter.getValue())) {
                return new CanonicalType.Arithmetic(letter.getKey(), number());
            }
        }
        if (take("!")) {
            return new CanonicalType.Spelled(name());
        }
        return take("?") ? new CanonicalType.Unknown(name()) : new CanonicalType.Named(name());
    }

    private CanonicalType function(boolean stdcall, int depth) {
        List<CanonicalType> parameters = new ArrayList<>();
        boolean variadic = false;
        while (!take(") ")) {
            require(!variadic && (parameters.isEmpty() || take(", ")));
            variadic = take("...");
            if (!variadic) {
                parameters.add(type(depth + 1));
            }
        }
        return new CanonicalType.Function(type(depth + 1), parameters, variadic, stdcall);
    }

    private String name() {
        require(take("`"));
        StringBuilder name = new StringBuilder();
        while (true) {
            int end = text.indexOf('`', at);
            require(end >= 0);
            name.append(text, at, end);
            at = end + 1;
            if (!take("`")) {
                return name.toString();
            }
            name.append('`');
        }
    }

    private long number() {
        int start = at;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        require(at > start && at - start <= 18);
        return Long.parseLong(text.substring(start, at));
    }

    private boolean take(String word) {
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        return found;
    }

    private void require(boolean holds) {
        if (!holds) {
            throw new InputException("the baseline is damaged: '" + text + "' is no type");
        }
    }
}
