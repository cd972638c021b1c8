package dev.truesize.toolchain;

import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.toolchain.process.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One installation of clang: the compiler, the library that parses for it, and their built-in headers. */
public record Clang(Path executable, Path library, Path resourceFolder) {
    /** Older versions name unnamed records and order synthesized ivars differently. */
    public static final int OLDEST_SUPPORTED = 16;

    /**
     * Lets added code name private members. An assertion that something is private would then fail, so each is made
     * true, though still instantiated. The file's own parse has checked them.
     */
    public static final List<String> OPEN_ACCESS =
            List.of("-fno-access-control", "-Dstatic_assert(...)=static_assert(true || __VA_ARGS__)");

    /** Apple's clang 15 is built from LLVM 16. */
    private static final int OLDEST_SUPPORTED_APPLE = 15;

    private static final List<String> MAC_INSTALLATIONS = List.of(
            "Library/Developer/CommandLineTools/usr",
            "Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr",
            "opt/homebrew/opt/llvm",
            "usr/local/opt/llvm");

    /** The major version, which names the folder of built-in headers. */
    public int major() {
        return version(resourceFolder);
    }

    /** TRUESIZE_CLANG if set; else the selected Xcode's, the one on PATH, or the newest installed. */
    static Clang find(Workspace workspace) {
        Host host = workspace.host();
        Optional<String> chosen = host.variable("TRUESIZE_CLANG");
        if (chosen.isPresent()) {
            return host.program(chosen.get())
                    .flatMap(program -> at(program, host))
                    .orElseThrow(() -> new ToolException("TRUESIZE_CLANG names " + chosen.get()
                            + ", which is not a clang with libclang installed beside it"));
        }
        int oldest = host.isMac() ? OLDEST_SUPPORTED_APPLE : OLDEST_SUPPORTED;
        return candidates(workspace)
                .flatMap(program -> at(program, host).stream())
                .filter(clang -> clang.major() >= oldest)
                .findFirst()
                .orElseThrow(() -> new ToolException("found no clang " + oldest
                        + " or newer with its libclang. Install them with: " + installCommand(host)));
    }

    public static String installCommand(Host host) {
        return host.isMac() ? "xcode-select --install" : "apt-get install clang-19 libclang1-19 lld-19";
    }

    private static Stream<Path> candidates(Workspace workspace) {
        Host host = workspace.host();
        if (host.isMac()) {
            // /usr/bin/clang is a shim with no library beside it, and xcrun itself can fail under Rosetta.
            return Stream.concat(
                    workspace.ask("xcrun", "--find", "clang").map(Path::of).stream(),
                    Stream.concat(
                            MAC_INSTALLATIONS.stream().map(prefix -> host.root().resolve(prefix + "/bin/clang")),
                            host.program("clang").stream()));
        }
        Stream<Path> versioned = Host.entries(host.root().resolve("usr/lib"), "llvm-").stream()
                .sorted(Comparator.comparingInt(Clang::version).reversed())
                .map(prefix -> prefix.resolve("bin/clang"));
        return Stream.concat(host.program("clang").stream(), versioned);
    }

    private static Optional<Clang> at(Path program, Host host) {
        Path executable;
        try {
            executable = program.toRealPath();
        } catch (IOException _) {
            return Optional.empty();
        }
        List<Path> libraries = Stream.of("../lib", "../lib64")
                .map(name -> executable.resolveSibling(name).normalize())
                .toList();
        Optional<Path> library = host.variable("TRUESIZE_LIBCLANG")
                .map(Path::of)
                .or(() -> libraries.stream()
                        .flatMap(folder -> Host.entries(folder, "libclang").stream())
                        .filter(file ->
                                String.valueOf(file.getFileName()).matches("libclang(-[0-9.]+)?\\.(dylib|so[0-9.]*)")
                                        && Files.exists(file))
                        .findFirst());
        Optional<Path> resources = libraries.stream()
                .flatMap(folder -> Host.entries(folder.resolve("clang"), "").stream())
                .filter(folder -> Files.exists(folder.resolve("include/stddef.h")))
                .max(Comparator.comparingInt(Clang::version));
        return library.flatMap(found -> resources.map(folder -> new Clang(executable, found, folder)));
    }

    private static int version(Path folder) {
        Matcher number = Pattern.compile("\\d{1,4}").matcher(String.valueOf(folder.getFileName()));
        return number.find() ? Integer.parseInt(number.group()) : 0;
    }
}
