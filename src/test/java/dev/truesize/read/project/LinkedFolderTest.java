package dev.truesize.read.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A project is the same by whichever path it is reached. On a Mac {@code /tmp} is a link, as {@code link} is here. */
class LinkedFolderTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeProject() throws IOException {
        Tools.write(folder.resolve("real/a/util.c"), "struct a { char c[SIZE]; };\n");
        Tools.write(folder.resolve("real/b/util.c"), "#include \"lib.h\"\nstruct b { char c[SIZE]; };\n");
        Tools.write(folder.resolve("real/vendor/lib.h"), "struct lib { int i; };\n");
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real"));
    }

    private Path database(String directory) {
        return Tools.write(folder.resolve("compile_commands.json"), """
                [{"directory": "%1$s", "file": "a/util.c", "command": "cc -DSIZE=1 -c a/util.c"},
                 {"directory": "%1$s", "file": "b/util.c", "command": "cc -DSIZE=2 -Ivendor -c b/util.c"}]
                """.formatted(directory));
    }

    private static List<String> sizes(Object... arguments) {
        Truesize.Run run =
                Truesize.run("show", "--format", "json", List.of(arguments)).exits(0);
        return Truesize.objects(run.target(0), "types").stream()
                .map(type -> type.get("name").getAsString() + " " + type.get("size"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"link, real", "real, link"})
    void aFileGetsItsOwnFlagsAndNotItsNamesakes(String listed, String named) {
        assertThat(sizes(folder.resolve(named + "/b/util.c"), "--compile-commands", database(listed)))
                .containsExactly("struct b 2");
        assertThat(sizes(folder.resolve(named), "--compile-commands", database(listed)))
                .containsExactlyInAnyOrder("struct a 1", "struct b 2", "struct lib 4");
    }

    @ParameterizedTest
    @CsvSource({"link, real", "real, link"})
    void excludeTakesEitherPath(String read, String excluded) {
        List<Object> exclusions = List.of(
                "--exclude", folder.resolve(excluded + "/a"), "--exclude", folder.resolve(excluded + "/vendor"));

        assertThat(sizes(database(read), exclusions)).containsExactly("struct b 2");
        assertThat(sizes(folder.resolve(read), "-DSIZE=2", exclusions)).containsExactly("struct b 2");
    }

    @Test
    void dotsAfterALinkLeadWhereTheSystemTakesThem() throws IOException {
        Files.createSymbolicLink(folder.resolve("build"), folder.resolve("real/vendor"));

        assertThat(sizes(database("build/.."))).containsExactlyInAnyOrder("struct a 1", "struct b 2", "struct lib 4");
        assertThat(sizes(folder.resolve("build/../a"), "-DSIZE=1")).containsExactly("struct a 1");
    }
}
