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
import java.util.zip.CRC32;

/**
 * Builds the program in {@code native/parser}, which runs libclang in a process of its own. That takes a second, so the
 * result is kept in the user's cache folder. Where that cannot be written or runs no programs, each run builds its own.
 * The name of a kept program ends in the checksum of its content, so a damaged one is noticed and built again.
 */
final class ParserProgram {
    private static final List<String> FILES = List.of(
            "parser/parser.c",
            "parser/answers.h",
            "parser/blocks.h",
            "parser/nodes.h",
            "parser/tokens.h",
            "parser/libclang.h");

    private ParserProgram() {}

    static Path of(Toolchain toolchain) {
        Host host = toolchain.host();
        int version = Objects.hash(
                FILES.stream().map(Toolchain::nativeText).toList(),
                toolchain.clang().executable().toString());
        String prefix = "parser-" + host.osArch() + "-" + Integer.toHexString(version) + "-";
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
                .orElseThrow(() -> new ToolException("the parser cannot run from " + host.temporaryFolder()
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

    private static Path build(Toolchain toolchain) {
        Path source = toolchain.nativeFolder(FILES).resolve(FILES.getFirst());
        Path program = source.resolveSibling("truesize-parser");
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
                .start(List.of(clang, "-O1", "-pthread", source.toString(), "-ldl", "-o", program.toString()), sdk)
                .await();
        if (!result.succeeded()) {
            throw new ToolException(
                    clang + " cannot build truesize's parser, which takes a linker and the C library's headers: "
                            + result.complaint());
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
