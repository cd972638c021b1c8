package dev.truesize.read.project;

import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one entry of a compilation database means for declarations.
 *
 * @param machine what it builds for, in the compiler's words; empty for the compiler's own machine
 * @param target that machine; null if truesize has no such target
 * @param compiler clang, unless the program is known to be GCC
 * @param flags those that mean the same on every target
 * @param machineFlags those that mean something only on its own
 * @param unfollowed the flags that could change a layout, and are in neither list
 */
record CompileCommand(
        String machine,
        @Nullable Target target,
        Compiler.Family compiler,
        List<String> flags,
        List<String> machineFlags,
        @Nullable Path sysroot,
        List<String> unfollowed) {
    CompileCommand {
        flags = List.copyOf(flags);
        machineFlags = List.copyOf(machineFlags);
        unfollowed = List.copyOf(unfollowed);
    }

    boolean isFor(Target other) {
        return other.equals(target);
    }

    /** A C++ file's language standard is an error on a C header, and the other way round. */
    CompileCommand withoutLanguage() {
        return new CompileCommand(
                machine,
                target,
                compiler,
                flags.stream()
                        .filter(flag -> !flag.startsWith("-std=") && !flag.startsWith("-x"))
                        .toList(),
                machineFlags,
                sysroot,
                unfollowed);
    }
}
