package dev.truesize.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.Bindings;
import dev.truesize.Header;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Constants, calls, scopes and baselines. The C side of each is the compiler's. */
class WholeBindingTest {
    private static final String HEADER = """
            #define FLAG (1u << 31)
            #define LIMIT (sizeof(long) * 2)
            enum { MODE = 3 };
            struct big { long a, b, c; };
            struct gpio_line_info { int offset, flags; long since; };
            struct two { int first, second; };
            struct spare { int used; char reserved[12]; };
            typedef int (*compare_t)(const void *, const void *);
            long count(int fd, void *buffer, unsigned long long size);
            int control(int fd, int command, ...);
            struct big make(void);
            int renamed(void) __asm__("renamed64");
            unsigned widen(unsigned char value);
            #define NONE (-1)
            #define NAME "abc"
            #define TITLE "abc"
            """;

    @TempDir
    Path folder;

    private Truesize.Run check(String members, Object... more) {
        Tools.write(folder.resolve("src/Api.java"), """
                import java.lang.foreign.*;
                import java.lang.invoke.*;
                import static java.lang.foreign.MemoryLayout.*;
                import static java.lang.foreign.ValueLayout.*;
                import static java.lang.foreign.FunctionDescriptor.*;
                @SuppressWarnings("restricted") class Api {
                    static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
                        return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow(name), type, options);
                    }
                    %s
                }""".formatted(members));
        return Truesize.run(
                "check",
                Tools.write(folder.resolve("api.h"), HEADER),
                "-cp",
                Tools.javac(folder.resolve("src")),
                List.of(more));
    }

    private static List<String> findings(Truesize.Run run) {
        return Truesize.objects(run.json(), "findings").stream()
                .map(one -> Stream.of("target", "subject", "layout", "grade")
                        .map(key -> one.get(key).getAsString())
                        .collect(joining(" ")))
                .toList();
    }

