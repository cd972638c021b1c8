package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    private static final String HEADER =
            "struct point { int x; long y; };\nstruct stamp { struct { int sec; int usec; } tv; void *addr; char tag; };";

    @TempDir
    Path folder;

    private Path compile(String members) {
        Tools.write(
                folder.resolve("src/Api.java"),
                "import java.lang.foreign.*;\nimport static java.lang.foreign.MemoryLayout.*;\nimport static java.lang.foreign.ValueLayout.*;\n@SuppressWarnings(\"restricted\") class Api {\n"
                        + members + "}");
        return Tools.javac(folder.resolve("src"));
    }

    private Truesize.Run check(String members, Object... more) {
        return Truesize.pipe(HEADER, "check", "-", "--classpath", compile(members), List.of(more));
    }

    @Test
    void eachTargetsBranchIsLoadedPastItsNativeLibrary() {
        Truesize.Run run = check("""
            static { System.loadLibrary("absent"); SymbolLookup.libraryLookup("absent.dll", Arena.global()).findOrThrow("f"); }
            private static MemoryLayout pointLayout() {
                return System.getProperty("os.name").startsWith("Win") ? structLayout(JAVA_INT, JAVA_INT) : structLayout(JAVA_INT, JAVA_INT, JAVA_LONG);
            }
            static final MemoryLayout STRANGER = structLayout(JAVA_INT);
            static final MemoryLayout stamp$LAYOUT = structLayout(JAVA_INT).withName("stamp");
            """, "--target", "arm64-ios,x86_64-windows").exits(0);
        assertThat(run.out())
                .startsWith("Found no error in what could be compared.\n")
                .contains("OK: no error in 2 comparisons", "Not paired", "Api#STRANGER");
    }

    @Test
    void aLayoutThatAsksTheJdkGetsTheTargetsAnswer() {
        Truesize.Run run = check(
                        "static final MemoryLayout POINT = structLayout(JAVA_INT, paddingLayout(4), Linker.nativeLinker().canonicalLayouts().get(\"long\"));",
                        "--target",
                        "arm64-ios,x86_64-windows",
                        "--format",
                        "json")
                .exits(1);
        assertThat(Truesize.objects(run.json(), "layouts"))
                .extracting(one -> one.get("status").getAsString())
                .containsExactly("ok", "failed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "|holds no static struct",
                "static final MemoryLayout OTHER = structLayout(JAVA_INT);|pair them with --layout",
                "static MemoryLayout point() { System.exit(0); return null; }|no layout could be checked"
            })
    void comparingNothingIsAnError(String members, String message) {
        assertThat(check(Objects.toString(members, ""), "--target", "arm64-ios")
                        .exits(2)
                        .text())
                .contains("INCOMPLETE: nothing was compared: ", message);
    }

    @Test
    void aLayoutThatTheJdkRefusesIsAnErrorWhereItWouldBeRefused() {
        String unpadded = "static final MemoryLayout POINT = structLayout(JAVA_INT, ADDRESS);";
        assertThat(check(unpadded, "--target", "arm64-ios").exits(1).out())
                .contains("error: invalid", "FAILED: errors in 1 of 1");
        assertThat(check(unpadded, "--target", "armv7-linux").out())
                .contains("pointer against integer")
                .doesNotContain("invalid");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "struct pt p[2];|sequenceLayout(4, JAVA_INT).withName(\"p\")|0|ok  Api#S",
                "struct pt p[2];|sequenceLayout(8, JAVA_SHORT).withName(\"p\")|0|warning: p: not checked",
                "struct pt p[2];|sequenceLayout(4, JAVA_FLOAT).withName(\"p\")|1|p: wrong kind",
                "int v[2];|structLayout(JAVA_FLOAT, JAVA_FLOAT).withName(\"v\")|1|wrong kind",
                "int v[4];|sequenceLayout(2, JAVA_LONG).withName(\"v\")|1|elements of 8 bytes against 4",
                "int m[2][3];|sequenceLayout(3, sequenceLayout(2, JAVA_INT)).withName(\"m\")|1|rows differ",
                "struct pt p;|JAVA_INT.withName(\"x\"), JAVA_INT.withName(\"y\")|0|ok  Api#S",
                "struct pt p;|JAVA_INT.withName(\"y\"), JAVA_INT.withName(\"x\")|1|y: misplaced",
                "int x, y;|structLayout(JAVA_INT.withName(\"y\"), JAVA_INT.withName(\"x\")).withName(\"p\")|1|p.y: misplaced"
            })
    void nestingOnOneSideHidesNoFault(String c, String java, int exitCode, String finding) {
        assertThat(Truesize.pipe(
                                "struct pt { int x, y; }; struct s { " + c + " };",
                                "check",
                                "-",
                                "--target",
                                "arm64-ios",
                                "--classpath",
                                compile("static final MemoryLayout S = structLayout(" + java + ");"))
                        .exits(exitCode)
                        .out())
                .contains(finding);
    }

    @Test
    void aPairOnTheCommandLineBeatsAnIgnore() {
        Path config = Tools.write(folder.resolve("truesize.toml"), "ignore = [\"Api#POINT\"]\n");
        check(
                        "static final MemoryLayout POINT = structLayout(JAVA_INT);",
                        "--config",
                        config,
                        "--layout",
                        "Api#POINT=point")
                .exits(1);
    }

    @Test
    void anInitialiserThatHangsIsStopped() {
        assertThat(check(
                                "static MemoryLayout point() { while (true) { Thread.onSpinWait(); } }",
                                "--target",
                                "arm64-ios",
                                "--timeout",
                                "3")
                        .exits(3)
                        .text())
                .contains("did not finish in 1.5 s");
    }

    @Test
    void theConfigurationGivesPairsRenamesPrefixesAndIgnores() {
        compile(
                "static final MemoryLayout HEAD = structLayout(JAVA_INT.withName(\"tv_sec\"), JAVA_FLOAT.withName(\"tv_usec\"), ADDRESS.withName(\"address\"));");
        Tools.write(folder.resolve("my api.h"), HEADER);
        Path config = Tools.write(
                folder.resolve("truesize.toml"),
                "\uFEFF# 配置\r\n"
                        + Tools.read(Tools.resource("formats/truesize-v1.toml")).replace("\n", "\r\n"));
        assertThat(Truesize.run("check", "--config", config).exits(0).out())
                .contains("tag: unused ignore", "the ignore '*#GONE' no longer matches", "2 comparisons");
        assertThat(Truesize.run("check", "--config", config, "--layout", "Api#HEAD=stamp", "--format", "junit")
                        .exits(1)
                        .out())
                .contains("failures=\"2\"", "wrong kind", "too small");
        Tools.write(config, "targets = []\nclaspath = []\n");
        assertThat(Truesize.run("check", "--config", config).refusal())
                .contains("truesize.toml:2: unknown key 'claspath'. Did you mean 'classpath'?");
    }

    @Test
    void aMistypedPairSuggestsTheNearest() {
        assertThat(check(
                                "static final MemoryLayout POINT = structLayout(JAVA_INT);",
                                "--layout",
                                "Api#PONT=struct point")
                        .refusal())
                .contains("Did you mean 'Api#POINT'?");
    }
}
