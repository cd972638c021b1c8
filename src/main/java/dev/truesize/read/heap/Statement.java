package dev.truesize.read.heap;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tokens of a statement, on each side of the column that debug information gives for a call in it. */
record Statement(List<String> before, List<String> after) {
    private static final Set<String> CASTS = Set.of("static_cast", "reinterpret_cast");
    private static final Set<String> SIZE_OPERATORS = Set.of("sizeof", "alignof", "offsetof");
    private static final Set<String> BLOCK_EDGES = Set.of("{", "}", "else");
    private static final Set<String> STATEMENT_STARTS = Set.of("{", "}", ")", "(", "else", ":");

    /** What a statement does with the size of a type. */
    enum Use {
        /** It is an argument by itself. */
        ALONE,
        MULTIPLIED,
        ADDED_TO,
        NEW,
        NEW_ARRAY
    }

    /** A type or an expression whose size may be what the call asks for. */
    record Operand(List<String> tokens, Use use) {}

    /** The call's arguments in their parentheses, or all the rest of the statement if the column is not at a callee. */
    List<String> call() {
        int open = after.indexOf("(");
        return open == 1 && isWord(after.getFirst()) ? after.subList(1, endOfGroup(after, open)) : after;
    }

    /** The function or macro that is called, or {@code new}. */
    Optional<String> callee() {
        return !news().isEmpty()
                ? Optional.of("new")
                : Stream.concat(
                                after.stream().limit(1),
                                before.reversed().stream().limit(1))
                        .filter(Statement::isWord)
                        .findFirst();
    }

    /** The operands of {@code sizeof} and {@code offsetof} in the call. */
    List<Operand> sizes() {
        List<String> call = call();
        List<Operand> operands = new ArrayList<>();
        for (int at = 0; at + 1 < call.size(); at++) {
            if (call.get(at).equals("sizeof")) {
                int end = call.get(at + 1).equals("(") ? endOfGroup(call, at + 1) : endOfUnary(call, at + 1);
                operands.add(new Operand(call.subList(at + 1, end), useOf(call, at, end)));
            } else if (call.get(at).equals("offsetof")) {
                operands.add(new Operand(
                        split(call.subList(at + 1, endOfGroup(call, at + 1))).getFirst(), Use.ADDED_TO));
            }
        }
        return operands;
    }

    private static Use useOf(List<String> tokens, int start, int end) {
        List<String> neighbours =
                List.of(start > 0 ? tokens.get(start - 1) : "", end < tokens.size() ? tokens.get(end) : "");
        return neighbours.contains("*") ? Use.MULTIPLIED : tokens.contains("+") ? Use.ADDED_TO : Use.ALONE;
    }

    /** The types after {@code new}. clang gives the column of the keyword, and GCC that of the expression's end. */
    List<Operand> news() {
        boolean isAtKeyword = !after.isEmpty() && after.getFirst().equals("new");
        List<String> tokens = isAtKeyword
                ? after
                : Stream.concat(before.stream(), after.stream()).toList();
        return IntStream.range(0, tokens.size() - 1)
                .filter(at -> tokens.get(at).equals("new")
                        && (at == 0 || !tokens.get(at - 1).equals("operator")))
                .limit(isAtKeyword ? 1 : Long.MAX_VALUE)
                .mapToObj(at ->
                        typeAfterNew(tokens, tokens.get(at + 1).equals("(") ? endOfGroup(tokens, at + 1) : at + 1))
                .toList();
    }

    private static Operand typeAfterNew(List<String> tokens, int start) {
        int end = start;
        for (int depth = 0; end < tokens.size(); end++) {
            String token = tokens.get(end);
            depth += token.equals("<") ? 1 : token.equals(">") ? -1 : 0;
            if (depth <= 0 && !isWord(token) && !Set.of("::", "*", ">").contains(token)) {
                break;
            }
        }
        return new Operand(
                tokens.subList(start, end),
                end < tokens.size() && tokens.get(end).equals("[") ? Use.NEW_ARRAY : Use.NEW);
    }

