package dev.truesize.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Processes;
import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the built launcher on bad input and with broken tools, in a small heap and under a time limit. */
class HardToBreakIT {
    private static final Path LAUNCHER = Path.of("target/truesize/bin/truesize").toAbsolutePath();
    private static final String POINT = "struct point { char tag; double x; };\n";
    private static final String LARGE = IntStream.range(0, 3000)
            .mapToObj("struct s%d { char a; long b; };\n"::formatted)
            .collect(joining());

    @TempDir
    Path folder;

    static Stream<Arguments> badInput() {
        String doubling = IntStream.range(1, 60)
                .mapToObj(i -> "#define M" + i + " M" + (i - 1) + " M" + (i - 1) + "\n")
                .collect(joining("", "#define M0\n", "M59\n"));
        return Stream.of(
                Arguments.of("show nothing.h", "", "nothing.h: no such file"),
                Arguments.of("show in.h", "\177ELF\0\0\0", "in.h: this file is damaged or cut short"),
                Arguments.of("show in.h", "\1\2\0\0\0", "in.h: not a text file"),
                Arguments.of("show - </dev/zero", "", "larger than the limit of 64 MiB"),
                Arguments.of("show in.h", "\n#include <nowhere.h>", "in.h:2: 'nowhere.h' file not found"),
                Arguments.of("show in.h", "struct a { struct b inner; };", "in.h:1: field has incomplete type"),
                Arguments.of(
                        "show in.h",
                        "struct a { char x[1ULL << 59], y[1ULL << 59], z[1ULL << 59]; };",
                        "struct a is too large"),
                Arguments.of("show in.h", "int x = " + "!".repeat(500_000) + "1;", "crashes clang itself"),
                Arguments.of("show in.h", "struct {".repeat(5000) + "} m;".repeat(5000), " nest"),
                Arguments.of(
                        "show in.h",
                        IntStream.range(0, 1100)
                                .mapToObj(i -> "struct s" + (i + 1) + " { struct s" + i + " m; };\n")
                                .collect(joining("", "struct s0 { int m; };\n", "")),
                        "nested more than 1000 deep"),
                Arguments.of("show in.h --timeout 2", doubling, "expand without end"),
                Arguments.of("show in.h --type piont", POINT, "Did you mean 'point'?"),
                Arguments.of("show in.h --target arm64-macso", POINT, "Did you mean 'arm64-macos'?"),
                Arguments.of("show in.h --allocator jemaloc", POINT, "Did you mean 'jemalloc'?"));
    }

    @ParameterizedTest(name = "[{index}] {2}")
    @MethodSource
    void badInput(String arguments, String source, String cause) {
        Tools.write(folder.resolve("in.h"), source);
        fails("truesize " + arguments + " -o out.txt", 2, cause);
    }

    @ParameterizedTest
    @CsvSource({"wait, did not finish in 2 s", "kill -SEGV $$, killed by signal 11"})
    void aCompilerThatHangsOrCrashes(String misdeed, String cause) {
        Tools.write(folder.resolve("in.h"), POINT);
        compilerThatStartsAChild(misdeed);
        fails("truesize verify in.h --cc \"$PWD/cc\" --timeout 2 -o out.txt", 3, cause);
    }

    @ParameterizedTest
    @CsvSource({"for (;;) {}, did not finish in 4 s", "*(volatile int *)0 = 1;, the harness for"})
    void aHarnessThatHangsOrCrashes(String misdeed, String cause) {
        Tools.write(folder.resolve("in.h"), POINT + """
                #include <stdio.h>
                #include <unistd.h>
                __attribute__((constructor)) static void start(void) {
                    FILE *pids = fopen("pids", "a");
                    fprintf(pids, "%d\\n", (int)getpid());
                    fclose(pids);
                """ + misdeed + "}");
        fails("ulimit -c 0; truesize verify in.h --target " + Tools.HOST + " --timeout 4 -o out.txt", 3, cause);
    }

