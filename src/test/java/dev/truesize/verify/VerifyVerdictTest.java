package dev.truesize.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs of {@code verify} that find no mismatch, and yet have not earned a pass. */
class VerifyVerdictTest {
    @TempDir
    Path folder;

    private Path header(String name, String text) {
        return Tools.write(folder.resolve(name), text);
    }

    private Path point() {
        return header("s.h", "struct s { char c; int i; };");
    }

    @Test
    void aPassLeadsWithItsAnswerAndKeepsTheWitnessesForVerbose() {
        List<Object> command = List.of("verify", point(), "--target", "x86_64-windows");

        assertThat(Truesize.run(command).exits(0).out())
                .startsWith("The predictions agree with the compiler on 1 target.\n")
                .contains("executed skipped")
                .doesNotContain("ffm", "compiled:");
        assertThat(Truesize.run(command, "--verbose").out()).contains("ffm: JDK", "compiled: ");
    }

    @Test
    void theJdkAloneIsNoPassButADefaultTargetIsOnlyCounted() {
        Tools.needLinux();
        List<Object> withGcc = List.of("verify", point(), "--cc", Tools.program("gcc"));
        assertThat(Truesize.run(withGcc, "--target", "arm64-macos").exits(3).text())
                .contains("does not compile for arm64-macos", "INCOMPLETE: 0 types compared");
        JsonObject json = Truesize.run(withGcc, "--format", "json").exits(0).json();
        assertThat(List.of(json.get("ok").getAsBoolean(), json.get("complete").getAsBoolean()))
                .containsExactly(true, false);
        assertThat(Truesize.run(withGcc, "--strict", "--format", "junit")
                        .exits(3)
                        .out())
                .contains("<failure message=\"INCOMPLETE");
        Truesize.run(withGcc, header("a.m", "@interface A : NSObject { int _i; } @end"), "--target", Tools.HOST)
                .exits(3);
    }

    @Test
    void requiredEvidenceMustMeasureATypeOfEachFile() {
        Path bits = header("a.m", "@interface A : NSObject { int _bits : 3; } @end");
        assertThat(Truesize.run("verify", bits, "--target", Tools.HOST, "--require", "live")
                        .exits(3)
                        .text())
                .contains("required live evidence", "it measured no type");
        assertThat(Truesize.run("verify", point(), bits, "--target", Tools.HOST, "--require", "live")
                        .exits(3)
                        .text())
                .contains("it measured no type of " + bits);
        Truesize.run("verify", point(), "--target", Tools.HOST, "--require", "live")
                .exits(0);
    }

    @Test
    void aRecordingVouchesOnlyForWhatItHolds() {
        Path recording = folder.resolve("r.txt");
        Truesize.run("verify", point(), "--target", "arm64-ios", "--record", recording)
                .exits(0);
        Path other = header("t.h", "struct t { long l; };");
        assertThat(Truesize.run("verify", point(), other, "--replay", recording)
                        .exits(3)
                        .text())
                .contains("not compared: " + other);
        Truesize.run("verify", other, point(), "--replay", recording, "--require", "recorded")
                .exits(3);
        Truesize.run("verify", point(), "--replay", recording, "--target", "arm64-ios,arm64-macos")
                .exits(3);

        Path empty = header(
                "empty.txt",
                "@truesize recording 1\n@truesize about target arm64-macos\n@truesize block 1 16 16 16 0\n@truesize end 3\n");
        Truesize.run("verify", point(), "--replay", empty, "--require", "recorded")
                .exits(3);
        assertThat(Truesize.run("verify", point(), "--replay", recording, "--replay", empty, "--target", "arm64-ios")
                        .exits(3)
                        .text())
                .contains("holds no recording for these targets");
    }

