package dev.truesize.toolchain;

import dev.truesize.target.Arch;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Asks a clang which processors it writes object code for. Any clang parses for every target, but Apple's has only the
 * X86, ARM and AArch64 back ends. Thread-safe.
 */
final class BackEnds {
    private final Workspace workspace;
    private final Map<Path, Set<String>> byClang = new HashMap<>();

    BackEnds(Workspace workspace) {
        this.workspace = workspace;
    }

    /** False for a compiler that lists no back end at all: compiling will then show what is wrong with it. */
    synchronized boolean lacks(Path clang, Arch arch) {
        Set<String> names = byClang.computeIfAbsent(clang, this::list);
        return !names.isEmpty() && !names.contains(llvmName(arch));
    }

    /** After a heading, each line is a name, a dash and a description. */
    private Set<String> list(Path clang) {
        return workspace
                .run(List.of(clang.toString(), "-print-targets"))
                .output()
                .lines()
                .filter(line -> line.contains(" - "))
                .map(line -> line.substring(0, line.indexOf(" - ")).strip())
                .collect(Collectors.toSet());
    }

    private static String llvmName(Arch arch) {
        return switch (arch) {
            case ARM64 -> "aarch64";
            case ARM64_32 -> "aarch64_32";
            case ARMV7 -> "arm";
            case X86_64 -> "x86-64";
            case I386 -> "x86";
            case S390X -> "systemz";
            case RISCV64, PPC64LE, OTHER32LE, OTHER32BE, OTHER64LE, OTHER64BE -> arch.label();
        };
    }
}