    @Test
    void noClangOrALibclangOfAnotherVersion() {
        Tools.write(folder.resolve("in.h"), POINT);
        fails("TRUESIZE_CLANG=absent truesize show in.h -o out.txt", 3, "not a clang with libclang");
        fails("TRUESIZE_LIBCLANG=in.h truesize show in.h -o out.txt", 3, "cannot load");
        Tools.clang(
                Tools.HOST,
                "-shared",
                "-fPIC",
                "-o",
                folder.resolve("old.so"),
                Tools.write(folder.resolve("old.c"), """
            struct string { const char *text; unsigned flags; };
            struct string clang_getClangVersion(void) { return (struct string){"clang version 11.0.1", 0}; }
            const char *clang_getCString(struct string string) { return string.text; }
            void clang_disposeString(struct string string) {}
            """));
        fails("TRUESIZE_LIBCLANG=old.so truesize show in.h -o out.txt", 3, "libclang is version 11");
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143", "HUP, 129"})
    void aSignal(String signal, int exitCode) {
        Tools.write(folder.resolve("in.h"), POINT);
        compilerThatStartsAChild("wait");
        // Without job control, the shell would have its background job ignore SIGINT.
        Child.Result result = run("""
                set -m
                truesize verify in.h --cc "$PWD/cc" -o out.txt &
                set +m
                until [ -s pids ]; do sleep 0.1; done
                kill -%s $!
                wait $!
                echo $?
                """.formatted(signal));
        assertThat(result.output()).isEqualTo(exitCode + "\n");
        assertThat(result.errors()).doesNotContain("truesize: ", "Exception");
    }

    @Test
    void aFullDisk() {
        Tools.needLinux();
        Tools.write(folder.resolve("in.h"), LARGE);
        fails("truesize show in.h >/dev/full", 2, "cannot write the output: No space left");
        fails("ulimit -f 16; truesize show in.h -o out.txt", 2, "cannot write out.txt");
        fails("ulimit -f 16; truesize verify in.h -o out.txt", 2, "cannot write a temporary file");
    }

    @Test
    void aFullDiskLeavesNoPartOfAFolder() {
        Tools.needLinux();
        Tools.write(folder.resolve("in.h"), LARGE);
        fails("ulimit -f 16; truesize verify in.h --kit new/kit", 2, "cannot write new/kit/");
        Tools.write(
                folder.resolve("in.h"),
                POINT
                        + IntStream.range(0, 300)
                                .mapToObj("long m%d;"::formatted)
                                .collect(joining("", "struct wide {", "};")));
        fails("ulimit -f 16; truesize generate in.h --package a.b -o new", 2, "cannot write new/a/b/");
    }

    /** Mounting takes privileges. To the JVM, a program without its execute bits looks the same. */
    @Test
    void aTemporaryFolderThatRunsNoPrograms() {
        Tools.write(folder.resolve("in.h"), POINT);
        Tools.script(
                folder.resolve("cc"),
                "'" + Tools.clang().executable() + "' \"$@\" && find \"$TMPDIR\" -name harness -exec chmod a-x {} +");
        fails("truesize verify in.h --cc \"$PWD/cc\" --target " + Tools.HOST + " -o out.txt", 3, "noexec. Set TMPDIR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LANG=C", "LANG=xx_XX.UTF-8", "LC_CTYPE=UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8"})
    void aLocaleThatIsNotInstalled(String locale) {
        Tools.write(folder.resolve("in.h"), POINT);
        Child.Result result = run("mkdir src && cp in.h src/点.h && unset LC_ALL LC_CTYPE && export " + locale
                + " && truesize show src/点.h && truesize audit src --strict; code=$?; rm -r src; exit $code");
        assertThat(result.exitCode()).as(result.errors()).isZero();
        assertThat(result.output()).contains("点.h");
    }

    @Test
    void standardInputIsAnInputToo() {
        Tools.needLinux();
        fails("truesize show - -o out.txt <out.txt", 2, "will not write over out.txt");
    }

    @Test
    void aClosedPipeEndsQuietly() {
        Tools.write(folder.resolve("in.h"), LARGE);
        assertThat(run("set -o pipefail; truesize show in.h --format json | head -n 1"))
                .isEqualTo(new Child.Result(0, "{\n", ""));
    }

    @Test
    void aStructOfTerabytesNeedsNoMemory() {
        Tools.write(folder.resolve("in.h"), "struct huge { char tag; long rows[1ULL << 40]; unsigned last : 1; };");
        Child.Result result = run("ulimit -f 8192; truesize verify in.h && truesize audit in.h");
        assertThat(result.exitCode()).as(result.errors()).isZero();
        assertThat(result.output()).contains("was not allocated", "8796093022224 -> 8796093022216");
    }

    private void compilerThatStartsAChild(String then) {
        Tools.script(folder.resolve("cc"), """
                [ "$1" = --version ] && echo clang version 19 && exit
                sleep 600 >/dev/null 2>&1 &
                printf '%s\\n' $$ $! >>pids
                """ + then);
    }

    private void fails(String script, int exitCode, String cause) {
        Child.Result result = run(script);
        assertThat(result.errors())
                .startsWith("truesize: ")
                .contains(cause)
                .doesNotContain("Exception", "\tat ")
                .hasSizeLessThan(1000);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }

    /** However it ends, a run leaves no file, none of the processes that noted their ids, and the earlier output as it was. */
    private Child.Result run(String script) {
        Path earlier = Tools.write(folder.resolve("out.txt"), "earlier");
        Child.Result result = Tools.exec(
                Host.current(),
                "bash",
                "-c",
                "cd \"$0\" && mkdir -p tmp && export TMPDIR=$PWD/tmp PATH=$1:$PATH JAVA_HOME=$2 TRUESIZE_JAVA_OPTS=-Xmx256m; "
                        + script,
                folder,
                LAUNCHER.getParent(),
                System.getProperty("java.home"));
        assertThat(earlier).hasContent("earlier");
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
        assertThat(folder.toFile().list()).isSubsetOf("in.h", "out.txt", "tmp", "cc", "pids", "old.c", "old.so");
        Processes.assertEnded(folder.resolve("pids"));
        return result;
    }
}
