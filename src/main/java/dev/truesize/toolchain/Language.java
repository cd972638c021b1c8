package dev.truesize.toolchain;

import dev.truesize.model.InputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The languages that a source file can be in. */
public enum Language {
    C("c"),
    CPP("c++"),
    OBJC("objective-c"),
    OBJCPP("objective-c++");

    private static final Pattern OBJC_KEYWORD = Pattern.compile("@(?:interface|protocol|implementation)\\s+\\w");
    private static final Pattern OBJC_LINE = Pattern.compile(
            "@class\\b|@import\\b|#\\s*(?:import\\b|include\\s*<(?:Foundation|UIKit|Cocoa|AppKit|objc/NSObject)\\b)");
    private static final Pattern CPP_NAME = Pattern.compile("\\bstd::");
    private static final Pattern CPP_LINE = Pattern.compile(
            "namespace(?:\\s+\\w*\\s*(?:[{:]|$)|$)|template\\s*(?:<|$)|class\\s+\\w|(?:public|private):");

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
    static Language of(String fileName, String text, List<String> flags) {
        Language named = of(fileName, flags);
        boolean open = named == C
                && !fileName.toLowerCase(Locale.ROOT).endsWith(".c")
                && flags.stream().noneMatch(flag -> flag.startsWith("-x"));
        if (!open) {
            return named;
        }
        String code = withoutComments(text);
        List<String> lines = Arrays.stream(code.replace('\r', '\n').split("\n"))
                .map(String::strip)
                .toList();
        // A C header may hold a few lines for the case that Objective-C includes it.
        boolean guarded = code.contains("__OBJC__") && !code.contains("@interface");
        boolean isCpp = (startsAny(lines, CPP_LINE)
                        || (code.contains("std::") && CPP_NAME.matcher(code).find()))
                && !code.contains("__cplusplus");
        boolean isObjC = startsAny(lines, OBJC_LINE)
                || (code.contains("@") && OBJC_KEYWORD.matcher(code).find());
        if (guarded || !isObjC) {
            return isCpp ? CPP : C;
        }
        return isCpp ? OBJCPP : OBJC;
    }

    private static boolean startsAny(List<String> lines, Pattern mark) {
        Matcher matcher = mark.matcher("");
        return lines.stream().anyMatch(line -> matcher.reset(line).lookingAt());
    }

    /** With a regular expression this would hold up the parser's start. */
    private static String withoutComments(String text) {
        StringBuilder code = new StringBuilder();
        int from = 0;
        for (int at = text.indexOf('/'); at >= 0; at = text.indexOf('/', Math.max(from, at + 1))) {
            boolean isBlock = text.startsWith("/*", at);
            if (isBlock || text.startsWith("//", at)) {
                code.append(text.substring(from, at)).append(' ');
                int end = text.indexOf(isBlock ? "*/" : "\n", at + 2);
                from = end < 0 ? text.length() : isBlock ? end + 2 : end;
            }
        }
        return code.append(text.substring(from)).toString();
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
