package dev.truesize.read.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The conditionals and macro definitions of one file, in the branches that were not taken too.
 *
 * @param code the file without comments and directives, with every line in its place
 * @param lineStarts the offset in that of each line
 * @param classHeads for the name of each Objective-C class, the offsets of its interfaces and implementations
 */
record Directives(
        String code,
        List<Integer> lineStarts,
        Map<String, List<Integer>> classHeads,
        List<Conditional> conditionals,
        List<Definition> definitions) {
    private static final Pattern CLASS_HEAD = Pattern.compile("@(?:interface|implementation)\\s+([^\\s(<:{@]+)");
    private static final Pattern DIRECTIVE = Pattern.compile("(?s)\\s*#\\s*(\\w+)\\s*(.*)");
    private static final Pattern MACRO = Pattern.compile("(?s)(\\w+)(?:\\(([^)]*)\\))?(.*)");

    /**
     * All from an {@code #if} to its {@code #endif}.
     *
     * @param conditions those of all its branches
     */
    record Conditional(int firstLine, int lastLine, String conditions) {
        boolean holds(int line) {
            return firstLine <= line && line <= lastLine;
        }
    }

    /** A {@code #define}, or an {@code #undef} with an empty body. Parameters are taken out of the body. */
    record Definition(String name, int line, String body) {}

    static Directives of(String text) {
        String code = CText.withoutComments(text);
        List<Conditional> conditionals = new ArrayList<>();
        List<Definition> definitions = new ArrayList<>();
        Deque<Conditional> open = new ArrayDeque<>();
        int line = 1;
        for (String logical : code.split("(?<!\\\\)(?<!\\\\\r)\n", -1)) {
            Matcher directive = DIRECTIVE.matcher(logical);
            String word = directive.matches() ? directive.group(1) : "";
            if (word.startsWith("if")) {
                open.push(new Conditional(line, line, (word.endsWith("def") ? "defined " : "") + directive.group(2)));
            } else if (word.startsWith("elif") && !open.isEmpty()) {
                Conditional sofar = open.pop();
                open.push(new Conditional(
                        sofar.firstLine(),
                        line,
                        sofar.conditions() + (word.endsWith("def") ? " defined " : " ") + directive.group(2)));
            } else if (word.equals("endif") && !open.isEmpty()) {
                Conditional closed = open.pop();
                conditionals.add(new Conditional(closed.firstLine(), line, closed.conditions()));
            } else if (word.equals("define") || word.equals("undef")) {
                definition(directive.group(2), line).ifPresent(definitions::add);
            }
            line += CText.lineAt(logical, logical.length());
        }
        String plain = CText.withoutDirectives(code);
        return new Directives(
                plain,
                IntStream.rangeClosed(0, plain.length())
                        .filter(at -> at == 0 || plain.charAt(at - 1) == '\n')
                        .boxed()
                        .toList(),
                CLASS_HEAD
                        .matcher(plain)
                        .results()
                        .collect(Collectors.groupingBy(
                                head -> head.group(1), Collectors.mapping(MatchResult::start, Collectors.toList()))),
                conditionals,
                definitions);
    }

    /** The code of these lines. */
    String lines(int first, int last) {
        return code.substring(startOf(first), startOf(Math.max(first, last + 1)));
    }

    int lineAt(int offset) {
        int found = Collections.binarySearch(lineStarts, offset);
        return found < 0 ? -found - 1 : found + 1;
    }

    private int startOf(int line) {
        return line > lineStarts.size() ? code.length() : lineStarts.get(Math.max(0, line - 1));
    }

    private static Optional<Definition> definition(String text, int line) {
        Matcher macro = MACRO.matcher(text);
        if (!macro.matches()) {
            return Optional.empty();
        }
        String body = macro.group(3);
        for (String parameter : CText.names(Objects.requireNonNullElse(macro.group(2), ""))) {
            body = body.replaceAll("\\b" + parameter + "\\b", "0");
        }
        return Optional.of(new Definition(macro.group(1), line, body));
    }
}
