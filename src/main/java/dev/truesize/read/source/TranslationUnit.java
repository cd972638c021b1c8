package dev.truesize.read.source;

import static dev.truesize.read.source.Query.Ahead.NEVER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.Symbols;
import dev.truesize.toolchain.Unit;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One parse, in a process of its own. It is confined to one thread. */
final class TranslationUnit implements AutoCloseable {
    private static final Query<List<Diagnostic>> ERRORS =
            new Query<>("errors", reply -> reply.list(Reply::diagnostic), NEVER);
    private static final Query<List<String>> FILES = new Query<>("files", Reply::distinctTexts, NEVER);
    private static final Query<List<String>> FILES_CALLING = new Query<>("files_calling", Reply::distinctTexts, NEVER);
    private static final Query<Symbols.Value> VALUE_APART = new Query<>("value_apart", Reply::value, NEVER);
    private static final Query<List<Warning>> WARNINGS = new Query<>(
            "warnings", reply -> reply.list(_ -> new Warning(reply.place(), reply.text(), reply.truth())), NEVER);
    private static final Query<byte[]> CONTENTS = new Query<>("contents", Reply::block, NEVER);

    private final Unit unit;
    private final ParserProcess process;
    private final Answers answers;
    private final Cursor root;
    private final Map<String, byte[]> contents = new HashMap<>();

    /** A place in a file, where macros are expanded. A place that is nowhere has an empty path and line 0. */
    record Place(String path, int line, int offset) {}

    /** An error that clang reported. After a fatal one it reports no more. */
    record Diagnostic(Place place, String message, boolean fatal) {}

    /** A flag, a pragma or clang's own default can make one an error. */
    record Warning(Place place, String message, boolean isError) {}

    /** Has a process that has greeted parse its file, with these of libclang's options. */
    TranslationUnit(Unit unit, ParserProcess process, int options) {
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

    Answers answers() {
        return answers;
    }

    Cursor root() {
        return root;
    }

    List<Cursor> topLevel() {
        return root.children();
    }

    /** A parse succeeds even after a fatal error, with declarations missing, so these must always be read. */
    List<Diagnostic> errors() {
        return root.ask(ERRORS);
    }

    /** Those under these options, and any that are errors. */
    List<Warning> warnings(List<String> options) {
        return answers.fetch(List.of(root), WARNINGS, String.join(" ", options)).getFirst();
    }

    /** The paths of the file itself and of all that it includes, but for those in a precompiled header. */
    List<String> files() {
        return root.ask(FILES);
    }

    /** Those of the files in which a bracket may follow this word. */
    List<String> filesCalling(String word) {
        return answers.fetch(List.of(root), FILES_CALLING, word).getFirst();
    }

    /** The value of the last variable in this source, which sees the flags but not the file. */
    Symbols.Value evaluateApart(String source) {
        return answers.fetch(List.of(root), VALUE_APART, source).getFirst();
    }

    /** A file as clang read it, repairs included. */
    String text(String path) {
        return new String(contents(path), UTF_8);
    }

    /** The same with a character for each byte, as offsets count. */
    String bytes(String path) {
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

    Location location(Place place) {
        return new Location(place.path().isEmpty() ? unit.name() : unit.displayName(place.path()), place.line());
    }

    boolean isInNamedFile(Place place) {
        return place.path().equals(unit.file().toString());
    }

    @Override
    public void close() {
        process.close();
        answers.forget();
    }
}
