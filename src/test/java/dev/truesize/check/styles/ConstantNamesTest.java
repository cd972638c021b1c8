package dev.truesize.check.styles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Constants that are no plain numbers, or that C names in another way. */
class ConstantNamesTest {
    @TempDir
    Path folder;

    @Test
    void enumsBoxesAndBooleansAreCompared() {
        Project project = new Project(folder).java("Api.java", """
                class Api {
                    static final Integer LIMIT = 7;
                    static final Long MASK = 1L << 40;
                    static final Double RATIO = 0.5;
                    static final boolean THREADS = true, VERBOSE = false;
                    static final Boolean LOCKS = false;
                    enum Mode {
                        MODE_READ(1), MODE_WRITE(3);
                        final int bits;
                        Mode(int bits) { this.bits = bits; }
                    }
                    enum Unclear {
                        UNCLEAR(1, 2);
                        final int width, height;
                        Unclear(int width, int height) { this.width = width; this.height = height; }
                    }
                    enum Plain { FIRST, SECOND }
                }
                """);
        Path header = project.c("api.h", """
                #define LIMIT 8
                #define MASK (1ull << 40)
                #define RATIO 0.5
                #define THREADS 1
                #define LOCKS 1
                enum { MODE_READ = 1, MODE_WRITE, UNCLEAR };
                """);

        Truesize.Run run = project.check(header, "--target", "arm64-ios").exits(1);

        assertThat(Project.compared(run, "constants")).hasSize(7);
        assertThat(Project.findings(run, "arm64-ios"))
                .containsExactlyInAnyOrder(
                        "Api#LIMIT: error, wrong value",
                        "Api#LOCKS: error, wrong value",
                        "Api$Mode#MODE_WRITE: error, wrong value");
        assertThat(Project.omitted(run))
                .singleElement()
                .asString()
                .startsWith("Api$Unclear#UNCLEAR: its enum keeps several numbers");
    }

    @Test
    void aClassMayChangeThePrefixOrTheCaseOfAllItsNames() {
        Project project = new Project(folder).java("Api.java", """
                class Api {
                    interface Box { int KEY_BYTES = 32, NONCEBYTES = 12; }
                    interface Exchange { int KEYBYTES = 16, SEEDBYTES = 4, SESSIONBYTES = 8; }
                    interface Prefixed { int C_RED = 0, C_GREEN = 1, C_BLUE = 2; }
                    interface Camel { int maxDepth = 9, red = 5, other = 1, another = 2, more = 3; }
                    interface Twins { int MAX_DEPTH = 9, __MAX_DEPTH = 1; }
                    interface Ambiguous { int KEYBYTES = 1, NONCEBYTES = 1; }
                }
                """);
        Path header = project.c("api.h", """
                #define lib_box_KEYBYTES 32
                #define lib_box_NONCEBYTES 24
                #define lib_stream_KEYBYTES 64
                #define lib_stream_NONCEBYTES 12
                #define lib_kx_KEYBYTES 16
                #define lib_kx_SEEDBYTES 4
                #define lib_kx_SESSIONBYTES 8
                enum { RED, GREEN, BLUE, MAX_DEPTH = 9 };
                """);

        Truesize.Run run = project.check(header, "--target", "arm64-ios").exits(1);

        assertThat(Project.compared(run, "constants"))
                .hasSize(10)
                .contains(
                        "Api$Box#KEY_BYTES=lib_box_KEYBYTES",
                        "Api$Exchange#KEYBYTES=lib_kx_KEYBYTES",
                        "Api$Prefixed#C_RED=RED",
                        "Api$Camel#maxDepth=MAX_DEPTH")
                .noneMatch(pair -> pair.contains("Ambiguous") || pair.contains("#red"));
        assertThat(Project.findings(run, "arm64-ios")).containsExactly("Api$Box#NONCEBYTES: error, wrong value");
    }
}
