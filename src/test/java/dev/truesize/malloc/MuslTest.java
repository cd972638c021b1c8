package dev.truesize.malloc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** musl does not report the size of a slot, so it is measured as the usual distance between neighbours. */
class MuslTest {
    private static final String PROGRAM = """
            #include <stdio.h>
            #include <stdlib.h>
            static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
            int main(int argc, char **argv) {
                for (int next = 1; next < argc; next++) {
                    char *last = malloc(atol(argv[next]));
                    int distances[800];
                    for (int i = 0; i < 800; i++) {
                        char *block = malloc(atol(argv[next]));
                        distances[i] = labs(block - last) % (1 << 30);
                        last = block;
                    }
                    free(last); /* without it, a static program gets a simpler malloc */
                    qsort(distances, 800, sizeof(int), compare);
                    printf("%d\\n", distances[400] - 4);
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void eachClassHasTheMeasuredSlot() {
        Tools.needLinux();
        Allocator musl = Allocators.named("musl", Targets.X86_64_MUSL);
        List<Long> requests = SizeClassRun.of(musl, 131_000).stream()
                .flatMapToLong(SizeClassRun::classes)
                .flatMap(top -> LongStream.of(top, top + 1))
                .filter(request -> request < 131_000)
                .boxed()
                .toList();
        Path program = folder.resolve("slots");

        Tools.succeed(
                Tools.program("musl-gcc"), "-static", Tools.write(folder.resolve("slots.c"), PROGRAM), "-o", program);
        assertThat(Tools.succeed(program, requests).lines().map(Long::valueOf))
                .containsExactlyElementsOf(
                        requests.stream().map(musl::blockSize).toList());
    }

    /** This zig is slow once, as the real one is with an empty cache. */
    @Test
    void buildingTheLibraryHasItsOwnLimitAndAProgressLine() {
        Tools.needLinux();
        Path zig = Tools.script(folder.resolve("bin/zig"), "[ -e \"$0.built\" ] || { sleep 3; : >\"$0.built\"; }");
        List<String> progress = new ArrayList<>();
        Host host = Truesize.hostWith("PATH", zig.getParent() + ":" + System.getenv("PATH"));
        try (Workspace workspace = new Workspace(host, Duration.ofSeconds(2), progress::add)) {
            List<String> link = Tools.with(WitnessCompiler::standard)
                    .linkCommand(
                            Targets.ARM64_MUSL,
                            new Toolchain(workspace, Map.of()),
                            List.of(),
                            folder.resolve("program"));
            assertThat(workspace.run(link).succeeded()).isTrue();
        }
        assertThat(progress).contains("arm64-musl: zig is building musl, which takes minutes the first time");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86_64-musl", "arm64-musl"})
    void theHarnessRunsOnIt(String target) {
        Tools.needLinux();
        Tools.program("zig");
        assertThat(Truesize.pipe(
                                "#include <pthread.h>\nstruct s { char c; pthread_mutex_t lock; };",
                                "verify",
                                "-",
                                "--target",
                                target,
                                "--require",
                                "executed",
                                "--verbose")
                        .exits(0)
                        .text())
                .contains("allocator musl");
    }
}
