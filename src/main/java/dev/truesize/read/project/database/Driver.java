package dev.truesize.read.project.database;

import dev.truesize.target.Compiler;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.UserFiles;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The compiler that a command runs, as far as its name tells. It is never run.
 *
 * @param compilesCAsCpp whether it takes a {@code .c} file for C++, as {@code g++} does
 * @param triple what it builds for unless a flag says otherwise; empty for the machine that it runs on
 */
record Driver(Syntax syntax, boolean compilesCAsCpp, String triple) {
    /** How the flags of a compiler that is not recognised are read. */
    static final Driver UNKNOWN = new Driver(Syntax.CLANG, false, "");

    private static final Pattern NAME = Pattern.compile("(?:(?<prefix>musl|\\w+(?:-[\\w.]+)+)-)??"
            + "(?<name>gcc|g\\+\\+|cc|c\\+\\+|clang-cl|cl|clang|clang\\+\\+)(?:-mp|-posix|-win32|-?\\d[\\d.]*+)*+");

    /** Whose flags a compiler takes. */
    enum Syntax {
        CLANG,
        GCC,
        MICROSOFT
    }

    static Optional<Driver> of(String program, List<String> arguments, Host host) {
        Matcher parts = NAME.matcher(baseName(program));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String name = parts.group("name");
        String prefix = Objects.requireNonNullElse(parts.group("prefix"), "");
        if (name.endsWith("cl") || arguments.contains("--driver-mode=cl")) {
            return Optional.of(new Driver(Syntax.MICROSOFT, false, microsoftProcessor(program) + "-pc-windows-msvc"));
        }
        return Optional.of(new Driver(
                isGcc(name) || (!name.startsWith("clang") && linksToGcc(program, host)) ? Syntax.GCC : Syntax.CLANG,
                arguments.contains("--driver-mode=g++")
                        || (name.endsWith("++") && !arguments.contains("--driver-mode=gcc")),
                prefix.equals("musl") ? host.target().arch().label() + "-linux-musl" : prefix));
    }

    /** A program's name without its folder or {@code .exe}, in lower case. */
    static String baseName(String program) {
        String name = program.substring(Math.max(program.lastIndexOf('/'), program.lastIndexOf('\\')) + 1)
                .toLowerCase(Locale.ROOT);
        return name.endsWith(".exe") ? name.substring(0, name.length() - ".exe".length()) : name;
    }

    FlagTable flags() {
        return switch (syntax) {
            case CLANG -> FlagTable.COMMON;
            case GCC -> FlagTable.GCC;
            case MICROSOFT -> FlagTable.MICROSOFT;
        };
    }

    Compiler.Family family() {
        return syntax == Syntax.GCC ? Compiler.Family.GCC : Compiler.Family.CLANG;
    }

    private static boolean isGcc(String name) {
        return name.equals("gcc") || name.equals("g++");
    }

    private static boolean linksToGcc(String program, Host host) {
        return host.program(program)
                .map(link -> NAME.matcher(baseName(UserFiles.realPath(link).toString())))
                .filter(parts -> parts.matches() && isGcc(parts.group("name")))
                .isPresent();
    }

    /** Visual Studio has a {@code cl} for each processor, in a folder such as {@code Hostx64/arm64}. */
    private static String microsoftProcessor(String program) {
        List<String> path = List.of(program.toLowerCase(Locale.ROOT).split("[/\\\\]", -1));
        return switch (path.size() < 2 ? "" : path.get(path.size() - 2)) {
            case "x86" -> "i686";
            case "arm64" -> "aarch64";
            case "arm" -> "thumbv7";
            default -> "x86_64";
        };
    }
}