    @Test
    void whatTheUserNamedMustBeComparedAndTheRestIsCounted() {
        List<String> target = List.of("--target", "arm64-ios");
        Path mixed = header("mixed.c", "struct plain { int a; }; \nstruct { int b; } *unnamed(void);");
        assertThat(Truesize.run("verify", mixed, target).exits(0).out())
                .endsWith("no mismatch; 1 type not compared.\n");
        Truesize.run("verify", mixed, target, "--strict").exits(3);

        Truesize.run("verify", point(), header("empty.h", ""), target).exits(3);
        Truesize.run(
                        "verify",
                        header("apple.h", "#ifdef __APPLE__\nstruct a { int a; };\n#endif"),
                        "--target",
                        "arm64-ios,x86_64-windows")
                .exits(3);

        Tools.write(folder.resolve("project/good.h"), "struct good { int a; };");
        Tools.write(folder.resolve("project/bad.h"), "struct bad { mystery a; };");
        assertThat(Truesize.run("verify", folder.resolve("project"), target)
                        .exits(0)
                        .text())
                .contains("bad.h", "1 file not compared");
    }

    @Test
    void typesAndAllocatorsAreCountedApartAndASharedHeaderOnce() {
        point();
        JsonObject json = Truesize.run(
                        "verify",
                        header("a.h", "#include \"s.h\"\nstruct a { int a; };"),
                        header("b.h", "#include \"s.h\"\nstruct b { int b; };"),
                        "--all",
                        "--target",
                        "arm64-ios",
                        "--format",
                        "json")
                .exits(0)
                .json();
        assertThat(json.getAsJsonObject("account").get("compared").getAsInt()).isEqualTo(3);
        JsonObject compiled =
                Truesize.find(Truesize.objects(json, "targets").getFirst(), "evidence", "kind", "compiled");
        assertThat(Stream.of("compared", "typeFigures", "allocatorFigures")
                        .map(key -> compiled.get(key).getAsInt()))
                .containsExactly(20, 14, 0);
    }

    @Test
    void twoFilesThatTheModelReadsAlikeAreBothCompiled() {
        Path plain = header("a.cpp", "struct P { private: int a; char b; };\nstruct s { P p; char c; };");
        Path tight = header("b.cpp", Tools.read(plain).replace("{ P p", "{ [[no_unique_address]] P p"));
        for (List<Path> files : List.of(List.of(plain, tight), List.of(tight, plain))) {
            assertThat(Truesize.run("verify", files, "--target", "x86_64-macos")
                            .exits(0)
                            .out())
                    .contains("OK: 4 types compared");
        }
    }

    @Test
    void repairsAndRestatementsAreOnRecord() {
        Path source = header(
                "a.m",
                "@interface A : NSObject { Deck *_deck; } @end\n@implementation A\n- (void)f { nothing = 1; }\n@end");
        assertThat(Truesize.run("verify", source, "--target", Tools.HOST, "--verbose")
                        .exits(0)
                        .text())
                .contains(
                        "repaired " + source,
                        "imported Foundation",
                        "declared the class Deck",
                        "emptied bodies",
                        "the harness restates each class's ivars");
    }

    @Test
    void theAllocatorThatRanIsNamedBesideTheFailure() {
        Tools.needLinux();
        Truesize.Run run = Truesize.run("verify", point(), "--target", Tools.HOST, "--allocator", "jemalloc")
                .exits(1);
        assertThat(run.out())
                .doesNotContain("; allocator jemalloc")
                .containsPattern("FAILED: .* the allocator that ran is glibc and not jemalloc");
    }

    @Test
    void aBugIsExitFourWithItsTraceInAFile() {
        InputStream broken = new InputStream() {
            @Override
            public int read() {
                throw new IllegalStateException("nobody expects this");
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return read();
            }
        };
        Truesize.Run run = Truesize.run(Truesize.hostWith("TMPDIR", folder), broken, List.of("verify", "-"))
                .exits(4);
        Path trace = Host.entries(folder, "truesize-bug-").getFirst();
        assertThat(run.err()).hasLineCount(1).contains("a bug in truesize", trace.toString());
        assertThat(Tools.read(trace)).contains("nobody expects this", "\tat ");
    }

    @Test
    void aClassThatTheHarnessRanWithoutIsCounted() {
        Path source = header("big.m", """
                struct s { int i; };
                __attribute__((objc_root_class)) @interface Big { Class isa; char bytes[5 << 20]; } @end
                @implementation Big @end
                """);
        assertThat(Truesize.run("verify", source, "--target", Tools.HOST, "--strict")
                        .exits(3)
                        .text())
                .contains("not compared: the run-time layout of Big");
    }
}
