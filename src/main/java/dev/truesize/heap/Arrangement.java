package dev.truesize.heap;

/** How objects lie in a block. */
public enum Arrangement {
    SINGLE,
    ARRAY,
    /** One object, and more bytes after it. */
    HEADER
}
