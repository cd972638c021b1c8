package dev.truesize.read.project.database;

import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one entry of a compilation database means for declarations.
 *
 * @param compiler clang, unless the program is known to be GCC
 * @param flags those that mean the same on every target
 * @param machineFlags those that mean something only on {@code machine}
 * @param moduleFolders those with a module map of the project's own, if modules are on
 * @param unfollowed the flags that are in neither list, and are not known to be harmless
 * @param unknown likewise the programs and environment variables, in words for the user
 */
record CompileCommand(
        Machine machine,
        Compiler.Family compiler,
        List<String> flags,
        List<String> machineFlags,
        @Nullable Path sysroot,
        List<Path> moduleFolders,
        List<Flag.Unfollowed> unfollowed,
        List<String> unknown) {
    CompileCommand {
        flags = List.copyOf(flags);
        machineFlags = List.copyOf(machineFlags);
        moduleFolders = List.copyOf(moduleFolders);
        unfollowed = List.copyOf(unfollowed);
        unknown = List.copyOf(unknown);
    }

    boolean isFor(Target target) {
        return target.equals(machine.target());
    }

    CompileCommand in(Language language) {
        return withFlags(Stream.concat(flags.stream(), Stream.of("-x" + language.clangName())));
    }

    /** A C++ file's language standard is an error on a C file, and the other way round. */
    CompileCommand withoutLanguage() {
        return withFlags(flags.stream().filter(flag -> !flag.startsWith("-std=") && !flag.startsWith("-x")));
    }

    private CompileCommand withFlags(Stream<String> others) {
        return new CompileCommand(
                machine, compiler, others.toList(), machineFlags, sysroot, moduleFolders, unfollowed, unknown);
    }
}
