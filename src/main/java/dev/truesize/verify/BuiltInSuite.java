package dev.truesize.verify;

import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.Workspace;
import java.util.List;

/** The source files that {@code verify} checks when it is given none. */
public final class BuiltInSuite {
    /** Users' recordings hold the digests of these, so a released file never changes. New cases go in a new one. */
    private static final List<String> FILES = List.of("records.h", "clang-only.h", "classes.m");

    private BuiltInSuite() {}

    public static List<Unit> units(List<String> flags, Workspace workspace) {
        return FILES.stream()
                .map(name -> Unit.of("built-in " + name, Toolchain.nativeText("suite/" + name), flags, workspace))
                .toList();
    }
}
