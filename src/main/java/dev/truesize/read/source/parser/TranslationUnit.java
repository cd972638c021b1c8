package dev.truesize.read.source.parser;

import static dev.truesize.read.source.parser.Query.Ahead.NEVER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Symbols;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Lexer;
import dev.truesize.toolchain.Unit;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One parse, in a process of its own. It is confined to one thread. */
public final class TranslationUnit implements AutoCloseable {
    private static final Query<List<Diagnostic>> ERRORS =
            new Query<>("errors", reply -> reply.list(Reply::diagnostic), NEVER);
    private static final Query<List<String>> FILES = new Query<>("files", reply -> reply.list(Reply::text), NEVER);
    private static final Query<List<Range>> SKIPPED_RANGES =
            new Query<>("skipped_ranges", reply -> reply.list(_ -> new Range(reply.place(), reply.place())), NEVER);
    private static final Query<Symbols.Value> VALUE_APART = new Query<>("value_apart", Reply::value, NEVER);
    private static final Query<List<Warning>> WARNINGS = new Query<>(
            "warnings", reply -> reply.list(_ -> new Warning(reply.place(), reply.text(), reply.truth())), NEVER);
    private static final Query<byte[]> CONTENTS = new Query<>("contents", Reply::block, NEVER);
    private static final Query<ByteBuffer> TOKENS = new Query<>("tokens", Reply::rest, NEVER);

    private final Unit unit;
    private final ParserProcess process;
    private final Answers answers;
    private final Lexer lexer;
    private final Cursor root;
    private final Map<String, SourceText> texts = new HashMap<>();
    private final Map<String, String> displayNames = new HashMap<>();
    private final Map<String, byte[]> contents = new HashMap<>();

    /** A place in a file, where macros are expanded. A place that is nowhere has an empty path and line 0. */
    public record Place(String path, int line, int offset) {}

    /** A stretch of one file. */
    public record Range(Place start, Place end) {}

    /** An error that clang reported. After a fatal one it reports no more. */
    public record Diagnostic(Place place, String message, boolean fatal) {
        /** libclang gives no diagnostic's number. */
        public boolean isMissingHeader() {
            return message.contains("file not found");
        }
    }

    /** A warning, which a flag, a pragma or clang's own default can make an error. */
    public record Warning(Place place, String message, boolean isError) {}

    /** Tells the process to parse its file with these of libclang's options. Its greeting must have been taken. */
    TranslationUnit(Unit unit, ParserProcess process, Lexer lexer, int options) {
        this.lexer = lexer;
        this.unit = unit;
        this.process = process;
        ByteBuffer outcome = process.exchange(unit, Integer.toString(options).getBytes(UTF_8));
        if (!outcome.hasRemaining()) {
            throw new InputException(unit.name() + ": clang refuses these flags: " + String.join(" ", unit.flags()));
        }
        Reply reply = new Reply(this);
        root = reply.from(outcome).cursor();
        answers = new Answers(process, unit, reply);
    }

    public boolean isCpp() {
        return unit.language().isCpp();
    }

    public boolean hasFlag(String flag) {
        return unit.flags().contains(flag);
    }

    public boolean isObjC() {
        return unit.language().isObjC();
    }

    public boolean isHeader() {
        return Language.isHeader(unit.file());
    }

    public Answers answers() {
        return answers;
    }

    /** The tokens of a fragment, such as a printed declaration. This process lexes it, which spares starting another. */
    public Tokens tokensOf(String fragment) {
        return lexer.code(
                fragment,
                bytes -> answers.fetch(List.of(root), TOKENS, new String(bytes, UTF_8))
                        .getFirst());
    }

    /** Whether a fragment has a token with this spelling. Few have even its letters, and the rest need no lexing. */
    public boolean holds(String fragment, String spelling) {
        int last = fragment.lastIndexOf(spelling);
        // Without what follows, such as a member's name, the fragment is likely one that the lexer remembers.
        int end = Math.min(fragment.length(), last + spelling.length() + 1);
        return last >= 0 && tokensOf(fragment.substring(0, end)).containsAny(spelling);
    }

    public Cursor root() {
        return root;
    }

    public List<Cursor> topLevel() {
        return root.children();
    }

    /** A parse succeeds even after a fatal error, with declarations missing, so these must always be read. */
    public List<Diagnostic> errors() {
        return root.ask(ERRORS);
    }

    /** The warnings under these {@code -W} options, and any that have become errors. */
    List<Warning> warnings(List<String> options) {
        return answers.fetch(List.of(root), WARNINGS, String.join(" ", options)).getFirst();
    }

    /** The paths of the file itself and of all that it includes, but for those in a precompiled header. */
    public List<String> files() {
        return inclusions().stream().distinct().toList();
    }

    /** {@link #files}, each as many times as the preprocessor entered it. */
    public List<String> inclusions() {
        return root.ask(FILES);
    }

    /** What the conditionals left out. It takes a parse with a detailed preprocessing record. */
    public List<Range> skippedRanges() {
        return root.ask(SKIPPED_RANGES);
    }

    /** The value of the last variable in this source, which sees the flags but not the file. */
    public Symbols.Value evaluateApart(String source) {
        return answers.fetch(List.of(root), VALUE_APART, source).getFirst();
    }

    /** The tokens of a file as clang read it, repairs included. */
    public SourceText text(String path) {
        return texts.computeIfAbsent(path, _ -> lexer.lexBytes(bytes(path)));
    }

    public Lexer lexer() {
        return lexer;
    }

    /** A file as clang read it, with a character for each byte, as offsets count. */
    public String bytes(String path) {
        return new String(contents(path), ISO_8859_1);
    }

    private byte[] contents(String path) {
        return contents.computeIfAbsent(
                path, _ -> answers.fetch(List.of(root), CONTENTS, path).getFirst());
    }

    /** The text from one place to another; empty unless they follow each other in one file. */
    String source(Place start, Place end) {
        return start.path().equals(end.path())
                        && start.offset() < end.offset()
                        && end.offset() <= contents(start.path()).length
                ? new String(contents(start.path()), start.offset(), end.offset() - start.offset(), UTF_8)
                : "";
    }

    public Location location(Place place) {
        return new Location(
                place.path().isEmpty() ? unit.name() : displayNames.computeIfAbsent(place.path(), unit::displayName),
                place.line());
    }

    /** That of the main file as a whole. */
    public Location location() {
        return location(new Place(root().name(), 0, 0));
    }

    /** Without its line, so that it stays the same while members move. */
    public String describe(Diagnostic error) {
        return location(error.place()).file() + ": " + error.message();
    }

    public boolean isInNamedFile(Place place) {
        return place.path().equals(unit.file().toString());
    }

    @Override
    public void close() {
        process.close();
    }
}
