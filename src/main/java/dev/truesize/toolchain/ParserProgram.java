package dev.truesize.toolchain;

import static java.util.Objects.requireNonNull;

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

/**
 * Builds the program in {@code native/parser}, which runs libclang in a process of its own. That takes a second, so the
 * result is kept in the user's cache folder. Where that cannot be written or runs no programs, each run builds its own.
 */
final class ParserProgram {
    private static final List<String> FILES = List.of(
            "parser/parser.c",
            "parser/answers.h",
            "parser/blocks.h",
            "parser/nodes.h",
            "parser/search.h",
            "parser/libclang.h");

    private ParserProgram() {}

    static Path of(Toolchain toolchain) {
        Host host = toolchain.host();
        int version = Objects.hash(
                FILES.stream().map(Toolchain::nativeText).toList(),
                toolchain.clang().executable().toString());
        Optional<Path> kept = host.variable("XDG_CACHE_HOME")
                .or(() -> host.variable("HOME").map(home -> home + "/.cache"))
                .map(cache -> Path.of(cache, "truesize", "parser-" + host.osArch() + "-" + Integer.toHexString(version))
                        .toAbsolutePath());
        if (kept.filter(Files::isExecutable).isPresent()) {
            return kept.get();
        }
        Path built = build(toolchain);
        kept.ifPresent(place -> keep(built, place));
        return kept.filter(Files::isExecutable)
                .or(() -> Optional.of(built).filter(Files::isExecutable))
                .orElseThrow(() -> new ToolException("the parser cannot run from " + host.temporaryFolder()
                        + ", as when a folder is mounted noexec. Set TMPDIR to one that allows programs"));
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
    private static void keep(Path built, Path place) {
        Path partial = place.resolveSibling("partial-" + UUID.randomUUID());
        try {
            Files.createDirectories(requireNonNull(place.getParent()));
            Files.move(
                    Files.copy(built, partial, StandardCopyOption.COPY_ATTRIBUTES),
                    place,
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException _) {
            partial.toFile().delete();
        }
    }
}
