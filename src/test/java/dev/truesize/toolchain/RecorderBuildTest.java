package dev.truesize.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.read.binary.container.Inventory;
import dev.truesize.read.binary.container.Part;
import dev.truesize.target.Os;
import dev.truesize.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The recorder builds without a warning for each system. On macOS this is all that is known of it. */
class RecorderBuildTest {
    @ParameterizedTest
    @ValueSource(strings = {"aarch64-macos", "x86_64-macos"})
    void itLinksAgainstApplesHeadersAndLibraries(String target, @TempDir Path folder) {
        Path library = folder.resolve("recorder.dylib");
        Tools.succeed(
                Tools.program("zig"),
                "cc",
                "-target",
                target,
                "-Wall",
                "-Werror",
                NativeProgram.recorder(true).arguments(Path.of("native"), library));
        assertThat(Inventory.of(library))
                .singleElement()
                .isInstanceOfSatisfying(
                        Part.Opened.class,
                        part -> assertThat(part.target().os()).isEqualTo(Os.MACOS));
    }

    @Test
    void itHasNoWarningsOnLinux(@TempDir Path folder) {
        Tools.needLinux();
        assertThat(Tools.clang(
                        Tools.HOST,
                        "-Wall",
                        "-Werror",
                        NativeProgram.recorder(false).arguments(Path.of("native"), folder.resolve("recorder.so"))))
                .isEmpty();
    }
}
