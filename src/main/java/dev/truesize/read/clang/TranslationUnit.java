package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXChildVisit_Continue;
import static dev.truesize.jextract.libclang.Index_h.CXChildVisit_Recurse;
import static dev.truesize.jextract.libclang.Index_h.CXDiagnostic_Error;
import static dev.truesize.jextract.libclang.Index_h.CXDiagnostic_Fatal;
import static dev.truesize.jextract.libclang.Index_h.CXPrintingPolicy_TerseOutput;
import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_VisitImplicitAttributes;
import static dev.truesize.jextract.libclang.Index_h.CXVisit_Continue;
import static dev.truesize.jextract.libclang.Index_h.clang_PrintingPolicy_dispose;
import static dev.truesize.jextract.libclang.Index_h.clang_PrintingPolicy_setProperty;
import static dev.truesize.jextract.libclang.Index_h.clang_Type_visitFields;
import static dev.truesize.jextract.libclang.Index_h.clang_createIndex;
import static dev.truesize.jextract.libclang.Index_h.clang_disposeDiagnostic;
import static dev.truesize.jextract.libclang.Index_h.clang_disposeIndex;
import static dev.truesize.jextract.libclang.Index_h.clang_disposeTranslationUnit;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorPrettyPrinted;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorPrintingPolicy;
import static dev.truesize.jextract.libclang.Index_h.clang_getDiagnostic;
import static dev.truesize.jextract.libclang.Index_h.clang_getDiagnosticLocation;
import static dev.truesize.jextract.libclang.Index_h.clang_getDiagnosticSeverity;
import static dev.truesize.jextract.libclang.Index_h.clang_getDiagnosticSpelling;
import static dev.truesize.jextract.libclang.Index_h.clang_getExpansionLocation;
import static dev.truesize.jextract.libclang.Index_h.clang_getFile;
import static dev.truesize.jextract.libclang.Index_h.clang_getFileContents;
import static dev.truesize.jextract.libclang.Index_h.clang_getFileName;
import static dev.truesize.jextract.libclang.Index_h.clang_getInclusions;
import static dev.truesize.jextract.libclang.Index_h.clang_getNumDiagnostics;
import static dev.truesize.jextract.libclang.Index_h.clang_getTranslationUnitCursor;
import static dev.truesize.jextract.libclang.Index_h.clang_parseTranslationUnit2;
import static dev.truesize.jextract.libclang.Index_h.clang_visitChildren;
import static dev.truesize.model.Sizes.alignUp;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.jextract.libclang.CXCursor;
import dev.truesize.jextract.libclang.clang_Type_visitFields$visitor;
import dev.truesize.jextract.libclang.clang_getInclusions$visitor;
import dev.truesize.jextract.libclang.clang_visitChildren$visitor;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.toolchain.Unit;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One parse. It owns the memory of every cursor and type taken from it, and is confined to its thread. */
final class TranslationUnit implements AutoCloseable, SegmentAllocator {
    private static final long CHUNK_SIZE = 256 * 1024;

    private final Arena arena = Arena.ofConfined();
    private final Unit unit;
    // The 1 leaves what a precompiled header declares out of the top level, so that it is loaded only where it is used.
    private final MemorySegment index = clang_createIndex(1, 0);
    private final MemorySegment handle;
    private final Map<Long, String> fileNames = new HashMap<>();
    private final Map<Long, List<Cursor>> membersOfRecords = new HashMap<>();
    private @Nullable List<Cursor> topLevel;
    private @Nullable List<String> files;
    private @Nullable List<Diagnostic> errors;
    private MemorySegment chunk = MemorySegment.NULL;
    private long chunkUsed;
    private @Nullable MemorySegment terse;

