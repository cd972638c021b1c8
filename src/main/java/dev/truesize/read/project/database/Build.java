package dev.truesize.read.project.database;

import dev.truesize.target.Compiler;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a file is compiled for a target.
 *
 * @param sysroot null for the target's usual headers
 * @param guesses what leaves all of the file's types in doubt
 */
public record Build(
        Compiler.Family compiler,
        List<String> flags,
        @Nullable Path sysroot,
        List<String> guesses) {
    /** That of a file in no database. */
    public static final Build PLAIN = new Build(Compiler.Family.CLANG, List.of(), null, List.of());

    public Build {
        flags = List.copyOf(flags);
        guesses = List.copyOf(guesses);
    }
}
