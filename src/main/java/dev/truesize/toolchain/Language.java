package dev.truesize.toolchain;

import dev.truesize.model.InputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The languages that a source file can be in. */
public enum Language {
    C("c"),
    CPP("c++"),
    OBJC("objective-c"),
    OBJCPP("objective-c++");

    private static final Pattern HEADER = Pattern.compile("(?is).*\\.(h|hh|hpp|hxx)");
    private static final Pattern IMPLEMENTATION = Pattern.compile("(?is).*\\.(c|m|mm|cc|cpp|cxx)");

    private final String clangName;

    Language(String clangName) {
        this.clangName = clangName;
    }

    public String clangName() {
        return clangName;
    }

    public boolean isObjC() {
        return this == OBJC || this == OBJCPP;
    }

    public boolean isCpp() {
        return this == CPP || this == OBJCPP;
    }

    public static boolean isHeader(Path file) {
        return HEADER.matcher(file.toString()).matches();
    }

    /** Whether its extension is that of a file in one of these languages, a header included. */
    public static boolean isSource(Path file) {
        return isHeader(file) || IMPLEMENTATION.matcher(file.toString()).matches();
    }

    /** A header or a nameless input can be in any language, so there the text has a say. */
    static Language of(String fileName, String text, List<String> flags, Lexer lexer) {
        Language named = of(fileName, flags);
        boolean open = named == C
                && !fileName.toLowerCase(Locale.ROOT).endsWith(".c")
                && flags.stream().noneMatch(flag -> flag.startsWith("-x"));
        return open ? LanguageMarks.language(text, lexer) : named;
    }

    /** The last {@code -x} among the flags decides; then the file's extension. */
    public static Language of(String fileName, List<String> flags) {
        for (int i = flags.size() - 1; i >= 0; i--) {
            if (flags.get(i).startsWith("-x")) {
                return named(
                        flags.get(i).equals("-x") && i + 1 < flags.size()
                                ? flags.get(i + 1)
                                : flags.get(i).substring(2));
            }
        }
        return switch (fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "m" -> OBJC;
            case "mm" -> OBJCPP;
            case "cc", "cpp", "cxx", "hh", "hpp", "hxx" -> CPP;
            default -> C;
        };
    }

    private static Language named(String name) {
        return Arrays.stream(values())
                .filter(language -> language.clangName.equals(name.replace("-header", "")))
                .findFirst()
                .orElseThrow(() -> InputException.unknown(
                        "language",
                        name,
                        Arrays.stream(values()).map(Language::clangName).toList()));
    }
}
