package dev.truesize.read.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every file in a bundle that can hold types is read or counted, and none ends the run. */
class BundleTest {
    @TempDir
    Path folder;

    private void compile(String name, Target target, String debugFlag) {
        Path source = Tools.write(folder.resolve("a.c"), "struct s { char c; long l; } s;\n");
        Path object = Tools.write(folder.resolve("App.app/" + name), "");
        Tools.succeed(Tools.clang().executable(), "--target=" + target.triple(), debugFlag, "-c", source, "-o", object);
    }

    @Test
    void theOtherFilesOfAnAppAreCounted() {
        compile("App", Targets.ARM64_IOS, "-g");
        compile("Watch/Face.app/Face", Targets.ARM64_32_WATCHOS, "-g0");
        compile("linux-helper", Targets.X86_64_LINUX, "-g0");
        compile("windows-helper", Targets.X86_64_WINDOWS, "-g0");
        Path damaged = Tools.write(folder.resolve("App.app/damaged"), "\177ELF");
        Tools.write(folder.resolve("App.app/Frameworks/Kit.framework/Headers/Kit.h"), "struct kit { int i; };\n");

        Truesize.Run run = Truesize.run("show", folder.resolve("App.app"), "--format", "json")
                .exits(0);

        assertThat(run.type("struct s").get("size").getAsInt()).isEqualTo(16);
        assertThat(run.target(0).get("skipped").toString())
                .contains("Face", "linux-helper", "windows-helper", "damaged", "1 source file");
        assertThat(Truesize.run("show", folder.resolve("App.app"), damaged).refusal())
                .contains("damaged");
    }
}
