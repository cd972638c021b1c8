package dev.truesize.input;

/** What files are read for. */
public enum Purpose {
    /** Only their declarations are kept, so errors in code that only runs do not matter. */
    LAYOUTS,
    /** As {@link #LAYOUTS}, and with the enums, typedefs and canonical types that a comparison of two versions needs. */
    COMPARING,
    /** Each is compiled again, and so is repaired until it compiles. */
    COMPILING,
    /** Their members are to be moved, so their text, and the code that relies on the order, are read too. */
    REORDERING;

    public boolean compiles() {
        return this == COMPILING;
    }
}
