package dev.truesize.read;

import dev.truesize.input.MissingName;
import dev.truesize.input.SuggestedInclude;
import dev.truesize.read.source.include.IncludeSearch;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.ToolException;
import java.util.List;
import java.util.Set;

/** Searches a target's include folders for names that a reading lacks. */
public final class HeaderFinder {
    private HeaderFinder() {}

    /** The lines to add to the first named file; none if no source file was named. */
    public static List<SuggestedInclude> find(Set<MissingName> names, Reading reading, Toolchain toolchain) {
        if (names.isEmpty() || reading.files().isEmpty()) {
            return List.of();
        }
        Compilation asRead = reading.files().getFirst().compilation();
        // A file that includes nothing may have been read without the target's headers.
        SystemHeaders headers = asRead.headers().kind() == SystemHeaders.Kind.NONE
                ? toolchain.headers(reading.target())
                : asRead.headers();
        try {
            return IncludeSearch.find(names, new Compilation(asRead.unit(), reading.target(), headers), toolchain);
        } catch (ToolException _) {
            // A header that nobody asked for must not end the run by crashing or stalling clang.
            return List.of();
        }
    }
}
