package dev.truesize.toolchain;

import dev.truesize.model.InputException;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a target's C library headers come from. The host's never stand in for another target's.
 *
 * @param origin in words, for people
 * @param cppFlags the flags that find the target's C++ library, which go before {@code flags}
 */
public record SystemHeaders(Kind kind, String origin, List<String> flags, List<String> cppFlags) {
    public SystemHeaders {
        flags = List.copyOf(flags);
        cppFlags = List.copyOf(cppFlags);
    }

    private SystemHeaders(Kind kind, String origin, List<String> flags) {
        this(kind, origin, flags, List.of());
    }

    private SystemHeaders withCppLibrary(Target target, Host host) {
        return new SystemHeaders(kind, origin, flags, CppLibrary.flags(this, target, host));
    }

    /** The sources of headers, most preferred first. */
    public enum Kind {
        SYSROOT,
        XCODE,
        HOST,
        CROSS_PACKAGE,
        ZIG,
        NONE
    }

    /** zig's glibc headers serve many versions, and want to be told which. */
    private static final String ZIG_GLIBC_VERSION = "-D__GLIBC_MINOR__=36";

    /** MinGW's headers, the only ones for Windows that can be had elsewhere, take the compiler for gcc. */
    private static final List<String> AS_MINGW = List.of(
            "-fgnuc-version=4.2.1",
            "-fno-ms-compatibility",
            "-fms-compatibility-version=0",
            "-D__MINGW32__",
            "-D__declspec=__declspec");

    /** Enough for a file with no includes, or only such as {@code stdint.h}. */
    public static final SystemHeaders FREESTANDING =
            new SystemHeaders(Kind.NONE, "none; freestanding only", List.of("-ffreestanding", "-nostdlibinc"));

    /** Whether these headers need the compiler's own macros changed. A file that includes none is read without them. */
    public boolean disguiseCompiler() {
        return flags.containsAll(AS_MINGW);
    }

    /** Whether these headers are a whole Apple SDK. */
    public boolean hasFrameworks() {
        return (kind == Kind.XCODE || kind == Kind.SYSROOT)
                && Files.isDirectory(Path.of(origin, "System/Library/Frameworks/Foundation.framework"));
    }

    static SystemHeaders sysroot(Path folder, Target target, Host host) {
        if (!Files.isDirectory(folder)) {
            throw new InputException("--sysroot " + folder + " is not a folder");
        }
        boolean isIncludeFolder = Files.exists(folder.resolve("stdlib.h"));
        List<Path> includes = isIncludeFolder
                ? List.of(folder)
                : Stream.of("include", "usr/include", "usr/local/include")
                        .map(folder::resolve)
                        .filter(Files::isDirectory)
                        .toList();
        if (includes.isEmpty() && !Files.isDirectory(folder.resolve("System/Library/Frameworks"))) {
            throw new InputException(
                    "--sysroot " + folder + " holds no headers: it has neither usr/include nor include");
        }
        List<String> flags = new ArrayList<>(
                target.os().isApple() ? List.of("-isysroot", folder.toString()) : List.of("--sysroot=" + folder));
        // clang's drivers for Windows do not look in a plain sysroot, and no driver looks in a bare folder of headers.
        if (target.os().isWindows() || !Files.isDirectory(folder.resolve("usr/include"))) {
            flags.addAll(onlyFrom(includes));
        }
        if (target.usesMicrosoftLayout()
                && includes.stream().anyMatch(include -> Files.exists(include.resolve("_mingw.h")))) {
            flags.addAll(asMingw(target));
        }
        return new SystemHeaders(Kind.SYSROOT, folder.toString(), flags).withCppLibrary(target, host);
    }

    static SystemHeaders find(Target target, Workspace workspace) {
        Host host = workspace.host();
        if (host.is(target) && !host.isMac()) {
            return new SystemHeaders(Kind.HOST, "this machine's", List.of());
        }
        return xcode(target, workspace)
                .or(() -> crossPackage(target, host))
                .or(() -> zig(target, host))
                .map(found -> found.withCppLibrary(target, host))
                .orElse(FREESTANDING);
    }

    /** How to get headers for a target that has none. */
    public static String advice(Target target) {
        return switch (target.os()) {
            case MACOS -> "put zig on PATH, or pass --sysroot with a macOS SDK";
            case IOS, WATCHOS ->
                "install Xcode, or pass --sysroot with the " + target.os().title() + " SDK";
            case LINUX ->
                "install Debian's libc6-dev-" + target.arch().names().debian()
                        + "-cross, put zig on PATH, or pass --sysroot";
            case MUSL, FREEBSD -> "put zig on PATH, or pass --sysroot";
            case ANDROID -> "pass --sysroot with the NDK's, as glibc's headers differ from Android's";
            case OTHER -> "truesize reads no source for it";
            case WINDOWS, MINGW -> "install Debian's mingw-w64-common, put zig on PATH, or pass --sysroot";
        };
    }

