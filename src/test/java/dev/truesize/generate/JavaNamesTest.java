package dev.truesize.generate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** C may use any name, and programs rely on the names that Java has got. */
class JavaNamesTest {
    private static final String TARGETS = "x86_64-linux,x86_64-windows";

    /** Has every shape of generated code. */
    private static final String EVERY_SHAPE = """
            struct every_record { unsigned long every_bits : 3; __int128 every_wide; void *every_pointer; char every_array[2]; union { float every_float; } every_union; };
            typedef struct every_pair { long every_long; } every_typedef;
            typedef unsigned char (*every_callback)(unsigned long, unsigned char, void *, struct every_pair);
            struct every_pair every_function(unsigned char, void *);
            unsigned long every_variadic(int, ...);
            extern const char *every_variable;
            #define EVERY_POINTER ((void *)1)
            #define EVERY_FLOAT (__builtin_inff())
            #define EVERY_DOUBLE (__builtin_nan(""))
            #ifdef _WIN32
            #define EVERY_WINDOWS 1
            #endif
            """;

    private static final Set<String> C_KEYWORDS = Set.of(
            "break",
            "case",
            "char",
            "const",
            "continue",
            "default",
            "do",
            "double",
            "else",
            "enum",
            "float",
            "for",
            "goto",
            "if",
            "int",
            "long",
            "return",
            "short",
            "signed",
            "static",
            "struct",
            "switch",
            "union",
            "unsigned",
            "void",
            "volatile",
            "while",
            "linux",
            "__int128",
            "i386");

    @TempDir
    Path folder;

    /** Every word of generated code, comments and strings aside, and those that Java reserves beside. */
    private static List<String> javasWords() {
        String code = Truesize.pipe(
                        EVERY_SHAPE, "generate", "-", "--target", TARGETS, "--capture-errno", "*", "--package", "made")
                .exits(0)
                .out()
                .replaceAll("(?s)/\\*.*?\\*/|//[^\\n]*|\"[^\"]*\"", " ");
        return Stream.concat(
                        Pattern.compile("(?<![\\w$])[A-Za-z_$][\\w$]*")
                                .matcher(code)
                                .results()
                                .map(MatchResult::group),
                        Stream.of(
                                "abstract",
                                "assert",
                                "native",
                                "synchronized",
                                "transient",
                                "yield",
                                "wait",
                                "notify",
                                "getClass",
                                "toString",
                                "hashCode",
                                "clone",
                                "finalize",
                                "Override",
                                "Record",
                                "Enum",
                                "call$",
                                "$Library2$"))
                .filter(word -> !C_KEYWORDS.contains(word)
                        && !word.toLowerCase(Locale.ROOT).startsWith("every"))
                .distinct()
                .sorted()
                .toList();
    }

    private void compile(String name, String template, List<String> words, String more, String... options) {
        Workbench bench = new Workbench(folder.resolve(name));
        Path header = bench.write(
                "api.h",
                EVERY_SHAPE
                        + more
                        + words.stream()
                                .map(word -> template.replace("@", word) + "\n")
                                .collect(joining()));
        bench.generate(header, "--target", TARGETS, "--capture-errno", "every*", List.of(options));
        Path classes = Tools.javac(bench.sources());
        Workbench.check(header, classes, "x86_64-linux");
    }

    /** In the unnamed package a hidden class cannot even be qualified. */
    @Test
    void aRecordMayHaveAnyNameThatTheCodeUses() {
        compileRecords("");
    }

    @Test
    @Tag("thorough")
    void soItMayInAPackage() {
        compileRecords("made");
    }

    private void compileRecords(String packageName) {
        List<String> types = javasWords().stream()
                .filter(word -> Character.isUpperCase(word.charAt(0)))
                .toList();

        assertThat(types).contains("Error", "Integer", "Function", "MethodType", "LAYOUT", "NativeCalls");
        compile("records", """
                struct @ { int a; };
                struct holds_@ { struct @ inner; };
                typedef void (*gets_@)(struct @, unsigned char);
                struct @ gives_@(void);
                enum { @ };""", types, "enum { java, made };\n", "--package=" + packageName);
    }

    @Test
    @Tag("thorough")
    void soMayEveryOtherKindOfDeclaration() {
        List<String> words = javasWords();
        String members = words.stream()
                .map(word -> "int " + word + ";")
                .collect(joining(" ", "struct every_member { ", " };\n"));

        compile("constants", "enum { @ };", words, members + "int call(void);\n" + everyParameter(words));
        compile("functions", "int @(void);", words, "void every_exit(void), every_Exit(void);\n");
        // clang takes index for a function of the C library.
        compile(
                "variables",
                "extern int @;",
                words.stream().filter(word -> !word.equals("index")).toList(),
                "");
        compile(
                "callbacks",
                "typedef void (*@)(void *);",
                words.stream()
                        .filter(word -> Character.isUpperCase(word.charAt(0)))
                        .toList(),
                "");

        assertThat(Tools.filesUnder(folder.resolve("functions")).stream()
                        .map(file -> file.toString().toLowerCase(Locale.ROOT)))
                .as("files on a Mac, which ignores letter case")
                .doesNotHaveDuplicates();
    }

    /** A method handle takes only so many parameters. */
    private static String everyParameter(List<String> words) {
        StringBuilder text = new StringBuilder();
        for (int from = 0; from < words.size(); from += 50) {
            String parameters = words.subList(from, Math.min(from + 50, words.size())).stream()
                    .map(word -> "unsigned long " + word)
                    .collect(joining(", "));
            text.append(
                    "unsigned long every_f%d(%s);\ntypedef void *(*every_c%1$d)(%2$s);\n".formatted(from, parameters));
        }
        return text.toString();
    }

    @Test
    void allThatTheReleaseGeneratedIsStillThere() throws Exception {
        Workbench bench = new Workbench(folder);
        bench.generate(
                Tools.resource("generate/promised.h"),
                "--target",
                "arm64-macos,x86_64-linux,x86_64-windows",
                "--package",
                "made");
        Path classes = Tools.javac(bench.sources());
        String listing =
                Tools.succeed(Tools.java().resolveSibling("javap"), "-public", "-constants", Tools.filesUnder(classes));

        assertThat(members(listing))
                .containsAll(members(Tools.read(Tools.resource("generate/promised.api"))))
                .hasSizeGreaterThan(100);
    }

    /** Each line of javap's listing, after the line that opens its class. */
    private static List<String> members(String listing) {
        return Arrays.stream(listing.split("}\n"))
                .map(type -> type.lines()
                        .filter(line -> !line.startsWith("Compiled from"))
                        .toList())
                .flatMap(lines -> lines.stream().map(line -> lines.getFirst() + line))
                .toList();
    }
}
