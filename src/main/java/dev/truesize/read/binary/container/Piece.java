package dev.truesize.read.binary.container;

import java.lang.foreign.MemorySegment;

/** A member of an archive, or a slice of a fat file. */
record Piece(String name, MemorySegment content) {}
