package dev.truesize.read.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GccBranchesTest {
    @TempDir
    Path folder;

    private Path source(String extension, String text) {
        return Tools.write(folder.resolve("a." + extension), """
                #include <stdio.h>
                %s
                struct holder { struct s one; };
                struct plain { char c; FILE *file; };
                int main(void) { printf("%%d", (int) sizeof(struct s)); }
                """.formatted(text));
    }

    private static Truesize.Run show(Path file) {
        return Truesize.run("show", file, "--compiler", "gcc", "--format", "json")
                .exits(0);
    }

    static List<String> sourcesThatGccSeesOtherwise() {
        return List.of("""
                struct s { int i;
                #if __GNUC__ >= 5
                long more;
                #endif
                };""", """
                #define VERSION (__GNUC__ * 100 + __GNUC_MINOR__)
                struct s { char bytes[VERSION > 500 ? 24 : 8]; };""", """
                #ifndef __clang__
                #pragma pack(1)
                #endif
                struct s { char c; int i; };
                #pragma pack()""", """
                #if __GNUC_PREREQ(7, 0) && __GNUC__ < 40
                typedef long word;
                #else
                typedef short word;
                #endif
                struct s { word w; };""", """
                struct s { __INT_FAST16_TYPE__ fast;
                #if defined __STDC_IEC_559__ && !defined __LITTLE_ENDIAN__ && __FLOAT_WORD_ORDER__
                double more;
                #endif
                };""");
    }

    @ParameterizedTest
    @MethodSource("sourcesThatGccSeesOtherwise")
    void aTypeThatGccSeesOtherwiseIsMarkedWithGccsSize(String text) {
        Tools.needLinux();
        for (String extension : List.of("c", "cpp")) {
            Path file = source(extension, text);
            Tools.succeed(Tools.program("gcc"), file, "-o", folder.resolve("a"));
            Truesize.Run run = show(file);
            assertThat(run.type("struct s").get("inexactBecause").getAsString())
                    .contains("GCC's may give it " + Tools.succeed(folder.resolve("a")) + " bytes");
            assertThat(run.type("struct holder").get("exact").getAsBoolean()).isFalse();
            assertThat(run.type("struct plain").get("exact").getAsBoolean()).isTrue();
        }
    }

    @Test
    void aBranchThatChangesNoLayoutMarksNothing() {
        Tools.needLinux();
        Path file = source("c", """
                #ifdef __clang__
                #define NONNULL _Nonnull
                #else
                #define NONNULL
                #endif
                #if defined(__GNUC__) || defined(__clang__)
                #define PACKED __attribute__((packed))
                #endif
                struct PACKED s { char c; int *NONNULL p; char room[__BIGGEST_ALIGNMENT__]; };
                #if __GNUC__ > 4
                struct only_gcc { int i; };
                #endif""");
        Truesize.Run run = show(file);
        assertThat(run.type("struct s").get("exact").getAsBoolean()).isTrue();
        assertThat(run.target(0).get("skipped").toString()).contains("struct only_gcc", "only in a branch for GCC");
    }
}
