package dev.truesize.verify;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.verify.random.RandomRecords;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The model against clang's object code, and against the harness wherever that runs. */
class AgreementWithClangTest {
    static List<Target> targets() {
        return Targets.ALL;
    }

    static List<String> linuxTargets() {
        return Effort.of(
                List.of("arm64-linux"),
                List.of("x86_64-linux", "arm64-linux", "riscv64-linux", "ppc64le-linux", "s390x-linux"));
    }

    static List<String> appleTargets() {
        return Effort.of(List.of("arm64-macos"), List.of("arm64-macos", "x86_64-macos"));
    }

    static List<String> windowsTargets() {
        return Effort.of(
                List.of("x86_64-windows"),
                List.of("x86_64-windows", "arm64-windows", "i386-windows", "x86_64-w64-mingw32", "arm64-mingw"));
    }

    private static void assertVerified(Truesize.Run run, int atLeastTypes) {
        run.exits(0);
        assertThat(run.target(0).get("types").getAsInt()).isGreaterThanOrEqualTo(atLeastTypes);
        assertThat(run.target(0).getAsJsonArray("skipped")).isEmpty();
        assertThat(run.evidence(0, "compiled").get("compared").getAsInt()).isGreaterThan(4 * atLeastTypes);
        // A system's inline functions may define types, and only those are measured as copies.
        assertThat(run.evidence(0, "compiled").getAsJsonArray("notes"))
                .allMatch(note -> note.getAsString().contains("types inside functions"));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void randomRecords(Target target) {
        Tools.needBackEnd(target);
        int count = Effort.of(300, 5000);
        String source = new RandomRecords(20_260_101, target, Tools.dialect()).source(count);
        assertVerified(Truesize.pipe(source, "verify", "-", "--target", target, "--format", "json"), count);
    }

    /** Random records leave these out for the sake of clang 18. */
    @Test
    void aBitIntOfTwelveBytesOnI386() {
        String source = """
            struct least { char a; _BitInt(65) b; char c; };
            struct most { unsigned _BitInt(96) a[3]; short b; };
            """;
        assertVerified(Truesize.pipe(source, "verify", "-", "--target", "i386-linux", "--format", "json"), 2);
    }

    @ParameterizedTest
    @MethodSource("targets")
    void casesThatOtherToolsGotWrongAndTheBuiltInRecords(Target target) {
        Tools.needBackEnd(target);
        String source = Tools.cases(".h").stream().map(Tools::read).collect(joining())
                + Toolchain.nativeText("suite/records.h");
        assertVerified(Truesize.pipe(source, "verify", "-", "--target", target, "--format", "json"), 60);
    }

    @ParameterizedTest
    @ValueSource(strings = {"arm64-linux", "x86_64-macos", "x86_64-windows"})
    void everyWayToWriteAnAttributeOrPragma(String target) {
        assertVerified(
                Truesize.run(
                        "verify", Tools.resource("spellings.h"), "--type", "*", "--target", target, "--format", "json"),
                30);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fpack-struct", "-fpack-struct=4", "-mms-bitfields", "-fshort-enums"})
    void flagsThatChangeLayouts(String flag) {
        assertVerified(
                Truesize.run("verify", "--target", "arm64-ios", "--type", "struct *", "--format", "json", "--", flag),
                45);
    }

    @ParameterizedTest
    @MethodSource("linuxTargets")
    void theLinuxKernelsHeadersExecuted(String target) {
        Tools.needExecution(Targets.named(target));
        assertVerified(
                Truesize.run(
                        "verify",
                        "--all",
                        Tools.resource("umbrellas/linux.h"),
                        "-D_GNU_SOURCE",
                        "--target",
                        target,
                        "--require",
                        "executed",
                        "--format",
                        "json"),
                4000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86_64-musl", "arm64-musl", "x86_64-freebsd"})
    void theHeadersOfOtherCLibraries(String target) {
        Tools.needHeaders(Targets.named(target));
        assertVerified(
                Truesize.run(
                        "verify",
                        "--all",
                        Tools.resource("umbrellas/posix.h"),
                        "-D_GNU_SOURCE",
                        "--target",
                        target,
                        "--format",
                        "json"),
                250);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#pragma pack(push, 2)\nS(a)\n#pragma pack(1)\nS(b)\n#pragma pack(pop)\nS(c)",
                "#define P(n) _Pragma(#n)\nP(pack(1)) S(a) P(pack(4)) S(b) P(pack(2))\nS(c)",
                "#pragma pack(1)\nS(a)\n#pragma pack(2)\n#line 1\nS(b)\n#line 90\n#pragma pack(4)\nS(c)",
                "#define N 2\n#pragma pack(1)\nS(a)\n#pragma pack(N)\nS(b)\n#pragma ms_struct on\nS(c)",
                "#ifndef AGAIN\n#define AGAIN a\n#pragma pack(1)\n#include __FILE__\n#undef AGAIN\n#define AGAIN b\n#pragma pack(2)\n#include __FILE__\nS(c)\n#else\nS(AGAIN)\n#endif",
                "#pragma pack(1)\n#if 0\n#pragma pack(2)\n#endif\nS(a)\n#if 0\n#pragma pack(4)\n#else\nS(b)\n#endif\nS(c)",
                "#pragma pack(1)\n#if 1\n#pragma pack(2)\nS(a)\n#else\n#pragma pack(4)\n#endif\nS(b) S(c)",
                "#pragma pack(1)\n/*\n#pragma pack(2)\n*/\nS(a)\n// #pragma pack(4)\nS(b)\n#pragma \\\n pack(2)\nS(c)",
                "#pragma pack(1)\r// one\rS(a)\r#pragma pack(2)\rS(b)\r\n#pragma pack(4)\r\nS(c)",
                "#define P(n) _Pragma(#n)\n#define TWO P(pack (2))\n#pragma pack(1)\nS(a) TWO S(b) S(c)",
                "#pragma pack(push, 2)\n#pragma pack(push, inner, 1)\nS(a)\n#pragma pack(pop)\nS(b) S(c)",
                "#pragma pack(4)\nS(a)\n#pragma options align=packed\nS(b)\n#pragma pack(3)\nS(c)",
                "#pragma ms_struct on\n#pragma pack(2)\nS(a) S(b) struct c { char x : 2; int y : 2; };",
                "#ifndef AGAIN\n#define AGAIN\n#pragma pack(1)\nS(a)\n#include __FILE__\nS(b) S(c)\n#else\n#pragma pack(2)\n#endif",
                "S(a) S(b) struct c { char x __attribute__((aligned)); };",
                "int aligned(int x);\nS(a) S(b) S(c)"
            })
    void pragmasAndAlignmentsAreReadHoweverTheyAreWritten(String source) {
        String each =
                "#define S(name) struct name { char c; long l; short s __attribute__((aligned(sizeof(int)))); };\n";
        assertVerified(
                Truesize.pipe(each + source, "verify", "-", "--all", "--target", "arm64-ios", "--format", "json"), 3);
    }

    @Test
    void windowsHeadersKnowA32BitProcessor() {
        Tools.needHeaders(Targets.I386_WINDOWS);
        Truesize.pipe("#include <windows.h>", "verify", "-", "--type", "CONTEXT", "--target", "i386-windows")
                .exits(0);
    }

    @ParameterizedTest
    @MethodSource("appleTargets")
    void applesHeaders(String target) {
        Tools.needLinux();
        Tools.needAppleHeaders();
        assertVerified(
                Truesize.run(
                        "verify",
                        "--all",
                        Tools.resource("umbrellas/darwin.h"),
                        "--target",
                        target,
                        "--format",
                        "json"),
                1150);
    }

    @ParameterizedTest
    @MethodSource("windowsTargets")
    void theWindowsHeaders(String target) {
        Tools.installed("/usr/share/mingw-w64/include/windows.h", "mingw-w64-common");
        assertVerified(
                Truesize.run(
                        "verify", "--all", Tools.resource("umbrellas/win32.h"), "--target", target, "--format", "json"),
                4000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"i386-linux", "armv7-linux"})
    void thirtyTwoBitLinuxIsExecuted(String target) {
        Tools.needExecution(Targets.named(target));
        assertVerified(
                Truesize.run(
                        "verify",
                        "--type",
                        "struct *",
                        "--target",
                        target,
                        "--require",
                        "executed",
                        "--format",
                        "json"),
                45);
    }
}
