package dev.truesize.check;

import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from its name which system a class is meant for, as one jar often holds the bindings of several. */
final class SystemOfClass {
    private static final Pattern PREFIX = Pattern.compile(
            "(Linux|Windows|Win32|MacOS|Darwin|Solaris|FreeBSD|FreeBsd|OpenBSD|OpenBsd|NetBSD|DragonFly|Aix|X11)(?![a-z]).*");

    private SystemOfClass() {}

    /** The innermost package that names a system decides, and any that names a processor. */
    static boolean fits(String className, Target target) {
        List<String> words = new ArrayList<>(List.of(className.split("\\.", -1)));
        for (String simpleName : words.removeLast().split("\\$", -1)) {
            Matcher prefix = PREFIX.matcher(simpleName);
            if (prefix.matches()) {
                words.add(prefix.group(1));
            }
        }
        words.replaceAll(word -> word.toLowerCase(Locale.ROOT));
        return words.reversed().stream()
                        .flatMap(word -> isSystem(word, target.os()).stream())
                        .findFirst()
                        .orElse(true)
                && words.stream()
                        .flatMap(word -> isProcessor(word, target.arch()).stream())
                        .allMatch(fits -> fits);
    }

    private static Optional<Boolean> isSystem(String word, Os os) {
        return Optional.ofNullable(
                switch (word) {
                    case "linux" -> os.isLinux() || os == Os.ANDROID;
                    case "freebsd" -> os == Os.FREEBSD;
                    case "win", "win32", "win64", "windows" -> os.isWindows();
                    case "mac", "macos", "macosx", "osx", "darwin", "apple" -> os.isApple();
                    case "unix", "posix", "x11" -> !os.isWindows();
                    case "solaris", "sunos", "aix", "openbsd", "netbsd", "dragonfly", "dragonflybsd" -> false;
                    default -> null;
                });
    }

    private static Optional<Boolean> isProcessor(String word, Arch arch) {
        return Optional.ofNullable(
                switch (word) {
                    case "aarch64", "arm64", "amd64", "x86_64", "x64", "riscv64", "ppc64le", "s390x" ->
                        arch.goesBy(word);
                    // These stand for a family, whatever its byte order.
                    case "ppc64", "powerpc64" -> arch.goesBy("ppc64le");
                    case "loongarch64", "mips", "mipsel", "mips64", "mips64el", "sparc", "sparcv9", "ppc", "powerpc" ->
                        false;
                    default -> null;
                });
    }
}
