package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What looks like a fault and is none, and how real faults are presented. */
class FalseAlarmTest {
    @TempDir
    Path folder;

    @Test
    void aPairByMemberNamesNeitherFailsNorPasses() {
        Truesize.Run run = SmallBinding.ofFfm(folder, "struct old { int type, next, flags; };\n#define ONE 1\n", """
                static final int ONE = 1;
                static final MemoryLayout NEWER = structLayout(JAVA_LONG.withName("type"), JAVA_LONG.withName("next"), JAVA_LONG.withName("flags")),
                    TWIN = structLayout(JAVA_INT.withName("type"), JAVA_INT.withName("next"), JAVA_INT.withName("flags"));
                """)
                .check("arm64-ios", "--format", "json")
                .exits(0);

        assertThat(Truesize.objects(run.json(), "layouts")).isEmpty();
        assertThat(Truesize.objects(run.json(), "suggestedPairs"))
                .extracting(pair -> pair.get("c").getAsString())
                .containsExactly("struct old", "struct old");
    }

    @Test
    void aSystemsConstantTakesMoreThanItsNameToBeBound() {
        Tools.needHeaders(Targets.X86_64_LINUX);
        Tools.write(
                folder.resolve("src/Token.java"), "class Token { static final int EOF = 0, NULL = 7, NUMBER = 8; }");
        Tools.write(
                folder.resolve("src/Seek.java"),
                "class Seek { static final int SEEK_SET = 0, SEEK_END = 1, A = 0, B = 0, C = 0; }");
        Tools.write(folder.resolve("src/Own.java"), "class Own { static final int LIMIT = 2, A = 0, B = 0; }");
        SmallBinding binding = SmallBinding.ofFfm(folder, "#include <stdio.h>\n#define LIMIT 3\n", """
                static final int BUFSIZ = 1, A = 0, B = 0;
                static final MethodHandle PUTS = link("puts", of(JAVA_INT, ADDRESS));
                """);

        assertThat(binding.findings("x86_64-linux"))
                .containsExactlyInAnyOrder(
                        "Token#EOF warning differs",
                        "Token#NULL warning differs",
                        "Seek#SEEK_END error wrong value",
                        "Own#LIMIT error wrong value",
                        "Api#BUFSIZ error wrong value");
    }

    @Test
    void aNameThatOnlyResemblesOneOfCsIsNoError() {
        SmallBinding binding = SmallBinding.ofFfm(
                folder,
                "enum { O_READ = 1, O_WRITE = 2, O_NOBLOCK = 12 };",
                "static final int O_READ = 1, O_WRITE = 2, O_NO_BLOCK = 8;");

        assertThat(binding.findings("arm64-ios")).containsExactly("Api#O_NO_BLOCK warning differs");
    }

    @Test
    void aMacroOfWhereItIsUsedHasNoValue() {
        SmallBinding binding = SmallBinding.ofFfm(folder, """
                #define QUOTE(x) #x
                #define TEXT(x) QUOTE(x)
                #define HERE __LINE__
                #define NEXT (__COUNTER__ + 1)
                #define WHERE "line " TEXT(__LINE__)
                #define BUILT __DATE__
                #define FIXED 1
                enum { DECLARED_AT = __LINE__ };
                """, """
                static final int HERE = 0, NEXT = 0, FIXED = 1, DECLARED_AT = 8;
                static final String WHERE = "", BUILT = "";
                """);

        assertThat(binding.check("arm64-ios").exits(0).text()).contains("no error in 2 comparisons", "2 of 6");
    }

    @Test
    void unicodeInTheHeaderChoosesTheWideType() {
        SmallBinding binding = SmallBinding.ofFfm(folder, """
                #define UNICODE
                typedef struct { char name[8]; } ENTRY;
                typedef struct { unsigned short name[8]; } ENTRYW;
                typedef struct { unsigned short title[2]; } INFOW;
                #define ENTRY ENTRYW
                #define INFO INFOW
                """, """
                static final MemoryLayout ENTRY = structLayout(sequenceLayout(8, JAVA_CHAR).withName("name")),
                    INFO = structLayout(sequenceLayout(2, JAVA_CHAR).withName("title"));
                """);

        assertThat(binding.check("x86_64-windows", "--only", "layouts", "--strict")
                        .exits(0)
                        .text())
                .contains("Api#ENTRY ENTRYW", "Api#INFO INFOW");
    }