    /** The target's name among GNU tools and Debian's folders. */
    static String gnuTriple(Target target) {
        return target.triple().replace("armv7", "arm").replace("w64-windows-gnu", "w64-mingw32");
    }

    private static Optional<SystemHeaders> xcode(Target target, Workspace workspace) {
        if (!target.os().isApple() || !workspace.host().isMac()) {
            return Optional.empty();
        }
        String sdk = target.os() == Os.MACOS ? "macosx" : target.os() == Os.IOS ? "iphoneos" : "watchos";
        Path commandLineTools = workspace.host().root().resolve("Library/Developer/CommandLineTools/SDKs/MacOSX.sdk");
        return workspace
                .ask("xcrun", "--sdk", sdk, "--show-sdk-path")
                .or(() -> Optional.of(commandLineTools)
                        .filter(folder -> target.os() == Os.MACOS && Files.isDirectory(folder))
                        .map(Path::toString))
                .map(folder -> new SystemHeaders(Kind.XCODE, folder, List.of("-isysroot", folder)));
    }

    private static Optional<SystemHeaders> crossPackage(Target target, Host host) {
        Path folder = host.root()
                .resolve(
                        target.os().isWindows()
                                ? "usr/share/mingw-w64/include"
                                : target.os() == Os.LINUX
                                        ? "usr/" + gnuTriple(target) + "/include"
                                        : "usr/include/" + gnuTriple(target));
        return Files.exists(folder.resolve("stdlib.h"))
                ? Optional.of(bundled(Kind.CROSS_PACKAGE, folder, List.of(folder), target))
                : Optional.empty();
    }

    private static Optional<SystemHeaders> zig(Target target, Host host) {
        String family = target.arch().names().zig();
        String exact = target.arch().names().qemu();
        List<String> folders =
                switch (target.os()) {
                    case MACOS -> List.of("any-macos-any", "any-darwin-any");
                    case LINUX ->
                        List.of(family + "-linux-gnu", "generic-glibc", family + "-linux-any", "any-linux-any");
                    case WINDOWS, MINGW -> List.of("any-windows-any");
                    case MUSL -> List.of(exact + "-linux-musl", "generic-musl", family + "-linux-any", "any-linux-any");
                    case FREEBSD -> List.of(exact + "-freebsd-none", "generic-freebsd");
                    case IOS, WATCHOS, ANDROID, OTHER -> List.of();
                };
        return zigLibc(host).map(libc -> libc.resolve("include")).flatMap(include -> {
            List<Path> found = folders.stream()
                    .map(include::resolve)
                    .filter(Files::isDirectory)
                    .toList();
            return found.isEmpty() ? Optional.empty() : Optional.of(bundled(Kind.ZIG, include, found, target));
        });
    }

    /** The C libraries that a zig on PATH bundles. Packages keep them in lib/zig, and zig's own archive in lib. */
    public static Optional<Path> zigLibc(Host host) {
        return host.program("zig").flatMap(zig -> {
            try {
                return Stream.of("../lib/zig/libc", "lib/libc", "../lib/libc")
                        .map(zig.toRealPath()::resolveSibling)
                        .map(Path::normalize)
                        .filter(Files::isDirectory)
                        .findFirst();
            } catch (IOException _) {
                return Optional.empty();
            }
        });
    }

    private static SystemHeaders bundled(Kind kind, Path origin, List<Path> folders, Target target) {
        List<String> flags = new ArrayList<>(onlyFrom(folders));
        if (kind == Kind.ZIG && target.os() == Os.LINUX) {
            flags.add(ZIG_GLIBC_VERSION);
        }
        if (kind == Kind.ZIG && target.os() == Os.FREEBSD) {
            flags.add("-D__FreeBSD_version=1400500");
        }
        if (target.usesMicrosoftLayout()) {
            flags.addAll(asMingw(target));
        }
        return new SystemHeaders(kind, origin.toString(), flags);
    }

    private static List<String> asMingw(Target target) {
        return Stream.concat(
                        AS_MINGW.stream(),
                        Stream.of(target.pointerSize() == Long.BYTES ? "-D__MINGW64__" : "-D_X86_=1"))
                .toList();
    }

    /** A C library's folders belong after clang's own, which wrap some of its headers. */
    private static List<String> onlyFrom(List<Path> folders) {
        return Stream.concat(
                        Stream.of("-nostdlibinc"),
                        folders.stream().flatMap(folder -> Stream.of("-idirafter", folder.toString())))
                .toList();
    }
}
