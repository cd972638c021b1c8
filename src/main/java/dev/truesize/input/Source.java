package dev.truesize.input;

import dev.truesize.target.Compiler;
import dev.truesize.toolchain.Unit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file to read, and what its project says about it.
 *
 * @param compiler whose rules it is laid out by
 * @param mayBeGcc whether that is clang only because nothing says which compiler builds it
 * @param sysroot the SDK that a compilation database builds it with; null for the target's usual headers
 * @param doubtfulHeaders the real paths of headers that it may get in place of a namesake, and why
 * @param guesses what leaves all of its types in doubt
 * @param drafts texts to read in place of files, with a character for each byte, by absolute path
 */
public record Source(
        Unit unit,
        Origin origin,
        Compiler.Family compiler,
        boolean mayBeGcc,
        @Nullable Path sysroot,
        Map<Path, String> doubtfulHeaders,
        List<String> guesses,
        Map<Path, String> drafts) {
    public Source {
        drafts = Map.copyOf(drafts);
        doubtfulHeaders = Map.copyOf(doubtfulHeaders);
        guesses = List.copyOf(guesses);
    }

    /** How truesize came to read a file. It takes more liberties with one that the user did not name. */
    public enum Origin {
        NAMED,
        /** It lies in a folder, and its flags have to be worked out. */
        FOLDER,
        /** It was found, and a compilation database gives its flags. */
        DATABASE
    }

    public boolean wasFound() {
        return origin != Origin.NAMED;
    }
}
