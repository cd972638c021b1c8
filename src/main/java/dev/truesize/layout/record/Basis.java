package dev.truesize.layout.record;

import java.util.Locale;

/** Whose figures a type is shown with. */
public enum Basis {
    MODEL,
    /** Only the compiler, or the binary, gives the figures: the whole layout, or the size of some member. */
    COMPILER;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
