package dev.truesize.toolchain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordDumpTest {
    @ParameterizedTest
    @ValueSource(strings = {"x86_64-linux-gnu", "x86_64-windows-msvc"})
    void theContentsOfBasesAreNotNeeded(String triple, @TempDir Path folder) {
        Path source = Tools.write(folder.resolve("a.cpp"), """
                struct Empty {};
                struct Root { virtual void f(); int in_root; };
                struct Middle : Empty, virtual Root { Middle(); void f(); union { int a; char b : 3; }; };
                struct Leaf : Middle { Middle member; char last; };
                int size = sizeof(Leaf);
                """);
        String whole = Tools.exec(
                        Host.current(),
                        Tools.clang().executable(),
                        "--target=" + triple,
                        "-fsyntax-only",
                        RecordDump.FLAGS,
                        source)
                .output();
        String kept = whole.lines().filter(RecordDump.withoutContentsOfBases()).collect(joining("\n"));

        assertThat(kept.length()).isLessThan(whole.length());
        assertThat(RecordDump.parse(kept, 8)).hasSize(5).isEqualTo(RecordDump.parse(whole, 8));
    }
}
