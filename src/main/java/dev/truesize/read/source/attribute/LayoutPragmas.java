package dev.truesize.read.source.attribute;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;

import dev.truesize.model.CType;
import dev.truesize.model.Location;
import dev.truesize.read.source.attribute.Preprocessed.Stretch;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code #pragma pack}, {@code options align} and {@code ms_struct} ask of each record, which libclang hides.
 *
 * <p>The preprocessor's output tells which pragmas come before a record, whatever macros and includes put them there. clang
 * itself tells what they come to: it parses the pragmas alone, with scratch records after each.
 */
final class LayoutPragmas {
    /** A pragma with only these words and numbers needs no macro. */
    private static final Pattern PLAIN_PACK = Pattern.compile("#pragma pack(?:[ (),\\d]|\\bpush\\b|\\bpop\\b)*+");

    private static final String MARKERS = "-fno-use-line-directives";

    /** No packing is as wide as this, so an alignment that survives shows that there is none. */
    private static final int WIDE = 64;

    private static final String SCRATCH_TYPES = """
            typedef char truesize_char;
            typedef int truesize_int;
            typedef char truesize_wide __attribute__((aligned(%s)));
            """.formatted(WIDE);

    /** The user's macros of these names would garble the scratch records. */
    private static final Set<String> SCRATCH_KEYWORDS = Set.of("enum", "struct", "sizeof", "__alignof__");

    private final Preprocessed output;
    private final List<Pragma> pragmas;
    private final Parser parser;
    private final List<State> states;
    private @Nullable List<State> statesInGcc;

    /** What the pragmas up to some place come to. */
    record State(long pack, boolean msStruct) {
        static final State NONE = new State(CType.NATURAL, false);
    }

    /** A line of output, and the macros that were defined or undefined since the pragma before it. */
    private record Pragma(String macros, String line) {
        /** GCC expands no macro in {@code #pragma pack}, takes no value after {@code pop}, and has none of the others. */
        Pragma asGccReads(Lexer lexer) {
            Tokens words = lexer.lex(line).directives().getFirst().operands();
            boolean isObeyed = words.get(0).is("pack")
                    && !(words.get(2).is("pop") && words.stream().anyMatch(word -> word.kind() == Token.Kind.LITERAL));
            return new Pragma("", isObeyed ? line : "");
        }
    }

    LayoutPragmas(Parser parser) {
        this.parser = parser;
        output = preprocess(parser);
        pragmas = output.pragmas().stream()
                .map(pragma -> new Pragma(withoutKeywords(pragma.macros()), pragma.line()))
                .toList();
        states = replay(pragmas);
    }

    /** Macros double the output, so they are printed only for pragmas that may use one, as those of Windows do. */
    private static Preprocessed preprocess(Parser parser) {
        if (!parser.compilation().target().os().isWindows()) {
            Preprocessed plain = new Preprocessed(parser.preprocess("-E", MARKERS));
            if (plain.pragmas().stream().map(Preprocessed.Pragma::line).allMatch(PLAIN_PACK.asMatchPredicate())) {
                return plain;
            }
        }
        return new Preprocessed(parser.preprocess("-E", MARKERS, "-dD"));
    }

    /** The state before any of these pragmas, and after each. */
    private List<State> replay(List<Pragma> replayed) {
        if (replayed.isEmpty()) {
            return List.of(State.NONE);
        }
        StringBuilder source = new StringBuilder(SCRATCH_TYPES);
        for (int i = 0; i < replayed.size(); i++) {
            Pragma pragma = replayed.get(i);
            source.append(pragma.macros()).append(pragma.line()).append('\n').append(scratchRecords(i));
        }
        List<State> found = new ArrayList<>(List.of(State.NONE));
        // The pragmas mean the same on every target, and on this one a packing caps any alignment.
        List<String> flags = Stream.concat(
                        Stream.of("--target=x86_64-elf", "-w", "-undef", "-ferror-limit=0"),
                        parser.compilation().unit().flags().stream().filter(flag -> flag.endsWith("-pragma-pack")))
                .toList();
        try (TranslationUnit scratch = parser.parseScratch(source.toString(), flags)) {
            for (Cursor figures : scratch.root().children(CXCursor_EnumDecl())) {
                List<Cursor> both = figures.children(CXCursor_EnumConstantDecl());
                long cap = both.getFirst().enumeratorValue();
                found.add(new State(
                        cap == WIDE ? CType.NATURAL : cap, both.getLast().enumeratorValue() > 4));
            }
        }
        return found;
    }

