package dev.truesize.read.dwarf;

import dev.truesize.layout.CompilerFigures;
import dev.truesize.model.RecordType;
import java.util.List;

/**
 * A record as debug information describes it.
 *
 * @param path of the file that defines it, as the compiler was given it; empty if that is not known
 * @param local whether it is defined inside a function
 * @param guesses what its figures rest on that may be wrong
 */
public record Described(
        RecordType type, CompilerFigures.OfRecord figures, String path, int line, boolean local, List<String> guesses) {
    public Described {
        guesses = List.copyOf(guesses);
    }
}
