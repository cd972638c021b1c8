package dev.truesize.toolchain;

import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the headers of a target's C++ library. Libraries lay out their types differently, so the host's is never lent. */
public final class CppLibrary {
    /** zig's libc++ has no configuration header, and is given these settings on the command line. */
    private static final List<String> ZIG_CONFIGURATION = List.of(
            "ABI_VERSION=1",
            "ABI_NAMESPACE=__1",
            "HAS_THREADS=1",
            "HAS_MONOTONIC_CLOCK",
            "HAS_TERMINAL",
            "HAS_MUSL_LIBC=0",
            "DISABLE_VISIBILITY_ANNOTATIONS",
            "HAS_VENDOR_AVAILABILITY_ANNOTATIONS=0",
            "HAS_FILESYSTEM=1",
            "HAS_RANDOM_DEVICE",
            "HAS_LOCALIZATION",
            "HAS_UNICODE",
            "HAS_WIDE_CHARACTERS",
            "HAS_NO_STD_MODULES",
            "PSTL_BACKEND_SERIAL",
            "HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE");

    private CppLibrary() {}

    /** The flags that find the library. Empty where clang finds it unaided, or where it is missing. */
    static List<String> flags(SystemHeaders c, Target target, Host host) {
        if (target.os().isApple() || target.os() == Os.FREEBSD) {
            Path own = Path.of(c.origin(), "usr/include/c++/v1");
            return c.kind() == SystemHeaders.Kind.XCODE
                    ? List.of()
                    : Files.isDirectory(own) ? only(List.of(own)) : zigsLibcxx(host);
        }
        if (c.kind() == SystemHeaders.Kind.SYSROOT || (target.os() != Os.LINUX && target.os() != Os.MINGW)) {
            return List.of();
        }
        String triple = SystemHeaders.gnuTriple(target);
        Stream<Path> versions = target.os() == Os.LINUX
                ? Host.entries(host.root().resolve("usr/" + triple + "/include/c++"), "").stream()
                : Host.entries(host.root().resolve("usr/lib/gcc/" + triple), "").stream()
                        .map(gcc -> gcc.resolve("include/c++"));
        return versions.filter(folder -> Files.exists(folder.resolve("vector")))
                .reduce((_, newer) -> newer)
                .map(folder -> only(List.of(folder, folder.resolve(triple), folder.resolve("backward"))))
                .orElse(List.of());
    }

    /** How to get the library. */
    public static String advice(Target target) {
        return switch (target.os()) {
            case LINUX ->
                "install Debian's g++ or g++-" + SystemHeaders.gnuTriple(target).replace('_', '-')
                        + ", or pass --sysroot";
            case MINGW -> "install Debian's g++-mingw-w64, or pass --sysroot";
            case MACOS, IOS, WATCHOS, FREEBSD -> SystemHeaders.advice(target);
            default -> "name its folder after --, with -isystem";
        };
    }

    private static List<String> zigsLibcxx(Host host) {
        return SystemHeaders.zigLibc(host)
                .map(libc -> Stream.concat(
                                only(List.of(
                                                libc.resolveSibling("libcxx/include"),
                                                libc.resolveSibling("libcxxabi/include")))
                                        .stream(),
                                ZIG_CONFIGURATION.stream().map(macro -> "-D_LIBCPP_" + macro))
                        .toList())
                .orElse(List.of("-nostdinc++"));
    }

    private static List<String> only(List<Path> folders) {
        return Stream.concat(
                        Stream.of("-nostdinc++"),
                        folders.stream().flatMap(folder -> Stream.of("-isystem", folder.toString())))
                .toList();
    }
}
