package dev.truesize.toolchain;

import dev.truesize.model.InputException;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A source file and the flags that it is compiled with.
 *
 * @param name what the user calls it
 * @param file where clang finds it, as an absolute path
 */
public record Unit(String name, Path file, String text, Language language, List<String> flags) {
    /** Flags that change the target behind the model's back. */
    private static final Pattern RETARGETING = Pattern.compile(
            "-m(16|32|x32|64)|-arch|-target|--target(=.*)?|-mlong-double-80|-malign-double|-mabi=.*|-mbig-endian");

    public Unit {
        flags = List.copyOf(flags);
    }

    /** A file on disk. A pipe can be read only once, so it is copied. */
    public static Unit of(Path file, List<String> flags, Toolchain toolchain) {
        refuseRetargeting(flags);
        String text = UserFiles.text(file);
        if (!Files.isRegularFile(file)) {
            return of(file.toString(), text, flags, toolchain);
        }
        return new Unit(
                file.toString(),
                absolute(file),
                text,
                Language.of(file.toString(), text, flags, toolchain.lexer()),
                flags);
    }

    /** Source that is in no file. Its quoted includes are looked for in the current folder. */
    public static Unit of(String name, String text, List<String> flags, Toolchain toolchain) {
        refuseRetargeting(flags);
        List<String> all =
                Stream.concat(Stream.of("-iquote", "."), flags.stream()).toList();
        return new Unit(
                name,
                toolchain.workspace().write("input", text),
                text,
                Language.of(name, text, flags, toolchain.lexer()),
                all);
    }

    private static void refuseRetargeting(List<String> flags) {
        for (String flag : flags) {
            if (RETARGETING.matcher(flag).matches()) {
                throw new InputException(flag + " changes the target; choose one with --target instead");
            }
        }
    }

    /** An absolute path with no dots in it. It keeps its links, unless ".." after one leads elsewhere than the text says. */
    public static Path absolute(Path path) {
        Path plain = path.toAbsolutePath().normalize();
        if (!path.toString().contains("..")) {
            return plain;
        }
        Path real = UserFiles.realPath(path);
        return real.equals(UserFiles.realPath(plain)) || !Files.exists(real) ? plain : real;
    }

    /** The same file, with more flags before and after its own. */
    public Unit withFlags(List<String> before, List<String> after) {
        return new Unit(
                name,
                file,
                text,
                language,
                Stream.of(before, flags, after).flatMap(List::stream).toList());
    }

    /** The same file with a build's flags before its own, which may say that it is in another language. */
    public Unit underCommand(List<String> before, Lexer lexer) {
        Unit unit = withFlags(before, List.of());
        return unit.withLanguage(Language.of(name, text, unit.flags, lexer));
    }

    public Unit withLanguage(Language other) {
        return new Unit(name, file, text, other, flags);
    }

    /** The line that brings this file into a generated one. */
    public String includeLine() {
        return includeLine(file);
    }

    /** A header name has no escapes. */
    public static String includeLine(Path header) {
        String path = header.toString();
        if (path.contains("\n") || path.contains("\r") || (path.contains("\"") && path.contains(">"))) {
            throw new InputException(path + ": C cannot include a path that holds a line break, or both \" and >");
        }
        return path.contains("\"") ? "#include <" + path + ">\n" : "#include \"" + path + "\"\n";
    }

    /** The short name for a file that clang mentions. */
    public String displayName(String path) {
        if (path.equals(file.toString())) {
            return name;
        }
        String here = Path.of("").toAbsolutePath() + "/";
        String plain = path.contains("./") ? absolute(Path.of(path)).toString() : path;
        return StandIn.displayName(plain).orElse(plain.startsWith(here) ? plain.substring(here.length()) : plain);
    }
}
