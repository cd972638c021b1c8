package dev.truesize.toolchain;

import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.ToolException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * A program or a library that is built from {@code native/} with the user's clang. That takes a second, so the result is
 * kept in the user's cache folder. Where that cannot be written or runs no programs, each run builds its own. The name of a
 * kept file ends in the checksum of its content, so a damaged one is noticed and built again.
 *
 * @param name also that of its folder in {@code native/}
 */
record NativeProgram(String name, List<String> files, List<String> flags) {
    /** Runs libclang in a process of its own. */
    static final NativeProgram PARSER = new NativeProgram(
            "parser",
            List.of("parser.c", "answers.h", "blocks.h", "nodes.h", "questions.h", "tokens.h", "libclang.h"),
            List.of("-O1", "-pthread", "-ldl"));

    /** The library that {@code profile} preloads. Its own copy of libgcc shares no lock with the program's. */
    static NativeProgram recorder(boolean forMac) {
        return new NativeProgram(
                "recorder",
                concat(
                        List.of("recording.h", "recorder.h", "process.c", "ledger.c", "survey.c"),
                        forMac ? List.of("macos.c") : List.of("linux.c", "unwind.c")),
                concat(
                        List.of(
                                "-O2",
                                "-shared",
                                "-fPIC",
                                "-fvisibility=hidden",
                                "-fno-omit-frame-pointer",
                                "-pthread"),
                        forMac
                                ? List.of()
                                : List.of("-fasynchronous-unwind-tables", "-static-libgcc", "-Wl,-z,now", "-ldl")));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private List<String> paths() {
        return files.stream().map(file -> name + "/" + file).toList();
    }

    /** What follows the compiler's name in the command that builds it. */
    List<String> arguments(Path nativeFolder, Path result) {
        List<String> sources = paths().stream()
                .filter(file -> file.endsWith(".c"))
                .map(file -> nativeFolder.resolve(file).toString())
                .toList();
        return concat(concat(sources, flags), List.of("-o", result.toString()));
    }

    Path file(Toolchain toolchain) {
        Host host = toolchain.host();
        int version = Objects.hash(
                paths().stream().map(Toolchain::nativeText).toList(),
                flags,
                toolchain.clang().executable().toString());
        String prefix = name + "-" + host.osArch() + "-" + Integer.toHexString(version) + "-";
        Optional<Path> cache = host.variable("XDG_CACHE_HOME")
                .or(() -> host.variable("HOME").map(home -> home + "/.cache"))
                .map(folder -> Path.of(folder, "truesize").toAbsolutePath());
        Optional<Path> kept = cache.flatMap(folder -> findWhole(folder, prefix));
        if (kept.isPresent()) {
            return kept.get();
        }
        Path built = build(toolchain);
        cache.ifPresent(folder -> keep(built, folder, prefix));
        return cache.flatMap(folder -> findWhole(folder, prefix))
                .or(() -> Optional.of(built).filter(Files::isExecutable))
                .orElseThrow(() -> new ToolException("the " + name + " cannot run from " + host.temporaryFolder()
                        + ", as when a folder is mounted noexec. Set TMPDIR to one that allows programs"));
    }

    private static Optional<Path> findWhole(Path folder, String prefix) {
        return Host.entries(folder, prefix).stream()
                .filter(file -> isWhole(file, prefix))
                .findFirst();
    }

    private static boolean isWhole(Path file, String prefix) {
        try {
            return Files.isExecutable(file) && file.endsWith(prefix + checksum(file));
        } catch (IOException _) {
            return false;
        }
    }

    private static String checksum(Path file) throws IOException {
        CRC32 crc = new CRC32();
        crc.update(Files.readAllBytes(file));
        return Long.toHexString(crc.getValue());
    }

    private Path build(Toolchain toolchain) {
        Path folder = toolchain.nativeFolder(paths());
        Path program = folder.resolve("truesize-" + name);
        // Xcode's clang finds no SDK by itself when it is not started through xcrun.
        Map<String, String> sdk = toolchain
                .host()
                .knownTarget()
                .map(toolchain::installedHeaders)
                .filter(headers -> headers.kind() == SystemHeaders.Kind.XCODE)
                .map(headers -> Map.of("SDKROOT", headers.origin()))
                .orElse(Map.of());
        String clang = toolchain.clang().executable().toString();
        Child.Result result = toolchain
                .workspace()
                .start(concat(List.of(clang), arguments(folder, program)), sdk)
                .await();
        if (!result.succeeded()) {
            throw new ToolException(clang + " cannot build truesize's " + name
                    + ", which takes a linker and the C library's headers: " + result.complaint());
        }
        return program;
    }

    /** Another run may be doing the same, so the file appears in one step. */
    private static void keep(Path built, Path folder, String prefix) {
        Path partial = folder.resolve("partial-" + UUID.randomUUID());
        try {
            Files.createDirectories(folder);
            Files.move(
                    Files.copy(built, partial, StandardCopyOption.COPY_ATTRIBUTES),
                    folder.resolve(prefix + checksum(built)),
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException _) {
            partial.toFile().delete();
        }
    }
}