    @Test
    void constantsAndCallsAreComparedOnEachTarget() {
        Truesize.Run run = check("""
                static final int FLAG = 0x80000000, MODE = 3, LIMIT = 16;
                static final MethodHandle IGNORES = link("count", ofVoid(JAVA_INT, ADDRESS, JAVA_LONG), Linker.Option.captureCallState("GetLastError"));
                static class Lazy { static final MethodHandle NARROW = link("count", ofVoid(JAVA_INT, ADDRESS, JAVA_INT)); }
                static final MethodHandle FEW = link("count", ofVoid(JAVA_INT));
                static final MethodHandle FIXED = link("control", of(JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS));
                static final MethodHandle VARIADIC = link("control", of(JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS), Linker.Option.firstVariadicArg(2));
                static final MethodHandle HIDDEN = link("make", ofVoid());
                static final MethodHandle LABEL = link("renamed", of(JAVA_INT));
                static final FunctionDescriptor COMPARE_DESC = of(JAVA_LONG, ADDRESS, ADDRESS);
                """, "--target", "arm64-ios,x86_64-windows", "--format", "json")
                .exits(1);

        assertThat(findings(run))
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of("arm64-ios", "x86_64-windows")
                                        .flatMap(target -> Stream.of(
                                                        "Api$Lazy#NARROW wrong width",
                                                        "Api#FEW wrong count",
                                                        "Api#HIDDEN wrong kind",
                                                        "Api#LABEL wrong symbol",
                                                        "Api#COMPARE_DESC wrong width")
                                                .map(rest -> target + " function " + rest)),
                                Stream.of(
                                        "x86_64-windows constant Api#LIMIT wrong value",
                                        "arm64-ios function Api#FIXED wrong convention",
                                        "x86_64-windows function Api#FIXED differs"))
                        .toList());
    }

    @Test
    void stringsSignsAndUnsignedArgumentsAreCompared() {
        Truesize.Run run =
                check("""
                static final String NAME = "abd", TITLE = "abc", MESSAGE = "binds nothing";
                static final long NONE = 0xFFFFFFFFL;
                static final MethodHandle SIGNED = link("widen", of(JAVA_INT, JAVA_BYTE)), WIDE = link("widen", of(JAVA_INT, JAVA_INT));
                """, "--target", "arm64-ios", "--format", "json").exits(1);

        assertThat(findings(run))
                .containsExactlyInAnyOrder(
                        "arm64-ios constant Api#NAME wrong value",
                        "arm64-ios constant Api#NONE differs",
                        "arm64-ios function Api#SIGNED differs");
        assertThat(run.out()).contains("Api#TITLE").doesNotContain("MESSAGE");
    }

    @Test
    void membersThatWereMatchedByOffsetAloneAreSaidToBe() {
        assertThat(check(
                                "static final MemoryLayout TWO = structLayout(JAVA_INT.withName(\"height\"), JAVA_INT.withName(\"width\"));",
                                "--target",
                                "arm64-ios")
                        .exits(0)
                        .text())
                .contains("matched by offset alone");
    }

    @Test
    void aPairByMemberNamesIsOnlySuggestedAndOneCauseIsOneFinding() {
        Truesize.Run run =
                check("""
                static final MemoryLayout LINE = structLayout(JAVA_INT.withName("offset"), JAVA_INT.withName("flags"), Linker.nativeLinker().canonicalLayouts().get("long").withName("since"));
                static final MemoryLayout TWO = structLayout(JAVA_INT.withName("mSecond"), JAVA_INT.withName("mFirst"));
                static final MemoryLayout SPARE = structLayout(JAVA_INT, JAVA_INT, ADDRESS, sequenceLayout(32, structLayout(JAVA_INT, JAVA_INT)));
                static final MemoryLayout MAYBE = structLayout(JAVA_INT.withName("first"), JAVA_INT.withName("second"));
                """, "--target", "armv7-linux", "--format", "json").exits(1);

        assertThat(findings(run))
                .containsExactlyInAnyOrder(
                        "armv7-linux layout Api#TWO swapped",
                        "armv7-linux layout Api#TWO swapped",
                        "armv7-linux layout Api#SPARE differs",
                        "armv7-linux layout Api#SPARE too large");
        assertThat(Truesize.find(run.json(), "suggestedPairs", "java", "Api#LINE")
                        .get("c")
                        .getAsString())
                .isEqualTo("struct gpio_line_info");
        assertThat(Truesize.find(run.json(), "suggestedPairs", "java", "Api#MAYBE")
                        .get("c")
                        .getAsString())
                .isEqualTo("struct two");
    }

    @Test
    void aClassThatExitsOrThrowsIsCountedAndTheRestGoOn() {
        String members = """
                static final int MODE = 3;
                static int quit() { Runtime.getRuntime().halt(0); return 0; }
                static class Exits { static final int LIMIT = quit(); }
                static class Throws { static final int LIMIT = Integer.parseInt("x"); }
                """;

        assertThat(check(members, "--target", "arm64-ios").exits(0).text())
                .contains("System.exit", "NumberFormatException", "1 of 3");
    }

    @Test
    void knownFindingsDoNotFailButChangedOnesDo() {
        Path baseline = folder.resolve("known.json");
        List<Object> target = List.of("--target", "arm64-ios");

        check("static final int MODE = 4;", target, "--write-baseline", baseline)
                .exits(0);

        assertThat(check("static final int MODE = 4;", target, "--baseline", baseline)
                        .exits(0)
                        .out())
                .contains("1 known finding");
        assertThat(check("static final int MODE = 5;", target, "--baseline", baseline, "--format", "sarif")
                        .exits(1)
                        .out())
                .contains("\"ruleId\": \"constant/wrong-value\"", "\"startLine\": 3");
    }

    @Test
    void aLayoutWithKnownErrorsIsNotListedAsOk() {
        String members = """
                static final MemoryLayout TWO = structLayout(JAVA_LONG.withName("first"), JAVA_LONG.withName("second"));
                static final MemoryLayout SPARE = structLayout(JAVA_INT.withName("used"), sequenceLayout(12, JAVA_BYTE).withName("reserved"));
                """;

        Truesize.Run run = check(members, "--target", "arm64-ios", "--write-baseline", folder.resolve("known.json"));

        assertThat(run.exits(0).out().lines().filter(line -> line.startsWith("ok ")))
                .containsExactly("ok  Api#SPARE  struct spare  arm64-ios");
    }

    @Test
    void scopesAndOffsetsComeFromTheConfigurationForTheApiToo() {
        Tools.write(
                folder.resolve("src/p/linux/Codes.java"),
                "package p.linux; class Codes { static final int CODE = 1; }");
        Tools.write(
                folder.resolve("src/p/win32/Two.java"),
                "package p.win32; class Two { static final int CODE = 2, BYTES = 8, FIRST_AT = 0, SECOND_AT = 4; }");
        Path classes = Tools.javac(folder.resolve("src"));
        Path header = Tools.write(
                folder.resolve("a.h"),
                "struct two { int first; long second; };\n#ifndef CODE\n#define CODE 1\n#endif\n");
        String configuration = """
                headers = ["a.h"]
                classpath = ["src-classes"]
                [[scope]]
                classes = ["p.linux"]
                targets = ["arm64-linux"]
                [[scope]]
                classes = ["p.win32"]
                targets = ["%s"]
                flags = ["-DCODE=2"]
                [[offsets]]
                classes = ["p.win32.*"]
                size = "BYTES"
                member = "*_AT"
                """;

        Truesize.run("check", header, "-cp", classes, "--target", "arm64-linux").exits(0);
        Bindings.configuredBy(Tools.write(folder.resolve("truesize.toml"), configuration.formatted("x86_64-windows")))
                .strict()
                .assertMatch();
        Bindings wrong =
                Bindings.configuredBy(Tools.write(folder.resolve("other.toml"), configuration.formatted("arm64-ios")));
        assertThatThrownBy(wrong::assertMatch)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("SECOND: misplaced");
    }

    @Test
    void aClassPathGivenToTheApiReplacesTheConfigured() {
        Tools.write(folder.resolve("right/Codes.java"), "class Codes { static final int CODE = 1; }");
        Tools.write(folder.resolve("wrong/Codes.java"), "class Codes { static final int CODE = 2; }");
        Tools.javac(folder.resolve("right"));
        Path wrong = Tools.javac(folder.resolve("wrong"));
        Tools.write(folder.resolve("a.h"), "#define CODE 1\n");
        Bindings configured = Bindings.configuredBy(Tools.write(folder.resolve("truesize.toml"), """
                headers = ["a.h"]
                classpath = ["right-classes"]
                targets = ["arm64-linux"]
                """));

        configured.assertMatch();
        assertThatThrownBy(configured.withClassPath(wrong)::assertMatch)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("wrong value");
    }

    @Test
    void aSysrootWorksInEverySpelling() {
        Path mingw = Tools.installed("/usr/share/mingw-w64", "mingw-w64-common");

        assertThat(Header.ofText("#include <sys/types.h>", "--sysroot=" + mingw)
                        .layout("struct timespec", "x86_64-windows")
                        .byteSize())
                .isEqualTo(16);
        Truesize.pipe(
                        "#include <stdlib.h>",
                        "show",
                        "-",
                        "--type",
                        "div_t",
                        "--target",
                        "x86_64-windows",
                        "--sysroot",
                        mingw)
                .exits(0);
    }
}
