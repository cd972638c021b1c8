package dev.truesize.verify.random;

import java.util.Locale;

/** Which compiler generated source has to be valid for. A seed gives other records in each. */
public enum Dialect {
    CLANG,
    /** Without the two uses of {@code _BitInt} that those versions cannot compile. */
    CLANG_BEFORE_19,
    /** Without {@code _BitInt}, enums of a fixed type, or Objective-C. */
    GCC;

    /** Its name in recordings, which never changes. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