    // An exception that leaves an upcall ends the JVM, so the visitors only collect.
    private final List<Cursor> visited = new ArrayList<>();
    private final MemorySegment childVisitor =
            clang_visitChildren$visitor.allocate((child, _, _) -> collect(child, CXChildVisit_Continue()), arena);
    private final MemorySegment fieldVisitor =
            clang_Type_visitFields$visitor.allocate((field, _) -> collect(field, CXVisit_Continue()), arena);

    /** A place in a file, where macros are expanded. A place that is nowhere has an empty path and line 0. */
    record Place(String path, int line, int offset) {}

    /** An error that clang reported. After a fatal one it reports no more. */
    record Diagnostic(Place place, String message, boolean fatal) {}

    /** {@code options} are libclang's, beside those that every parse needs. */
    TranslationUnit(Unit unit, Path file, List<String> flags, int options) {
        this.unit = unit;
        MemorySegment arguments = arena.allocate(ADDRESS, flags.size());
        for (int i = 0; i < flags.size(); i++) {
            arguments.setAtIndex(ADDRESS, i, arena.allocateFrom(flags.get(i)));
        }
        MemorySegment result = arena.allocate(ADDRESS);
        int failure = clang_parseTranslationUnit2(
                index,
                arena.allocateFrom(file.toString()),
                arguments,
                flags.size(),
                MemorySegment.NULL,
                0,
                CXTranslationUnit_VisitImplicitAttributes() | options,
                result);
        handle = result.get(ADDRESS, 0);
        if (failure != 0) {
            close();
            throw new InputException(unit.name() + ": clang refuses these flags: " + String.join(" ", unit.flags()));
        }
    }

    Cursor root() {
        return new Cursor(this, clang_getTranslationUnitCursor(this, handle));
    }

    List<Cursor> topLevel() {
        if (topLevel == null) {
            topLevel = root().children();
        }
        return topLevel;
    }

    /** Several passes want a record's children, and each child costs an upcall. */
    List<Cursor> childrenOfRecord(Cursor record) {
        return membersOfRecords.computeIfAbsent(record.identity(), _ -> children(record.value()));
    }

    /** A parse succeeds even after a fatal error, with declarations missing, so these must always be read. */
    List<Diagnostic> errors() {
        if (errors == null) {
            errors = readErrors();
        }
        return errors;
    }