    private static String withoutKeywords(List<String> macros) {
        return macros.stream()
                .filter(line -> !SCRATCH_KEYWORDS.contains(line.strip().split(" ", 3)[1]))
                .collect(Collectors.joining());
    }

    /** The state at a record that is under some pragma, or at a template. Empty if the output does not tell. */
    Optional<State> at(Cursor record) {
        Location start = record.presumedStart();
        List<Stretch> onLine = output.stretchesOn(start.file(), start.line());
        // clang adds other unwritten attributes too, such as gsl::Owner to the standard containers.
        if (!onLine.isEmpty() && onLine.stream().map(this::stateOf).allMatch(State.NONE::equals)) {
            return Optional.of(State.NONE);
        }
        List<Stretch> stretches = onLine.stream()
                .filter(one -> record.isClassTemplate() || !stateOf(one).equals(State.NONE))
                .toList();
        if (stretches.stream().map(this::stateOf).distinct().count() == 1) {
            return Optional.of(stateOf(stretches.getFirst()));
        }
        if (stretches.isEmpty() || !record.isUnderPragma()) {
            return Optional.empty();
        }
        // A macro or a second #include has put records under several states on one line. They come in the same order.
        List<Long> records = Scopes.recordDefinitions(record.owner().topLevel(), _ -> true).stream()
                .filter(other -> other.isUnderPragma() && other.presumedStart().equals(start))
                .map(Cursor::identity)
                .toList();
        List<State> ofEach = stretches.stream()
                .flatMap(one -> Stream.generate(() -> stateOf(one))
                        .limit(recordsOnFirstLine(record.owner().lexer().code(output.codeFrom(one, start.line())))))
                .toList();
        return ofEach.size() == records.size() && records.contains(record.identity())
                ? Optional.of(ofEach.get(records.indexOf(record.identity())))
                : Optional.empty();
    }

    /**
     * A packing that GCC may give a record in place of clang's. GCC takes the one in force at the closing brace, and clang
     * the one at the opening brace.
     */
    OptionalLong otherPackInGcc(Cursor record, long clangs) {
        if (statesInGcc == null) {
            Lexer lexer = record.owner().lexer();
            statesInGcc = replay(
                    pragmas.stream().map(pragma -> pragma.asGccReads(lexer)).toList());
        }
        Location start = record.presumedStart();
        int lastLine = start.line() + record.end().line() - record.start().line();
        for (Stretch stretch : output.stretchesOn(start.file(), lastLine)) {
            long gccs = stateOf(stretch, statesInGcc).pack();
            // One line can lie in several stretches, if a macro holds both pragmas and records.
            long beside = lastLine == start.line() && !record.source().contains("_Pragma")
                    ? stateOf(stretch).pack()
                    : clangs;
            if (gccs != beside) {
                return OptionalLong.of(gccs);
            }
        }
        return OptionalLong.empty();
    }

    private State stateOf(Stretch stretch) {
        return stateOf(stretch, states);
    }

    private static State stateOf(Stretch stretch, List<State> states) {
        return stretch.pragmas() < states.size() ? states.get(stretch.pragmas()) : State.NONE;
    }

    private static long recordsOnFirstLine(Tokens code) {
        return IntStream.range(0, code.indexOfLine(2)).filter(code::opensRecord).count();
    }

    /** The packing caps the first figure. The second is above 4 exactly under {@code ms_struct}. */
    private static String scratchRecords(int number) {
        return """
                enum { truesize_pack_%s = __alignof__(struct { truesize_wide truesize_a; }),
                       truesize_bits_%1$s = sizeof(struct { truesize_char truesize_a : 1; truesize_int truesize_b : 1; }) };
                """.formatted(number);
    }
}
