package dev.truesize.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that use only generated code, against the real libraries. */
class GeneratedCallsTest {
    @TempDir
    Path folder;

    private String run(Path header, String library, int leastCalls, String body) {
        Workbench bench = new Workbench(folder);
        // The header is copied, so that other targets find it without the host's C library beside it.
        Path own = bench.write(header.getFileName().toString(), Tools.read(header));
        bench.generate(own, "--target", Workbench.TARGETS, "-l", library);
        Path classes = bench.compileWith(body);
        assertThat(Workbench.check(own, classes, Workbench.TARGETS)
                        .getAsJsonArray("functions")
                        .size())
                .isGreaterThanOrEqualTo(leastCalls);
        return Workbench.run(classes);
    }

    @Test
    void zlibCompressesAndRestores() {
        Tools.write(folder.resolve("zconf.h"), Tools.read(Tools.installed("/usr/include/zconf.h", "zlib1g-dev")));

        assertThat(run(Path.of("/usr/include/zlib.h"), "z", 300, """
                MemorySegment text = arena.allocateFrom("123456789"), packed = arena.allocate(64), back = arena.allocate(64);
                MemorySegment stream = ZStream.allocate(arena);
                Zlib.deflateInit_(stream, Zlib.Z_BEST_COMPRESSION, arena.allocateFrom(Zlib.ZLIB_VERSION), (int) ZStream.LAYOUT.byteSize());
                ZStream.next_in(stream, text);
                ZStream.avail_in(stream, 10);
                ZStreamS.next_out(stream, packed);
                ZStream.avail_out(stream, 64);
                System.out.println(Zlib.deflate(stream, Zlib.Z_FINISH) == Zlib.Z_STREAM_END);
                Zlib.uncompress(back, arena.allocateFrom(ValueLayout.JAVA_LONG, 64), packed, ZStream.total_out(stream));
                System.out.println(back.getString(0) + " " + Long.toHexString(Zlib.crc32(0, text, 9)));
                try { ZStream.next_in(stream, MemorySegment.ofArray(new byte[1])); } catch (IllegalArgumentException e) { System.out.println("refused"); }
                """)).isEqualTo("true\n123456789 cbf43926\nrefused\n");
    }

    @Test
    @Tag("thorough")
    void sqliteCallsBackAndFormats() {
        assertThat(run(Tools.installed("/usr/include/sqlite3.h", "libsqlite3-dev"), "sqlite3", 300, """
                MemorySegment handle = arena.allocate(ValueLayout.ADDRESS);
                Sqlite3.sqlite3_open(arena.allocateFrom(":memory:"), handle);
                MemorySegment query = Sqlite3.sqlite3_mprintf(arena.allocateFrom("select %d * %.1f"), 7, 6.0);
                Sqlite3.sqlite3_exec(handle.get(ValueLayout.ADDRESS, 0), query, Sqlite3ExecCallback.allocate((_, _, values, _) -> {
                    System.out.println(values.reinterpret(8).get(ValueLayout.ADDRESS, 0).reinterpret(16).getString(0));
                    return Sqlite3.SQLITE_OK;
                }, arena), MemorySegment.NULL, MemorySegment.NULL);
                """))
                .isEqualTo("42.0\n");
    }

    @Test
    void narrowUnsignedValuesReachClangsCodeWhole() {
        Tools.needLinux();
        Path header = Tools.write(folder.resolve("narrow.h"), """
                typedef unsigned char (*source)(void);
                struct pair { long a, b; };
                unsigned sum(unsigned char a, unsigned short b, source more);
                struct pair twice(unsigned char a);
                """);
        Path library = folder.resolve("libnarrow.so");
        Tools.succeed(
                Tools.clang().executable(),
                "-O2",
                "-shared",
                "-fPIC",
                "-o",
                library,
                Tools.write(folder.resolve("narrow.c"), """
                #include "narrow.h"
                unsigned sum(unsigned char a, unsigned short b, source more) { return a + b + more(); }
                struct pair twice(unsigned char a) { return (struct pair){a, a}; }
                """));

        assertThat(run(header, library.toString(), 10, """
                System.out.println(Narrow.sum((byte) 200, (short) 50000, Source.allocate(() -> (byte) 255, arena)));
                System.out.println(Pair.b(Narrow.twice(arena, (byte) 200)));
                """)).isEqualTo("50455\n200\n");
    }

    @Test
    void valuesAreExtendedExactlyWhereClangSaysThatTheyAre() {
        Path source = Tools.write(folder.resolve("f.c"), "void f(unsigned char a, unsigned b) {}\n");
        for (Target target : Targets.ALL) {
            String definition = Tools.succeed(
                    Tools.clang().executable(), "--target=" + target.triple(), "-S", "-emit-llvm", "-o", "-", source);
            String java = Truesize.run("generate", source, "--target", target.name())
                    .exits(0)
                    .out()
                    .replaceAll("\\s+", " ");

            assertThat(java.matches(".*unsigned\\(ValueLayout.JAVA_\\w+, 8\\).*"))
                    .as(target.name())
                    .isEqualTo(definition.contains("i8 noundef zeroext"));
            assertThat(java.contains("JAVA_LONG, 32)"))
                    .as(target.name())
                    .isEqualTo(definition.contains("i32 noundef zeroext"));
        }
    }

    @Test
    void onApplesArm64AByteOnTheStackKeepsItsSize() {
        assertThat(Truesize.pipe(
                                "struct two { long a, b; }; void f(struct two a, struct two b, struct two c, double d, int e, unsigned char last, unsigned char stacked);",
                                "generate",
                                "-",
                                "--target",
                                "arm64-ios")
                        .exits(0)
                        .text())
                .contains("NativeCalls.unsigned(ValueLayout.JAVA_INT, 8), ValueLayout.JAVA_BYTE)");
    }

    @Test
    void threadLocalVariablesAndStringsThatJavaCannotHoldAreNamed() {
        Truesize.Run run = Truesize.pipe(
                        "extern _Thread_local int counter;\n#define EIGHT \"abc\\0efg\"\n#define CUT \"a\\0b\"\n#define RAW \"\\xff\"\n#define FINE \"é\"\n",
                        "generate",
                        "-")
                .exits(0);

        assertThat(run.err())
                .contains("left out counter: it is thread-local", "left out CUT", "left out EIGHT", "left out RAW");
        assertThat(run.out()).contains("FINE = \"é\"");
    }

    @Test
    void symbolsAreChosenByNameAndWhatJavaCannotCallIsNamed() {
        Truesize.Run run = Truesize.pipe(
                        "typedef struct { int q, r; } pair; pair split(int n); long double wide(void); int other(void); enum e { ONE = 1 };",
                        "generate",
                        "-",
                        "--target",
                        "x86_64-linux",
                        "--symbol",
                        "split",
                        "--symbol",
                        "wide",
                        "--symbol",
                        "O*")
                .exits(0);

        assertThat(run.out())
                .contains("MemorySegment split(SegmentAllocator allocator, int n)", "int ONE = 1")
                .doesNotContain("other(");
        assertThat(run.err()).contains("left out wide: Java cannot pass long double");
    }
}