    private List<Diagnostic> readErrors() {
        List<Diagnostic> errors = new ArrayList<>();
        for (int i = 0, count = clang_getNumDiagnostics(handle); i < count; i++) {
            MemorySegment diagnostic = clang_getDiagnostic(handle, i);
            if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error()) {
                errors.add(new Diagnostic(
                        place(clang_getDiagnosticLocation(this, diagnostic)),
                        LibClang.consume(clang_getDiagnosticSpelling(this, diagnostic)),
                        clang_getDiagnosticSeverity(diagnostic) == CXDiagnostic_Fatal()));
            }
            clang_disposeDiagnostic(diagnostic);
        }
        return errors;
    }

    List<Cursor> children(MemorySegment cursor) {
        clang_visitChildren(cursor, childVisitor, MemorySegment.NULL);
        return takeVisited();
    }

    /** The cursors of these kinds at any depth. {@code afterMatch} tells libclang whether to look inside one. */
    List<Cursor> descendants(MemorySegment cursor, Set<Integer> kinds, int afterMatch) {
        try (Arena stub = Arena.ofConfined()) {
            clang_visitChildren(
                    cursor,
                    clang_visitChildren$visitor.allocate(
                            (child, _, _) -> kinds.contains(CXCursor.kind(child))
                                    ? collect(child, afterMatch)
                                    : CXChildVisit_Recurse(),
                            stub),
                    MemorySegment.NULL);
        }
        return takeVisited();
    }

    /** The paths of the file itself and of all that it includes, but for those in a precompiled header. */
    List<String> files() {
        if (files == null) {
            List<Long> handles = new ArrayList<>();
            clang_getInclusions(
                    handle,
                    clang_getInclusions$visitor.allocate((file, _, _, _) -> handles.add(file.address()), arena),
                    MemorySegment.NULL);
            files = handles.stream().distinct().map(this::fileName).toList();
        }
        return files;
    }

    /** A file as clang read it, repairs included. */
    String text(String path) {
        return contents(path, UTF_8);
    }

    /** The same with a character for each byte, as offsets count. */
    String bytes(String path) {
        return contents(path, StandardCharsets.ISO_8859_1);
    }

    private String contents(String path, Charset charset) {
        MemorySegment size = allocate(Long.BYTES, Long.BYTES);
        MemorySegment text = clang_getFileContents(handle, clang_getFile(handle, arena.allocateFrom(path)), size);
        return text.address() == 0
                ? ""
                : new String(text.asSlice(0, size.get(JAVA_LONG, 0)).toArray(JAVA_BYTE), charset);
    }

    List<Cursor> fields(MemorySegment recordType) {
        clang_Type_visitFields(recordType, fieldVisitor, MemorySegment.NULL);
        return takeVisited();
    }

    /** A declaration as clang would write it: macros expanded, and without its body. */
    String print(MemorySegment cursor) {
        if (terse == null) {
            terse = clang_getCursorPrintingPolicy(cursor);
            clang_PrintingPolicy_setProperty(terse, CXPrintingPolicy_TerseOutput(), 1);
        }
        return LibClang.consume(clang_getCursorPrettyPrinted(this, cursor, terse));
    }

    Place place(MemorySegment location) {
        MemorySegment out = allocate(16, 8);
        clang_getExpansionLocation(location, out, out.asSlice(8), MemorySegment.NULL, out.asSlice(12));
        return new Place(fileName(out.get(JAVA_LONG, 0)), out.get(JAVA_INT, 8), out.get(JAVA_INT, 12));
    }

    private String fileName(long file) {
        return fileNames.computeIfAbsent(
                file, _ -> LibClang.consume(clang_getFileName(this, MemorySegment.ofAddress(file))));
    }

    /** The text from one place to another; empty unless they follow each other in one file. */
    String source(Place start, Place end) {
        if (!start.path().equals(end.path()) || start.offset() >= end.offset()) {
            return "";
        }
        MemorySegment text = clang_getFileContents(
                handle, clang_getFile(handle, arena.allocateFrom(start.path())), MemorySegment.NULL);
        return text.address() == 0
                ? ""
                : new String(
                        text.asSlice(start.offset(), end.offset() - start.offset())
                                .toArray(JAVA_BYTE),
                        UTF_8);
    }

    Location location(Place place) {
        return new Location(place.path().isEmpty() ? unit.name() : unit.displayName(place.path()), place.line());
    }

    boolean isInNamedFile(Place place) {
        return place.path().equals(unit.file().toString());
    }

    /** libclang returns every cursor and type by value. Slicing chunks is far cheaper than a malloc for each. */
    @Override
    public MemorySegment allocate(long byteSize, long byteAlignment) {
        if (chunkUsed + byteSize > chunk.byteSize()) {
            chunk = arena.allocate(CHUNK_SIZE, Long.BYTES);
            chunkUsed = 0;
        }
        MemorySegment slice = chunk.asSlice(chunkUsed, byteSize);
        chunkUsed += alignUp(byteSize, Long.BYTES);
        return slice;
    }

    @Override
    public void close() {
        if (terse != null) {
            clang_PrintingPolicy_dispose(terse);
        }
        clang_disposeTranslationUnit(handle);
        clang_disposeIndex(index);
        arena.close();
    }

    private int collect(MemorySegment cursor, int verdict) {
        visited.add(new Cursor(this, allocate(cursor.byteSize(), Long.BYTES).copyFrom(cursor)));
        return verdict;
    }

    private List<Cursor> takeVisited() {
        List<Cursor> cursors = List.copyOf(visited);
        visited.clear();
        return cursors;
    }
}
