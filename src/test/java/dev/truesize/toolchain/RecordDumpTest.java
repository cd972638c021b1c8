package dev.truesize.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Host;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordDumpTest {
    @ParameterizedTest
    @ValueSource(strings = {"x86_64-linux-gnu", "x86_64-windows-msvc"})
    void theContentsOfBasesAreNotNeeded(String triple, @TempDir Path folder) throws IOException {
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
        String kept = DumpFilter.read(new ByteArrayInputStream(whole.getBytes(UTF_8)), whole.length());

        assertThat(kept.length()).isLessThan(whole.length());
        assertThat(RecordDump.parse(kept, 8)).hasSize(5).isEqualTo(RecordDump.parse(whole, 8));
        assertThat(DumpFilter.read(inPiecesOf(7, whole), whole.length())).isEqualTo(kept);
        assertThat(DumpFilter.read(inPiecesOf(7, whole), 100)).hasSizeBetween(100, 200);
    }

    /** A pipe can end a read in the middle of a line. */
    private static InputStream inPiecesOf(int size, String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int start, int length) {
                return super.read(into, start, Math.min(size, length));
            }
        };
    }
}
