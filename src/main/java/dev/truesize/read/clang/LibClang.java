package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.clang_Type_visitFields$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_createIndex$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_disposeString;
import static dev.truesize.jextract.libclang.Index_h.clang_getCString;
import static dev.truesize.jextract.libclang.Index_h.clang_getCanonicalType$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getClangVersion;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorLocation$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorSpelling$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorType$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getExpansionLocation$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getNumDiagnostics$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getTranslationUnitCursor$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getTypeDeclaration$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_getTypeSpelling$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_isCursorDefinition$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_parseTranslationUnit2$handle;
import static dev.truesize.jextract.libclang.Index_h.clang_visitChildren$handle;

import dev.truesize.jextract.libc.LibC;
import dev.truesize.jextract.libclang.clang_Type_visitFields$visitor;
import dev.truesize.jextract.libclang.clang_visitChildren$visitor;
import dev.truesize.toolchain.Clang;
import dev.truesize.toolchain.ToolException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads libclang into this JVM, once. */
public final class LibClang {
    private static @Nullable String loadedVersion;

    private LibClang() {}

    /** Loads the library if need be, and returns its version in words. */
    public static synchronized String load(Clang clang) {
        if (loadedVersion == null) {
            loadedVersion = open(clang.library());
        }
        Matcher major = Pattern.compile("version (\\d{1,4})").matcher(loadedVersion);
        if (major.find() && Integer.parseInt(major.group(1)) != clang.major()) {
            throw new ToolException(
                    "libclang is version %s but %s is version %s. They must match: set TRUESIZE_CLANG, or unset TRUESIZE_LIBCLANG"
                            .formatted(major.group(1), clang.executable(), clang.major()));
        }
        return loadedVersion;
    }

    @SuppressWarnings("restricted")
    private static String open(Path library) {
        try (Arena arena = Arena.ofConfined()) {
            // libclang's crash recovery takes over signals that the JVM needs, and its own threads have small stacks.
            for (String variable : List.of("LIBCLANG_DISABLE_CRASH_RECOVERY", "LIBCLANG_NOTHREADS")) {
                if (System.getenv(variable) == null) {
                    LibC.setenv(arena.allocateFrom(variable), arena.allocateFrom("1"), 1);
                }
            }
            System.load(library.toAbsolutePath().toString());
            return consume(clang_getClangVersion(arena));
        } catch (UnsatisfiedLinkError | ExceptionInInitializerError e) {
            throw new ToolException(
                    "cannot load %s as libclang into this %s JVM: %s"
                            .formatted(
                                    library,
                                    System.getProperty("os.arch"),
                                    Objects.requireNonNullElse(e.getCause(), e).getMessage()),
                    e);
        }
    }

    /** Links a call of each shape that reading needs. Each takes milliseconds, which are free while clang rehearses. */
    static void linkAhead() {
        var _ = List.of(
                clang_createIndex$handle(),
                clang_parseTranslationUnit2$handle(),
                clang_getNumDiagnostics$handle(),
                clang_getTranslationUnitCursor$handle(),
                clang_visitChildren$handle(),
                clang_Type_visitFields$handle(),
                clang_isCursorDefinition$handle(),
                clang_getCursorLocation$handle(),
                clang_getExpansionLocation$handle(),
                clang_getCursorSpelling$handle(),
                clang_getCursorType$handle(),
                clang_getTypeSpelling$handle(),
                clang_getTypeDeclaration$handle(),
                clang_getCanonicalType$handle(),
                clang_visitChildren$visitor.descriptor(),
                clang_Type_visitFields$visitor.descriptor());
    }

    /** Reads a {@code CXString} and frees it. */
    static String consume(MemorySegment string) {
        MemorySegment characters = clang_getCString(string);
        String text = characters.address() == 0 ? "" : characters.getString(0);
        clang_disposeString(string);
        return text;
    }
}
