package dev.truesize.verify;

import dev.truesize.input.Input;
import dev.truesize.toolchain.Toolchain;
import java.util.List;

/** The source files that {@code verify} checks when it is given none. */
final class BuiltInSuite {
    /** Users' recordings hold the digests of these, so a released file never changes. New cases go in a new one. */
    private static final List<String> FILES = List.of("records.h", "clang-only.h", "classes.m");

    private BuiltInSuite() {}

    static List<Input> files() {
        return FILES.stream()
                .<Input>map(name -> new Input.Text("built-in " + name, Toolchain.nativeText("suite/" + name)))
                .toList();
    }
}
