package dev.truesize.read.source.attribute;

import dev.truesize.read.source.parser.Cursor;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * An attribute as clang prints it on a declaration: with macros expanded, and in a specifier of its own.
 *
 * @param name without a namespace, such as {@code aligned}
 * @param specifier all of it, such as {@code __attribute__((aligned(8)))}
 */
public record Attribute(String name, Tokens arguments, String specifier) {
    private static final Set<String> ALIGNMENTS = Set.of("aligned", "align", "_Alignas", "alignas");
    private static final List<String> OPENERS = List.of("__attribute__", "[[", "__declspec", "_Alignas", "alignas");

    /** Whether a declaration has an attribute of this name. */
    public static boolean isOn(Cursor declaration, String name) {
        return declaration.printedIfAttributed().contains(name)
                && on(declaration).stream().anyMatch(attribute -> attribute.name.equals(name));
    }

    /** The attributes that ask for an alignment. One that is inherited is printed only where it came from. */
    static List<Attribute> alignmentsOn(Cursor declaration) {
        return !declaration.printedIfAttributed().contains("lign")
                ? List.of()
                : on(declaration).stream()
                        .filter(attribute -> ALIGNMENTS.contains(attribute.name))
                        .toList();
    }

    public static List<Attribute> on(Cursor declaration) {
        Tokens printed = declaration.owner().tokensOf(withoutName(declaration.printedIfAttributed()));
        List<Attribute> found = new ArrayList<>();
        for (int start = 0; start < printed.size(); start++) {
            int name = nameOfSpecifierAt(printed, start);
            if (name >= 0) {
                int end = printed.closing(printed.get(start).is("[") ? start : start + 1);
                found.add(new Attribute(
                        printed.get(name).text(),
                        printed.slice(name + 2, printed.skip(name + 1, "(") - 1),
                        printed.slice(start, end + 1).text()));
                start = end;
            }
        }
        return found;
    }

    /** The words from the first specifier to the last bracket. Many declarations share those, and the lexer remembers them. */
    private static String withoutName(String printed) {
        int first = OPENERS.stream()
                .mapToInt(printed::indexOf)
                .filter(at -> at >= 0)
                .min()
                .orElse(0);
        int start = printed.lastIndexOf(' ', first) + 1;
        int end = Math.max(printed.lastIndexOf(')'), printed.lastIndexOf(']')) + 1;
        return start >= end || printed.contains("\"") || printed.contains("'")
                ? printed
                : printed.substring(start, end);
    }

    /** The index of the attribute's name; -1 if no specifier starts here. */
    private static int nameOfSpecifierAt(Tokens tokens, int start) {
        if (tokens.startsWith(start, "[", "[")) {
            return tokens.get(start + 3).is("::") ? start + 4 : start + 2;
        }
        return switch (tokens.get(start).text()) {
            case "__attribute__" -> start + 3;
            case "__declspec" -> start + 2;
            case "_Alignas", "alignas" -> start;
            default -> -1;
        };
    }

    /** The argument, if it is a plain number, or has been turned into one by {@link AlignmentProbe#EVALUATING_FLAGS}. */
    OptionalLong literal() {
        Tokens value = arguments;
        while (value.get(0).is("(") && value.closing(0) == value.size() - 1) {
            value = value.slice(1, value.size() - 1);
        }
        if (value.size() == 7 && value.startsWith(0, "sizeof", "(", "char", "[")) {
            value = value.slice(4, 5);
        }
        String digits = value.size() == 1 ? value.get(0).text().replace("U", "").replace("L", "") : "";
        return digits.matches("\\d{1,10}") ? OptionalLong.of(Long.parseLong(digits)) : OptionalLong.empty();
    }

    /** A type with no name is printed as a description, which cannot be parsed again. */
    boolean mentionsNamelessType() {
        return arguments.containsSequence("(", "unnamed") || arguments.containsSequence("(", "anonymous");
    }
}