    @Test
    void newerMembersMayLieInAReservedArray() {
        SmallBinding binding = SmallBinding.ofFfm(folder, """
                struct alike { int used; unsigned reserved[4]; };
                struct other { long long used; unsigned dwReserved2[4]; };
                struct over { int used; unsigned reserved[2]; int last; };
                """, """
                static final MemoryLayout
                    ALIKE = structLayout(JAVA_INT.withName("used"), JAVA_INT.withName("flags"), sequenceLayout(3, JAVA_INT).withName("reserved")),
                    OTHER = structLayout(JAVA_LONG.withName("used"), ADDRESS.withName("next"), sequenceLayout(2, JAVA_INT).withName("dwReserved2")),
                    OVER = structLayout(JAVA_INT.withName("used"), JAVA_INT.withName("flags"), sequenceLayout(2, JAVA_INT).withName("reserved"));
                """);

        assertThat(binding.findings("arm64-ios"))
                .contains("Api#OVER error misplaced")
                .filteredOn(finding -> !finding.startsWith("Api#OVER"))
                .containsExactly("Api#OTHER warning differs");
    }

    @Test
    void adviceForUnsignedValuesIsRightOnEveryNamedTarget() {
        String header = "void port(unsigned short value), level(unsigned char value), mask(unsigned value);";
        String targets = "x86_64-linux,arm64-linux,arm64-ios,x86_64-windows,i386-windows";
        String handles = """
                static final MethodHandle PORT = link("port", ofVoid(%s)), LEVEL = link("level", ofVoid(%s)), MASK = link("mask", ofVoid(JAVA_INT));
                """;

        assertThat(SmallBinding.ofFfm(folder, header, handles.formatted("JAVA_SHORT", "JAVA_BYTE"))
                        .check(targets + ",s390x-linux")
                        .exits(0)
                        .text())
                .contains(
                        "32768 up can arrive wrong. Pass a char",
                        "128 up can arrive wrong. Pass an int",
                        "Pass a long on this target only");
        assertThat(SmallBinding.ofFfm(folder, header, handles.formatted("JAVA_CHAR", "JAVA_INT"))
                        .findings(targets))
                .isEmpty();
    }

    private SmallBinding withManyFaults() {
        return SmallBinding.ofFfm(folder, """
                typedef unsigned long long length_t;
                struct pair { long long a, b; };
                enum { FIRST = 1, SECOND = 2 };
                void grow(length_t by), shrink(int how, length_t to), level(unsigned char value);
                """, """
                static final int FIRST = 0, SECOND = 1;
                static final MethodHandle A = link("level", ofVoid(JAVA_BYTE)), GROW = link("grow", ofVoid(JAVA_INT)), SHRINK = link("shrink", ofVoid(JAVA_INT, JAVA_INT));
                static final MemoryLayout PAIR = structLayout(JAVA_LONG.withName("a"));
                """);
    }

    @Test
    void findingsAreGroupedByCauseWithTheMostHarmfulFirst() {
        assertThat(withManyFaults().check("arm64-ios").exits(1).text())
                .containsSubsequence(
                        "too small",
                        "2 calls with one cause error: wrong width: Java has int, and C has length_t: 4 bytes against 8",
                        "Api#GROW, argument 1 Api#SHRINK, argument 2",
                        "2 constants of Api error: wrong value",
                        "FIRST: Java has 0, and C has 1 SECOND: Java has 1, and C has 2",
                        "warning: argument 1: differs")
                .containsOnlyOnce("wrong width");
    }

    @Test
    void theConfigurationSetsAKindsSeverity() {
        SmallBinding binding = withManyFaults();
        Path config = Tools.write(folder.resolve("truesize.toml"), """
                [severity]
                "too small" = "warning"
                wrong-width = "off"
                "wrong value" = "off"
                """);

        binding.check("arm64-ios", "--config", config).exits(0);
        Tools.write(config, Tools.read(config) + "differs = \"error\"\n");
        assertThat(binding.findings("arm64-ios", "--config", config))
                .containsExactlyInAnyOrder("Api#PAIR warning too small", "Api#A error differs");
        Tools.write(config, "[severity]\ndifers = \"error\"\n");
        assertThat(binding.check("arm64-ios", "--config", config).refusal())
                .contains("truesize.toml:2", "Did you mean 'differs'?");
        Tools.write(config, "[severity]\nnot-checked = \"off\"\n");
        assertThat(binding.check("arm64-ios", "--config", config).refusal()).contains("--strict");
    }

    @Test
    void aFaultInANestedLayoutIsShownOnce() {
        SmallBinding binding = SmallBinding.ofFfm(folder, """
                struct inner { int a, b; };
                struct outer { int tag; struct inner in; };
                struct worse { float tag; struct inner in; };
                """, """
                static final MemoryLayout INNER = structLayout(JAVA_INT.withName("a"), JAVA_FLOAT.withName("b")),
                    OUTER = structLayout(JAVA_INT.withName("tag"), INNER.withName("in")),
                    WORSE = structLayout(JAVA_INT.withName("tag"), INNER.withName("in"));
                """);

        assertThat(binding.check("arm64-ios").exits(1).text())
                .contains("have no other fault: Api#OUTER Api#WORSE against struct worse", "errors in 3 of 3")
                .doesNotContain("against struct outer");
    }
}
