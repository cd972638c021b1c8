package dev.truesize.token;

import java.util.Optional;
import java.util.stream.IntStream;

/** A line for the preprocessor. {@code tokens} start with its {@code #}, and have no comments. */
public record Directive(Tokens tokens) {
    /** A header's name as an {@code #include} or an {@code #import} spells it. */
    public record Header(String name, boolean angled) {
        /** The name that starts at an index; empty if a macro gives it. */
        public static Optional<Header> at(Tokens tokens, int index) {
            String first = tokens.get(index).text();
            if (first.equals("<")) {
                return Optional.of(new Header(
                        tokens.slice(index + 1, tokens.find(index, ">")).text(), true));
            }
            return first.length() > 2 && first.startsWith("\"") && first.endsWith("\"")
                    ? Optional.of(new Header(first.substring(1, first.length() - 1), false))
                    : Optional.empty();
        }
    }

    public String name() {
        return tokens.get(1).text();
    }

    public boolean is(String... names) {
        return tokens.get(1).is(names);
    }

    public Tokens operands() {
        return tokens.slice(2, tokens.size());
    }

    public int start() {
        return tokens.get(0).start();
    }

    public int end() {
        return tokens.list().getLast().end();
    }

    public int line() {
        return tokens.get(0).line();
    }

    public boolean includes() {
        return is("include", "include_next", "import");
    }

    public Optional<Header> header() {
        return includes() ? Header.at(tokens, 2) : Optional.empty();
    }

    public boolean opensConditional() {
        return is("if", "ifdef", "ifndef");
    }

    public boolean opensLaterBranch() {
        return is("elif", "elifdef", "elifndef", "else");
    }

    /** What a {@code #define} stands for, less its parameters. An {@code #undef} stands for nothing. */
    public Tokens macroBody() {
        int body = startOfBody();
        Tokens parameters = tokens.slice(3, body);
        return new Tokens(tokens.slice(body, tokens.size()).stream()
                .filter(token -> !token.isWord() || !parameters.containsAny(token.text()))
                .toList());
    }

    /** Whether a {@code #define} has a parameter that it leaves out, or only turns into a string. */
    public boolean dropsArgument() {
        int body = startOfBody();
        return IntStream.range(4, body)
                .filter(at -> tokens.get(at).isWord()
                        || (tokens.get(at).is("...") && !tokens.get(at - 1).isWord()))
                .mapToObj(at -> tokens.get(at).isWord() ? tokens.get(at).text() : "__VA_ARGS__")
                .anyMatch(parameter -> tokens.findAll(parameter)
                        .allMatch(at -> at < body || tokens.get(at - 1).is("#")));
    }

    private int startOfBody() {
        boolean hasParameters =
                tokens.get(3).is("(") && tokens.get(3).start() == tokens.get(2).end();
        return hasParameters ? tokens.closing(3) + 1 : 3;
    }
}
