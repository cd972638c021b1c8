package dev.truesize.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherAllocatorsTest {
    @TempDir
    Path folder;

    private static Path debians(String library, String debianPackage) {
        return Tools.installed("/usr/lib/" + Tools.HOST.triple() + "/" + library, debianPackage);
    }

    private static Truesize.Run measure(Path library, Object... more) {
        return Truesize.pipe(
                "struct s { char bytes[130]; };",
                "verify",
                "-",
                "--malloc-library",
                library,
                "--format",
                "json",
                List.of(more));
    }

    @ParameterizedTest
    @CsvSource({"jemalloc, libjemalloc.so.2, libjemalloc2", "mimalloc, libmimalloc.so.2, libmimalloc2.0"})
    void theProfileMatchesTheRealLibrary(String profile, String library, String debianPackage) {
        JsonObject executed = measure(debians(library, debianPackage)).exits(0).evidence(0, "executed");
        assertThat(executed.get("allocator").getAsString()).isEqualTo(profile);
        assertThat(executed.get("compared").getAsInt()).isGreaterThan(300);
    }

    @Test
    void oneLibraryIsNotTakenForAnother() {
        assertThat(measure(debians("libjemalloc.so.2", "libjemalloc2"), "--allocator", "mimalloc")
                        .exits(1)
                        .out())
                .contains("the allocator detected is jemalloc");
    }

    private Path compile(String source) {
        Path library = folder.resolve("my allocator.so");
        Tools.clang(
                Tools.HOST,
                "-shared",
                "-fPIC",
                "-fno-builtin",
                Tools.write(folder.resolve("a.c"), source),
                "-o",
                library);
        return library;
    }

    @Test
    void theClassesOfAnUnknownAllocatorArePrinted() {
        Path library = compile(Tools.read(Tools.resource("quarters-allocator.c"))
                .replace("step = 16;", "step = 64;")
                .replace(": 16;", ": 64;"));
        assertThat(measure(library)
                        .exits(0)
                        .evidence(0, "executed")
                        .get("notes")
                        .toString())
                .contains("unknown", "Its classes: 64 128 192 256");
    }

    @Test
    void aLibraryThatOnlyLinksToAnAllocatorIsRefused() {
        assertThat(measure(compile("#include <stdlib.h>\nvoid *f(void) { return calloc(1, 1); }"))
                        .refusal())
                .contains("exports no calloc");
    }

    @Test
    void mallocWithNoSizeListsThePublishedClasses() {
        // From the table of size classes in jemalloc(3).
        assertThat(Truesize.objects(
                        Truesize.run("malloc", "--allocator", "jemalloc", "--format", "json")
                                .exits(0)
                                .json(),
                        "classes"))
                .extracting(one -> one.get("mallocSize").getAsInt())
                .startsWith(8, 16, 32, 48, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320);
        assertThat(Truesize.run("malloc", "--allocator", "jemalloc").out()).containsPattern("129 to 256 +32 +31");
    }
}
