package dev.truesize.token;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tokens of one file, sorted by who reads them. The branches that the preprocessor would leave out are here too.
 *
 * @param code the tokens outside comments and directives
 * @param conditionals in the order of their {@code #endif}s
 */
public record SourceText(Tokens code, Tokens comments, List<Directive> directives, List<Conditional> conditionals) {
    /** {@code lines} are logical ones: a backslash or a comment can join several of the file's. */
    public static SourceText of(List<List<Token>> lines, List<Token> comments) {
        List<Token> code = new ArrayList<>();
        List<Directive> directives = new ArrayList<>();
        for (List<Token> line : lines) {
            if (line.getFirst().is("#", "%:")) {
                directives.add(new Directive(new Tokens(line)));
            } else {
                code.addAll(line);
            }
        }
        return new SourceText(new Tokens(code), new Tokens(comments), directives, conditionals(directives));
    }

    private static List<Conditional> conditionals(List<Directive> directives) {
        List<Conditional> closed = new ArrayList<>();
        Deque<List<Directive>> open = new ArrayDeque<>();
        for (Directive directive : directives) {
            if (directive.opensConditional()) {
                open.push(new ArrayList<>(List.of(directive)));
            } else if (directive.opensLaterBranch() && !open.isEmpty()) {
                open.element().add(directive);
            } else if (directive.is("endif") && !open.isEmpty()) {
                closed.add(new Conditional(open.pop(), directive));
            }
        }
        return closed;
    }

    public Stream<Directive> directivesBetween(int startOffset, int endOffset) {
        return directives.stream().filter(one -> startOffset < one.end() && one.start() < endOffset);
    }

    public Stream<Conditional> conditionalsAround(int offset) {
        return conditionals.stream().filter(conditional -> conditional.holds(offset));
    }

    /** The code, and the body of each macro. */
    public Stream<Tokens> codeAndMacros() {
        return Stream.concat(
                Stream.of(code),
                directives.stream().filter(one -> one.is("define")).map(Directive::macroBody));
    }

    /** The line on which each word of the code or of a macro is first seen. */
    public Map<String, Integer> firstLinesOfWords() {
        return codeAndMacros()
                .flatMap(Tokens::stream)
                .filter(Token::isWord)
                .collect(Collectors.toMap(Token::text, Token::line, Math::min, LinkedHashMap::new));
    }
}
