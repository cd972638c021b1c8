package dev.truesize.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.testing.Effort;
import dev.truesize.testing.Processes;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tool's descendants end with it. */
class ProcessGroupTest {
    @TempDir
    Path folder;

    /** With an empty root the host has no Perl, as Alpine has none. */
    private Host host(boolean hasPerl) {
        Host real = Host.current();
        if (hasPerl) {
            return real;
        }
        Tools.needLinux();
        Tools.program("kill");
        return new Host(real.osName(), real.osArch(), real.environment(), folder);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aToolThatIsStillForkingLeavesNothing(boolean hasPerl) throws InterruptedException {
        Path tool = Tools.script(folder.resolve("tool"), """
                for child in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16; do
                    sh -c 'echo $$ >>"$0"; exec sleep 60' "$1" &
                done
                wait
                """);
        for (int round = 0; round < Effort.of(20, 300); round++) {
            Path ids = folder.resolve("ids" + round);
            try (Workspace workspace = new Workspace(host(hasPerl), Duration.ofMinutes(1))) {
                workspace.start(List.of(tool.toString(), ids.toString()), Map.of());
                while (!Files.exists(ids)) {
                    Thread.sleep(1);
                }
            }
            Processes.assertEnded(ids);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theTimeLimitEndsADescendantThatLostItsParent(boolean hasPerl) {
        Path ids = folder.resolve("ids");
        Path tool = Tools.script(folder.resolve("tool"), "(sleep 60 & echo $! >\"$1\"); sleep 60");
        try (Workspace workspace = new Workspace(host(hasPerl), Duration.ofSeconds(1))) {
            assertThatThrownBy(() -> workspace.run(List.of(tool.toString(), ids.toString())))
                    .isInstanceOf(ToolException.OverLimit.class);
            Processes.assertEnded(ids);
        }
    }

    @Test
    void argumentsArriveAsTheyAreAndNothingElseIsPrinted() {
        Path tool = Tools.script(folder.resolve("a $tool; 点"), "printf '[%s]' \"$@\"; exit 7");
        Host host = Truesize.hostWith("LC_TIME", "xx_XX.UTF-8");
        assertThat(Tools.exec(host, tool, "-e", "", "$HOME *", "--"))
                .isEqualTo(new Child.Result(7, "[-e][][$HOME *][--]", ""));
        assertThat(Tools.exec(host, tool)).isEqualTo(new Child.Result(7, "[]", ""));
    }

    @Test
    void aMissingProgramIsNamed() {
        assertThatThrownBy(() -> Tools.exec(Host.current(), folder.resolve("absent")))
                .isInstanceOf(ToolException.class)
                .hasMessageContaining("cannot start " + folder.resolve("absent"));
    }
}
