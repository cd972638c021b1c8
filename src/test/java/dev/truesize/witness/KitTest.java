package dev.truesize.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.AppleLibraries;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KitTest {
    @TempDir
    static Path folder;

    private static Path kit;

    @BeforeAll
    static void writeTheKit() {
        kit = folder.resolve("my kit");
        Truesize.run("verify", "--kit", kit).exits(0);
    }

    private static Truesize.Run buildRunAndReplay(String... variables) {
        String printed = Tools.succeed(Tools.program("make"), "-C", kit, "run", List.of(variables));
        return Truesize.pipe(
                        printed.replaceAll("(?m)^", "[ 12.5] board: "), "verify", "--replay", "-", "--format", "json")
                .exits(0);
    }

    @ParameterizedTest
    @CsvSource({"arm64-linux, qemu-aarch64", "armv7-linux, qemu-arm"})
    void theWholeTripWorksUnderQemu(String name, String emulator) {
        Target target = Targets.named(name);
        Tools.needExecution(target);
        List<String> headers = Tools.with(toolchain -> toolchain.headers(target).flags());
        Truesize.Run run = buildRunAndReplay(
                "CC=" + Tools.clang().executable(),
                "CFLAGS=--target=" + target.triple() + " " + String.join(" ", headers),
                "LDFLAGS=-static -fuse-ld=lld",
                "RUNNER=" + Tools.program(emulator));
        assertThat(run.target(0).get("target").getAsString()).isEqualTo(name);
        assertThat(run.evidence(0, "recorded").get("allocator").getAsString()).isEqualTo("glibc");
        assertThat(run.evidence(0, "recorded").get("compared").getAsInt()).isGreaterThan(10_000);
    }

    @Test
    void theSystemsOwnCompilerIsEnough() {
        assertThat(buildRunAndReplay().target(0).get("target").getAsString()).isEqualTo(Tools.HOST.name());
    }

    @Test
    void aRecordingOfNoTypeVouchesForNone(@TempDir Path here) {
        Tools.needLinux();
        Path classes = Tools.write(here.resolve("a.m"), "@interface A : NSObject\n@property int x;\n@end");
        Truesize.run("verify", classes, "--kit", here.resolve("kit")).exits(0);
        Path recording = Tools.write(
                here.resolve("r.txt"), Tools.succeed(Tools.program("make"), "-C", here.resolve("kit"), "run"));
        assertThat(Truesize.run("verify", classes, "--replay", recording)
                        .exits(3)
                        .out())
                .contains("nothing was recorded of the classes", "a kit restates the declarations");
        assertThat(Truesize.pipe("struct s { int a; };", "verify", "-", "--replay", recording)
                        .refusal())
                .contains("of other declarations");
        assertThat(Truesize.run("verify", classes, "--replay", recording, "--target", "arm64-ios")
                        .refusal())
                .contains("nothing to compare");
    }

    @Test
    void classesAreMeasuredOnRequest() {
        Tools.gnuObjCHeaders();
        assertThat(buildRunAndReplay("CC=" + Tools.clang().executable(), "CLASSES=1")
                        .evidence(0, "recorded")
                        .get("notes")
                        .toString())
                .doesNotContain("nothing was recorded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"arm64-macos", "x86_64-macos"})
    void itLinksAgainstApplesHeaders(String name) {
        Tools.needAppleHeaders();
        List<Path> sources = Host.entries(kit, "").stream()
                .filter(file -> file.toString().matches(".*\\.[cm]"))
                .toList();
        Path program = folder.resolve(name);
        Tools.clang(
                Targets.named(name),
                "-w",
                Host.current().isMac() ? List.of() : "-fuse-ld=lld",
                AppleLibraries.flags(folder),
                sources,
                "-lobjc",
                "-o",
                program);
        assertThat(new String(UserFiles.bytes(program), UTF_8))
                .contains("about target " + name, "_malloc_size", "_class_getInstanceSize");
    }
}
