package dev.truesize.read.heap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.InputException;
import dev.truesize.read.binary.dwarf.unit.LineTable;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Gives the tokens around a call, from source files that are no newer than the program that was built from them. */
public final class SourceFiles {
    /** How far a statement is followed in each direction. */
    private static final int MAX_LINES = 8;

    private static final int MAX_FUNCTION_LINES = 2000;

    private static final Set<String> PAIRS = Set.of("->", "::", "==", "!=", "<=", ">=", "++");

    private final Map<Path, List<String>> lines = new HashMap<>();
    private final Set<String> unusable = new TreeSet<>();

    /** The files that were wanted, and are missing or were changed after the build. */
    public List<String> unusable() {
        return List.copyOf(unusable);
    }

    /** Empty if the source cannot be used. A column of 0 stands for the start of the line. */
    Optional<Statement> statement(Path file, int line, int column, Path builtInto) {
        List<String> text = line == 0 ? List.of() : lines.computeIfAbsent(file, _ -> read(file, builtInto));
        if (line < 1 || line > text.size()) {
            return Optional.empty();
        }
        String own = text.get(line - 1);
        int split = Math.clamp(column - 1L, 0, own.length());
        String lead = code(text.subList(Math.max(0, line - MAX_LINES), line - 1)) + own.substring(0, split);
        // The first of these lines may be in the middle of a comment.
        int commentEnd = lead.indexOf("*/");
        boolean startsInComment = commentEnd >= 0 && lead.lastIndexOf("/*", commentEnd) < 0;
        List<String> before = tokens(startsInComment ? lead.substring(commentEnd + 2) : lead);
        List<String> after =
                tokens(own.substring(split) + "\n" + code(text.subList(line, Math.min(text.size(), line + MAX_LINES))));
        return Optional.of(new Statement(
                before.subList(before.lastIndexOf(";") + 1, before.size()),
                after.stream()
                        .takeWhile(token -> !token.equals(";") && !token.equals("{"))
                        .toList()));
    }

    /** Where a word stands in the body of the function that starts at a line. */
    List<LineTable.Place> placesOf(String word, Path file, int firstLine) {
        List<String> text = lines.getOrDefault(file, List.of());
        int start = Math.clamp(firstLine - 1L, 0, text.size());
        StreamTokenizer in =
                tokenizer(String.join("\n", text.subList(start, Math.min(text.size(), start + MAX_FUNCTION_LINES))));
        List<LineTable.Place> found = new ArrayList<>();
        for (int depth = 0; advance(in) && !(in.ttype == '}' && depth == 1); ) {
            depth += in.ttype == '{' ? 1 : in.ttype == '}' ? -1 : 0;
            if (depth > 0 && in.ttype == StreamTokenizer.TT_WORD && in.sval.equals(word)) {
                int line = Math.min(start + in.lineno(), text.size());
                int from = !found.isEmpty() && found.getLast().line() == line
                        ? found.getLast().column()
                        : 0;
                found.add(new LineTable.Place(
                        file.toString(), line, text.get(line - 1).indexOf(word, from) + 1));
            }
        }
        return found;
    }

    private static String code(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.stripLeading().startsWith("#"))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }

    /** Columns count bytes, so each byte is read as one character. */
    private List<String> read(Path file, Path builtInto) {
        if (!Files.isRegularFile(file)
                || file.toFile().lastModified() > builtInto.toFile().lastModified()) {
            unusable.add(file.normalize().toString());
            return List.of();
        }
        try {
            return new String(UserFiles.bytes(file), ISO_8859_1).lines().toList();
        } catch (InputException _) {
            unusable.add(file.normalize().toString());
            return List.of();
        }
    }

    /** Words, numbers and punctuation, with a quotation mark for each literal. A few lines do not repay a run of clang. */
    private static StreamTokenizer tokenizer(String text) {
        StreamTokenizer in = new StreamTokenizer(new StringReader(text));
        in.resetSyntax();
        in.whitespaceChars('\t', ' ');
        in.wordChars('a', 'z');
        in.wordChars('A', 'Z');
        in.wordChars('0', '9');
        in.wordChars('_', '_');
        in.wordChars(0x80, 0xff);
        in.quoteChar('"');
        in.quoteChar('\'');
        in.slashSlashComments(true);
        in.slashStarComments(true);
        return in;
    }

    private static boolean advance(StreamTokenizer in) {
        try {
            return in.nextToken() != StreamTokenizer.TT_EOF;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> tokens(String text) {
        StreamTokenizer in = tokenizer(text);
        List<String> tokens = new ArrayList<>();
        while (advance(in)) {
            String token = in.ttype == StreamTokenizer.TT_WORD
                    ? new String(in.sval.getBytes(ISO_8859_1), UTF_8)
                    : Character.toString(in.ttype);
            boolean joins = !tokens.isEmpty() && PAIRS.contains(tokens.getLast() + token);
            tokens.add(joins ? tokens.removeLast() + token : token);
        }
        return tokens;
    }
}
