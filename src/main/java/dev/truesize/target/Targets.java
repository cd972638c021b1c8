package dev.truesize.target;

import dev.truesize.model.InputException;
import dev.truesize.target.Target.BitFieldRules;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The known targets, and the names that they go by. */
public final class Targets {
    private static final long UNLIMITED = Long.MAX_VALUE;
    private static final Shape AS_DOUBLE = Shape.natural(8);
    private static final Shape WIDE = Shape.natural(16);

    public static final Target ARM64_MACOS =
            new Target(Arch.ARM64, Os.MACOS, "arm64-apple-macos11", AS_DOUBLE, 16, BitFieldRules.SYSTEM_V, "xzone");
    public static final Target X86_64_MACOS = new Target(
            Arch.X86_64, Os.MACOS, "x86_64-apple-macos11", WIDE, 16, BitFieldRules.SYSTEM_V, "magazine-mac-intel");
    public static final Target ARM64_IOS =
            new Target(Arch.ARM64, Os.IOS, "arm64-apple-ios14", AS_DOUBLE, 16, BitFieldRules.SYSTEM_V, "xzone");
    public static final Target ARM64_32_WATCHOS = new Target(
            Arch.ARM64_32,
            Os.WATCHOS,
            "arm64_32-apple-watchos7",
            AS_DOUBLE,
            16,
            BitFieldRules.APCS,
            "magazine-watch32");
    public static final Target ARM64_LINUX =
            new Target(Arch.ARM64, Os.LINUX, "aarch64-linux-gnu", WIDE, 16, BitFieldRules.AAPCS, "glibc");
    public static final Target X86_64_LINUX =
            new Target(Arch.X86_64, Os.LINUX, "x86_64-linux-gnu", WIDE, UNLIMITED, BitFieldRules.SYSTEM_V, "glibc");
    public static final Target I386_LINUX = new Target(
            Arch.I386, Os.LINUX, "i686-linux-gnu", new Shape(12, 4), UNLIMITED, BitFieldRules.SYSTEM_V, "glibc");
    public static final Target ARMV7_LINUX =
            new Target(Arch.ARMV7, Os.LINUX, "armv7-linux-gnueabihf", AS_DOUBLE, 8, BitFieldRules.AAPCS, "glibc");
    public static final Target X86_64_WINDOWS = new Target(
            Arch.X86_64, Os.WINDOWS, "x86_64-pc-windows-msvc", AS_DOUBLE, 8192, BitFieldRules.SYSTEM_V, null);
    public static final Target ARM64_WINDOWS =
            new Target(Arch.ARM64, Os.WINDOWS, "aarch64-pc-windows-msvc", AS_DOUBLE, 16, BitFieldRules.SYSTEM_V, null);
    public static final Target X86_64_MINGW =
            new Target(Arch.X86_64, Os.MINGW, "x86_64-w64-windows-gnu", WIDE, 8192, BitFieldRules.SYSTEM_V, null);
    public static final Target ARM64_MINGW =
            new Target(Arch.ARM64, Os.MINGW, "aarch64-w64-windows-gnu", AS_DOUBLE, 16, BitFieldRules.AAPCS, null);

    public static final Target X86_64_MUSL =
            new Target(Arch.X86_64, Os.MUSL, "x86_64-linux-musl", WIDE, UNLIMITED, BitFieldRules.SYSTEM_V, "musl");
    public static final Target ARM64_MUSL =
            new Target(Arch.ARM64, Os.MUSL, "aarch64-linux-musl", WIDE, 16, BitFieldRules.AAPCS, "musl");
    public static final Target RISCV64_LINUX =
            new Target(Arch.RISCV64, Os.LINUX, "riscv64-linux-gnu", WIDE, UNLIMITED, BitFieldRules.SYSTEM_V, "glibc");
    public static final Target PPC64LE_LINUX = new Target(
            Arch.PPC64LE, Os.LINUX, "powerpc64le-linux-gnu", WIDE, UNLIMITED, BitFieldRules.SYSTEM_V, "glibc");
    public static final Target S390X_LINUX = new Target(
            Arch.S390X, Os.LINUX, "s390x-linux-gnu", new Shape(16, 8), UNLIMITED, BitFieldRules.SYSTEM_V, "glibc");
    public static final Target I386_WINDOWS =
            new Target(Arch.I386, Os.WINDOWS, "i686-pc-windows-msvc", AS_DOUBLE, 8192, BitFieldRules.SYSTEM_V, null);
    public static final Target ARM64_ANDROID =
            new Target(Arch.ARM64, Os.ANDROID, "aarch64-linux-android24", WIDE, 16, BitFieldRules.AAPCS, null);
    public static final Target X86_64_FREEBSD = new Target(
            Arch.X86_64, Os.FREEBSD, "x86_64-unknown-freebsd14", WIDE, UNLIMITED, BitFieldRules.SYSTEM_V, null);

