package dev.truesize.read.binary.container;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The sections that types, and the places of code, are read from. Others are never touched, or decompressed. */
public enum DebugSection {
    INFO,
    TYPES,
    ABBREV,
    STR,
    STR_OFFSETS,
    LINE,
    LINE_STR,
    ADDR,
    RANGES,
    RNGLISTS,
    CU_INDEX,
    TU_INDEX;

    /** The section with this name in a format whose debug sections start with {@code prefix}. */
    static Optional<DebugSection> named(String name, String prefix) {
        return !name.startsWith(prefix)
                ? Optional.empty()
                : Arrays.stream(values())
                        .filter(section -> name.equals(prefix + section.name().toLowerCase(Locale.ROOT)))
                        .findFirst();
    }
}
