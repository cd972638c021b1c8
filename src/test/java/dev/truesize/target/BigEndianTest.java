package dev.truesize.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** s390x counts bytes from the top of a number, and bits from the top of a byte. */
class BigEndianTest {
    private static final String SOURCE =
            "struct s { unsigned a : 3; int b : 11; unsigned long long c : 40; short n; double d; };\n";
    private static final String VALUES = "{5, -300, 0x123456789a, 258, 1.5}";

    @TempDir
    Path folder;

    /** The bytes that clang gives these values there. */
    private byte[] image() throws IOException {
        Tools.needBackEnd(Targets.named("s390x-linux"));
        Path object = folder.resolve("t.o");
        Path source = Tools.write(
                folder.resolve("t.c"),
                SOURCE + "struct { char mark[8]; struct s s; } v = {\"<here>..\", " + VALUES + "};");
        Tools.succeed(Tools.clang().executable(), "--target=s390x-linux-gnu", "-w", "-c", source, "-o", object);
        byte[] bytes = Files.readAllBytes(object);
        int start = new String(bytes, ISO_8859_1).indexOf("<here>..") + 8;
        return Arrays.copyOfRange(bytes, start, start + 24);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void aDumpIsDecoded(int wordSize) throws IOException {
        String words = HexFormat.of().formatHex(image()).replaceAll(".{" + 2 * wordSize + "}", " 0x$0");
        assertThat(Truesize.pipe(
                                "0x1000:" + words,
                                "decode",
                                Tools.write(folder.resolve("s.h"), SOURCE),
                                "--target",
                                "s390x-linux",
                                "--dump",
                                "-")
                        .exits(0)
                        .text())
                .contains("a 5 ", "b -300 ", "c 78187493530 ", "n 258 ", "d 1.5");
    }

    /** No JVM for s390x runs here, so the generated code is told that its byte order is the machine's. */
    @Test
    void generatedAccessorsReadAndWriteTheSameBytes() throws Exception {
        Path java = folder.resolve("java");
        Truesize.pipe(SOURCE, "generate", "-", "--target", "s390x-linux", "--output", java)
                .exits(0);
        Path support = java.resolve("NativeMember.java");
        Tools.write(
                support,
                Tools.read(support)
                        .replace("ByteOrder.nativeOrder()", "ByteOrder.BIG_ENDIAN")
                        .replace("_UNALIGNED", "_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN)"));
        Tools.write(java.resolve("Use.java"), """
public final class Use {
private Use() {}
public static void main(String[] args) {
var s = S.allocate(java.lang.foreign.Arena.global());
S.a(s, 5); S.b(s, -300); S.c(s, 0x123456789aL); S.n(s, (short) 258); S.d(s, 1.5);
System.out.print(java.util.HexFormat.of().formatHex(s.toArray(java.lang.foreign.ValueLayout.JAVA_BYTE)) + " " + S.b(s) + " " + S.c(s));
}
}
""");
        assertThat(Tools.succeed(Tools.java(), "-Dos.name=Linux", "-Dos.arch=s390x", "-cp", Tools.javac(java), "Use"))
                .isEqualTo(HexFormat.of().formatHex(image()) + " -300 78187493530");
    }

    @ParameterizedTest
    @CsvSource({"'', 0, 0", ".withOrder(ByteOrder.BIG_ENDIAN), 0, 1", ".withOrder(ByteOrder.LITTLE_ENDIAN), 1, 0"})
    void checkKnowsTheByteOrder(String order, int onS390x, int onArm64) {
        Path java = Tools.write(
                folder.resolve("java/Word.java"),
                "import java.lang.foreign.*; import java.nio.*; class Word { static final MemoryLayout LAYOUT = MemoryLayout.structLayout(ValueLayout.JAVA_INT"
                        + order + ".withName(\"w\")); }");
        Path classes = Tools.javac(java.getParent());
        Truesize.pipe("struct word { int w; };", "check", "-", "-cp", classes, "--target", "s390x-linux")
                .exits(onS390x);
        Truesize.pipe("struct word { int w; };", "check", "-", "-cp", classes, "--target", "arm64-linux")
                .exits(onArm64);
    }

    @Test
    void theHarnessFindsTheBitFields() {
        Tools.needExecution(Targets.S390X_LINUX);
        Truesize.pipe(SOURCE, "verify", "-", "--target", "s390x-linux", "--require", "executed")
                .exits(0);
    }

    @Test
    @Tag("thorough")
    void randomArraysOfLargeAtomicsCompile() {
        Tools.needBackEnd(Targets.named("s390x-linux"));
        Truesize.run("verify", "--random", 10_000, "--seed", 2026, "--target", "s390x-linux")
                .exits(0);
    }
}
