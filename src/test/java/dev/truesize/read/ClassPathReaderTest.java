package dev.truesize.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.truesize.binding.LoadedBindings;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The JVM that loads a user's classes outlives a class that never finishes loading. */
class ClassPathReaderTest {
    @TempDir
    Path folder;

    /** The class file has the value of {@code MODE}, so a busy machine that also stops its class changes nothing. */
    @Test
    void aClassThatHangsIsStoppedAndTheRestAreRead() {
        Tools.write(folder.resolve("src/Hangs.java"), """
                class Hangs {
                    static final int LIMIT = spin();
                    static int spin() { while (true) { Thread.onSpinWait(); } }
                }
                class Later { static final int MODE = 3; }
                """);
        Tools.javac(folder.resolve("src"));
        List<Path> classPath = List.of(folder.resolve("src-classes"));

        try (Workspace workspace = new Workspace(Host.current(), Duration.ofMinutes(2))) {
            LoadedBindings loaded = ClassPathReader.load(
                    classPath, ClassPathReader.scan(classPath), Targets.named("arm64-ios"), workspace, 1000);

            assertThat(loaded.hung()).isTrue();
            assertThat(loaded.constants())
                    .extracting(
                            LoadedBindings.Constant::source,
                            LoadedBindings.Constant::value,
                            LoadedBindings.Constant::obstacle)
                    .containsExactly(
                            tuple("Hangs#LIMIT", null, "loading it did not finish in 1.0 s"),
                            tuple("Later#MODE", "3", null));
        }
    }
}
