package dev.truesize.read.binary.dwarf;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.Caveats;
import dev.truesize.model.RecordType;

/**
 * A record as debug information describes it.
 *
 * @param path of the file that defines it, as the compiler was given it; empty if that is not known
 * @param local whether it is defined inside a function
 */
public record Described(
        RecordType type, CompilerFigures.OfRecord figures, String path, int line, boolean local, Caveats caveats) {}
