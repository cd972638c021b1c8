package dev.truesize.read.source.attribute;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.CType;
import dev.truesize.model.Location;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Lexer;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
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
    private static final List<String> PRAGMAS =
            List.of("#pragma pack", "#pragma options", "#pragma align", "#pragma ms_struct");

    /** No packing is as wide as this, so an alignment that survives shows that there is none. */
    private static final int WIDE = 64;

    private static final String SCRATCH_TYPES = """
            typedef char truesize_char;
            typedef int truesize_int;
            typedef char truesize_wide __attribute__((aligned(%s)));
            """.formatted(WIDE);

    /** The user's macros of these names would garble the scratch records. */
    private static final Set<String> SCRATCH_KEYWORDS = Set.of("enum", "struct", "sizeof", "__alignof__");

    private final Map<Path, List<Stretch>> byFile = new HashMap<>();
    private final Map<String, Path> realPaths = new HashMap<>();
    private final Map<String, Map<Integer, List<Stretch>>> byLine = new HashMap<>();
    private final List<Pragma> pragmas = new ArrayList<>();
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

    /** Lines of output that follow one another in a file, and the number of pragmas before them. */
    private record Stretch(int firstLine, List<String> lines, int pragmas) {
        List<String> from(int line) {
            return lines.subList(line - firstLine, lines.size());
        }
    }

    LayoutPragmas(Parser parser) {
        this.parser = parser;
        split(parser.preprocess("-E", "-dD", "-fno-use-line-directives"));
        states = replay(pragmas);
    }

    /** The state before any of these pragmas, and after each. */
    private List<State> replay(List<Pragma> replayed) {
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

    /** Sorts the preprocessor's output into pragmas and stretches of code. */
    private void split(String output) {
        StringBuilder macros = new StringBuilder();
        String file = "";
        Stretch stretch = new Stretch(1, new ArrayList<>(), 0);
        for (String line : (Iterable<String>) output.lines()::iterator) {
            Stretch next = null;
            if (line.startsWith("# ") && line.contains("\"")) {
                file = fileOfMarker(line);
                next = new Stretch(Integer.parseInt(line.split(" ", 3)[1]), new ArrayList<>(), stretch.pragmas());
            } else if (line.startsWith("#pragma") && PRAGMAS.stream().anyMatch(line::startsWith)) {
                pragmas.add(new Pragma(macros.toString(), line));
                macros.setLength(0);
                next = new Stretch(
                        stretch.firstLine() + stretch.lines().size() + 1, new ArrayList<>(), stretch.pragmas() + 1);
            } else if (line.startsWith("#define ") || line.startsWith("#undef ")) {
                macros.append(SCRATCH_KEYWORDS.contains(line.split(" ", 3)[1]) ? "" : line)
                        .append('\n');
                stretch.lines().add("");
            } else {
                stretch.lines().add(line);
            }
            if (next != null) {
                stretch = next;
                stretchesOf(file).add(next);
            }
        }
    }

    /** The stretches that have code on a line, in the order of the output. */
    private List<Stretch> stretchesOn(String file, int line) {
        return byLine.computeIfAbsent(file, _ -> index(stretchesOf(file))).getOrDefault(line, List.of());
    }

    private static Map<Integer, List<Stretch>> index(List<Stretch> stretches) {
        Map<Integer, List<Stretch>> index = new HashMap<>();
        for (Stretch stretch : stretches) {
            IntStream.range(0, stretch.lines().size())
                    .filter(i -> !stretch.lines().get(i).isBlank())
                    .forEach(i -> index.computeIfAbsent(stretch.firstLine() + i, _ -> new ArrayList<>())
                            .add(stretch));
        }
        return index;
    }

    /** The driver and libclang reach GCC's headers by different paths. */
    private List<Stretch> stretchesOf(String file) {
        Path real = realPaths.computeIfAbsent(file, _ -> UserFiles.realPath(Path.of(file)));
        return byFile.computeIfAbsent(real, _ -> new ArrayList<>());
    }

    /** clang writes each byte outside ASCII as an octal escape. */
    private static String fileOfMarker(String marker) {
        String quoted = marker.substring(marker.indexOf('"') + 1, marker.lastIndexOf('"'));
        return new String(quoted.translateEscapes().getBytes(ISO_8859_1), UTF_8);
    }

    /** The state at a record that is under some pragma, or at a template. Empty if the output does not tell. */
    Optional<State> at(Cursor record) {
        Location start = record.presumedStart();
        List<Stretch> onLine = stretchesOn(start.file(), start.line());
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
                        .limit(recordsOnFirstLine(
                                record.owner().lexer().code(String.join("\n", one.from(start.line()))))))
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
        for (Stretch stretch : stretchesOn(start.file(), lastLine)) {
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
