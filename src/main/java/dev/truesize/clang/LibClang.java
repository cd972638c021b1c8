package dev.truesize.clang;

import static dev.truesize.jextract.libclang.Index_h.clang_disposeString;
import static dev.truesize.jextract.libclang.Index_h.clang_getCString;
import static dev.truesize.jextract.libclang.Index_h.clang_getClangVersion;

import dev.truesize.jextract.libc.LibC;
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

    /** Reads a {@code CXString} and frees it. */
    static String consume(MemorySegment string) {
        MemorySegment characters = clang_getCString(string);
        String text = characters.address() == 0 ? "" : characters.getString(0);
        clang_disposeString(string);
        return text;
    }
}
