package dev.truesize.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludedFunctionsTest {
    @TempDir
    Path folder;

    private Path header() {
        Tools.write(
                folder.resolve("my lib/easy.h"),
                "struct handle { size_t size; };\nint lib_easy_init(void);\nstatic inline void helper(void) {}\n");
        Tools.write(folder.resolve("my lib/multi.h"), "int lib_multi_init(void);\nint lib_version(void);\n");
        return Tools.write(
                folder.resolve("my lib/lib.h"),
                "#include <stdio.h>\n#include \"easy.h\"\n#include \"multi.h\"\nint lib_version(void);\n");
    }

    @Test
    void theLibrarysOwnAreNamedWithTheWayToGetThem() {
        Path header = header();

        assertThat(Truesize.run("generate", header).exits(0).err())
                .contains(
                        "not generated: 2 functions",
                        "easy.h: lib_easy_init\n",
                        "multi.h: lib_multi_init\n",
                        "--also " + header.getParent())
                .doesNotContain("stdio.h", "helper", "lib_version");
    }

    @Test
    void alsoTakesAHeaderOrAFolder() {
        Path header = header();
        Truesize.Run one = Truesize.run("generate", header, "--also", header.resolveSibling("easy.h"))
                .exits(0);
        Truesize.Run all =
                Truesize.run("generate", header, "--also", header.getParent()).exits(0);

        assertThat(one.out()).contains("int lib_easy_init()", "class Handle").doesNotContain("lib_multi_init");
        assertThat(one.err()).contains("not generated: 1 function ", "--also " + header.resolveSibling("multi.h"));
        assertThat(all.out())
                .contains("int lib_easy_init()", "int lib_multi_init()")
                .doesNotContain("printf");
        assertThat(all.err()).doesNotContain("not generated");
        assertThat(Truesize.run("generate", header, "--also", folder.resolve("gone.h"))
                        .refusal())
                .contains("gone.h: no such file");
    }

    @Test
    void aHeaderThatOnlyIncludesIsToldWhereTheFunctionsAre() {
        assertThat(Truesize.pipe("#include <stdio.h>\n", "generate", "-").refusal())
                .contains("nothing to generate", "stdio.h: ", "--also ");
    }
}