    /** arm64 and x86_64, of macOS and Linux. */
    public static final List<Target> MAIN = List.of(ARM64_MACOS, X86_64_MACOS, ARM64_LINUX, X86_64_LINUX);

    public static final List<Target> ALL = List.of(
            ARM64_MACOS,
            X86_64_MACOS,
            ARM64_IOS,
            ARM64_LINUX,
            X86_64_LINUX,
            X86_64_WINDOWS,
            ARM64_WINDOWS,
            X86_64_MINGW,
            ARM64_MINGW,
            I386_LINUX,
            ARMV7_LINUX,
            ARM64_32_WATCHOS,
            X86_64_MUSL,
            ARM64_MUSL,
            RISCV64_LINUX,
            PPC64LE_LINUX,
            S390X_LINUX,
            I386_WINDOWS,
            ARM64_ANDROID,
            X86_64_FREEBSD);

    private Targets() {}

    /** The target of a binary. An unknown one still lets the binary's types be shown. */
    public static Target of(Arch arch, Os os) {
        return ALL.stream()
                .filter(target -> target.arch() == arch && target.os() == os)
                .findFirst()
                .orElseGet(() -> new Target(arch, Os.OTHER, "", AS_DOUBLE, 16, BitFieldRules.SYSTEM_V, null));
    }

    /** Takes a target's own name, a clang triple, or either with the usual synonyms, in any letter case. */
    public static Target named(String name) {
        return find(name)
                .orElseThrow(() -> InputException.unknown(
                        "target", name, ALL.stream().map(Target::name).toList()));
    }

    public static Optional<Target> find(String name) {
        return find(List.of(name.strip()
                .toLowerCase(Locale.ROOT)
                .replace("x86-64", "x86_64")
                .split("[-/]", -1)));
    }

    /** The target of a JVM with this {@code os.name} and {@code os.arch}. */
    public static Optional<Target> ofJvm(String osName, String osArch) {
        return find(List.of(osArch, osName.toLowerCase(Locale.ROOT).split(" ", -1)[0]));
    }

    private static Optional<Target> find(List<String> words) {
        // x32, ILP32 and Cygwin have other rules, or another C library, than the target that their remaining words
        // would select.
        if (words.stream().anyMatch(word -> word.endsWith("x32") || word.endsWith("ilp32") || word.equals("cygnus"))) {
            return Optional.empty();
        }
        Optional<Arch> arch = words.stream()
                .flatMap(word -> Arrays.stream(Arch.values()).filter(one -> one.goesBy(word)))
                .findFirst();
        // The last word that names a system is the most specific, as in x86_64-linux-musl.
        Optional<Os> os = words.reversed().stream()
                .flatMap(word -> os(word).stream())
                .findFirst()
                .map(found -> found == Os.WINDOWS && words.contains("gnu") ? Os.MINGW : found);
        return arch.flatMap(_ -> os)
                .map(_ -> of(arch.orElseThrow(), os.orElseThrow()))
                .filter(target -> target.os() == os.orElseThrow());
    }

    private static Optional<Os> os(String word) {
        int end = word.length();
        while (end > 0 && (Character.isDigit(word.charAt(end - 1)) || word.charAt(end - 1) == '.')) {
            end--;
        }
        return Optional.ofNullable(
                switch (word.substring(0, end)) {
                    case "macos", "macosx", "darwin", "mac", "osx" -> Os.MACOS;
                    case "ios", "iphoneos" -> Os.IOS;
                    case "watchos" -> Os.WATCHOS;
                    case "linux" -> Os.LINUX;
                    case "musl", "musleabi", "musleabihf", "alpine" -> Os.MUSL;
                    case "android", "androideabi" -> Os.ANDROID;
                    case "freebsd" -> Os.FREEBSD;
                    case "other" -> Os.OTHER;
                    case "windows", "win" -> Os.WINDOWS;
                    case "mingw" -> Os.MINGW;
                    default -> null;
                });
    }
}