    /** The call's arguments. One that is a type shows that the callee is a macro. */
    List<List<String>> arguments() {
        List<String> call = call();
        return !call.isEmpty() && call.getFirst().equals("(") && endOfGroup(call, 0) == call.size() && !followsCast()
                ? leaves(call)
                : List.of();
    }

    /** The column of a call inside a macro's argument is that of the macro, so a call's arguments stand for the call. */
    private static List<List<String>> leaves(List<String> list) {
        return split(list).stream()
                .flatMap(part -> part.indexOf("(") == 1
                                && isWord(part.getFirst())
                                && !SIZE_OPERATORS.contains(part.getFirst())
                                && endOfGroup(part, 1) == part.size()
                        ? leaves(part.subList(1, part.size())).stream()
                        : Stream.of(part))
                .toList();
    }

    private boolean followsCast() {
        return after.getFirst().equals("(")
                && (before.isEmpty()
                        || !isWord(before.getLast())
                        || before.getLast().equals("return"));
    }

    boolean returnsResult() {
        return passesResultTo(before.lastIndexOf("return"));
    }

    /** What the call's result is assigned to, or initialises; empty if it goes elsewhere. */
    List<String> assignedTo() {
        boolean dropsResult =
                (before.isEmpty() || BLOCK_EDGES.contains(before.getLast())) && call().size() + 1 == after.size();
        if (dropsResult) {
            // No one drops a new block, so this is a macro such as GROW(items, count), which assigns it.
            return arguments().stream().findFirst().orElse(List.of());
        }
        int equals = before.lastIndexOf("=");
        if (!passesResultTo(equals)) {
            return List.of();
        }
        int start = equals;
        for (int depth = 0; start > 0; start--) {
            String token = before.get(start - 1);
            depth += token.equals("]") ? 1 : token.equals("[") ? -1 : 0;
            boolean continues = isWord(token)
                    ? start == equals || !isWord(before.get(start))
                    : Set.of("[", ".", "->").contains(token);
            if (depth == 0 && !continues) {
                break;
            }
        }
        // In a declaration a type comes before the star.
        boolean dereferences = start > 0
                && before.get(start - 1).equals("*")
                && (start == 1 || STATEMENT_STARTS.contains(before.get(start - 2)));
        return before.subList(dereferences ? start - 1 : start, equals);
    }

    /** Whether only casts and the callee's name lie between a token and the column. */
    private boolean passesResultTo(int at) {
        List<String> between = before.subList(at + 1, before.size());
        return at >= 0
                && Collections.frequency(between, "(") - Collections.frequency(between, ")")
                        == between.stream().filter(CASTS::contains).count()
                && Collections.disjoint(between, Set.of("{", "}", "=="));
    }

    static boolean isWord(String token) {
        return Character.isLetterOrDigit(token.charAt(0)) || token.charAt(0) == '_';
    }

    /** The position after the bracket that closes the one at {@code open}. */
    static int endOfGroup(List<String> tokens, int open) {
        int depth = 0;
        for (int at = open; at < tokens.size(); at++) {
            depth += depthChange(tokens.get(at));
            if (depth <= 0) {
                return at + 1;
            }
        }
        return tokens.size();
    }

    private static int depthChange(String token) {
        return switch (token) {
            case "(", "[" -> 1;
            case ")", "]" -> -1;
            default -> 0;
        };
    }

    private static int endOfUnary(List<String> tokens, int start) {
        int at = start;
        while (at < tokens.size() && tokens.get(at).equals("*")) {
            at++;
        }
        while (at < tokens.size()
                && (isWord(tokens.get(at)) || Set.of("(", "[", ".", "->").contains(tokens.get(at)))) {
            at = endOfGroup(tokens, at);
        }
        return at;
    }

    /** The parts between the commas of a list in parentheses. */
    private static List<List<String>> split(List<String> list) {
        List<List<String>> parts = new ArrayList<>();
        int start = Math.min(1, list.size());
        for (int at = start; at < list.size() - 1; at = endOfGroup(list, at)) {
            if (list.get(at).equals(",")) {
                parts.add(list.subList(start, at));
                start = at + 1;
            }
        }
        parts.add(list.subList(start, Math.max(start, list.size() - 1)));
        return parts;
    }
}
