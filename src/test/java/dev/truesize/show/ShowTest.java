package dev.truesize.show;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShowTest {
    private static final String POINT = "struct point { char tag; double x; short y; };";

    @TempDir
    Path folder;

    private static String show(String source, Object... options) {
        return Truesize.pipe(source, "show", "-", List.of(options)).exits(0).out();
    }

    /** Published in tutorials on object size, for 64-bit Apple systems. */
    @ParameterizedTest
    @CsvSource({
        "double_first, 0 8 12 16, 24",
        "char_first, 0 8 16 20, 24",
        "well_ordered, 0 8 10 12, 16",
        "holds_struct, 0 4, 16",
        "int_first, 0 4 8 16, 24",
        "descending, 0 8 12 14, 16",
        "holds_descending, 0 4 8 16 24, 40"
    })
    void theWorkedExamples(String name, String offsets, int size) {
        JsonObject type = Truesize.run(
                        "show", "native/suite/records.h", "--target", "arm64-macos", "--type", name, "--format", "json")
                .type("struct " + name);
        assertThat(Truesize.offsets(type).stream().map(String::valueOf).collect(joining(" ")))
                .isEqualTo(offsets);
        assertThat(type.get("size").getAsInt()).isEqualTo(size);
    }

    @Test
    void theTableHasHolesAMapAndBothLosses() {
        assertThat(show(POINT, "--target", "arm64-macos")).isEqualTo("""
                struct point  <stdin>:1
                  on arm64-macos
                     offset  size  type    member
                  a       0     1  char    tag
                          1     7          (hole)
                  b       8     8  double  x
                  c      16     2  short   y
                         18     6          (tail padding)
                  |a.......|bbbbbbbb|cc......|~~~~~~~~|
                  sizeof 24 (13 lost to padding), align 8, xzone block 32 (8 lost to rounding)
                """);
    }

    @Test
    void identicalLayoutsPrintOnceAndDifferencesAreMarked() {
        String out = Truesize.run(
                        "show",
                        Tools.resource("cases/04-packed-on-one-arch.h"),
                        "--target",
                        "arm64-macos",
                        "--target",
                        "x86_64-linux")
                .out();
        assertThat(out)
                .containsOnlyOnce("on arm64-macos, x86_64-linux")
                .containsOnlyOnce("2 layouts")
                .containsPattern("\\* +b +4 +8 +union cookie")
                .containsPattern("\n +a +0 +4 +unsigned int");
    }

    @Test
    void cacheLinesAreEachTargetsOwn() {
        String source = "struct s { char a[64]; char b[70]; int c; };";
        assertThat(show(source, "--target", "arm64-macos"))
                .doesNotContain("line at 64")
                .contains("cache line at 128, inside the row above");
        assertThat(show(source, "--target", "x86_64-linux")).contains("cache line at 64 ");
    }

    @Test
    void nestedMembersAppearWhenExpanded() {
        String source = POINT + "struct line { int id; struct point from; };";
        assertThat(show(source, "--type", "line", "--target", "arm64-ios")).doesNotContain("double");
        assertThat(show(source, "--type", "line", "--target", "arm64-ios", "--expand"))
                .containsPattern("16 +8 +double +x");
    }

    @Test
    void explanationsNameTheRule() {
        String out = Truesize.run("show", "native/suite/records.h", "--explain", "--target", "arm64-macos")
                .exits(0)
                .out()
                .replaceAll("\\s+", " ");
        assertThat(out)
                .contains(
                        "double is aligned to 8, so it skips from 1 to 8.",
                        "#pragma pack(2) lowers its alignment to 2",
                        "From 3:6 it would cross an aligned 4-byte unit",
                        "A zero-width bit-field ends the unit",
                        "sizeof is rounded up to a multiple of the alignment, 8",
                        "xzone serves every request from 129 to 160 bytes");
    }

    @Test
    void jsonListsDirectMembersUnnamedOnesIncluded() {
        Truesize.Run run = Truesize.pipe(
                "typedef struct { char c; int : 3; union { int i; }; struct { int z; } in; } t;",
                "show",
                "-",
                "--target",
                "x86_64-windows",
                "--format",
                "json");
        assertThat(Truesize.objects(run.target(0), "types")).hasSize(1);
        assertThat(Truesize.objects(run.type("t"), "fields"))
                .extracting(field -> field.get("name").toString())
                .containsExactly("\"c\"", "null", "null", "\"in\"");
        assertThat(run.type("t").get("mallocSize").isJsonNull()).isTrue();
        assertThat(run.target(0).get("allocator").isJsonNull()).isTrue();
    }

    @Test
    void includedTypesNeedAllOrAName() {
        Tools.write(
                folder.resolve("inc/inner.h"),
                "typedef struct inner_tag inner_t;\nstruct inner_tag { char c[SIZE]; };");
        List<Object> args = List.of(
                "show",
                Tools.write(folder.resolve("outer.h"), "#include <inner.h>\nstruct outer { inner_t i; };"),
                "-I" + folder.resolve("inc"),
                "-DSIZE=5",
                "--format",
                "json");
        assertThat(Truesize.run(args).out()).contains("struct outer").doesNotContain("struct inner_tag");
        assertThat(Truesize.run(args, "--all")
                        .type("struct inner_tag")
                        .get("size")
                        .getAsInt())
                .isEqualTo(5);
        assertThat(Truesize.run(args, "--type", "in*_t").out())
                .contains("struct inner_tag")
                .doesNotContain("struct outer");
        assertThat(Truesize.run(args, "--type", "outre").refusal()).contains("Did you mean 'outer'?");
    }

    @Test
    void aHeaderAsPeopleSaveItGivesTheSameLayout() {
        String messy = "\uFEFF// 坐标点\r\n\r\n#pragma pack(2)\r\n" + POINT.replace("; ", "; /* 成员 */\r\n");
        Path file = Tools.write(folder.resolve("my \"new\" 头文件/Point.H"), messy);
        assertThat(Truesize.offsets(
                        Truesize.run("show", file, "--format", "json").type("struct point")))
                .containsExactly(0, 2, 10);
        Truesize.run("verify", file, "--target", "arm64-ios", "--require", "compiled")
                .exits(0);
    }

    @Test
    void aCompilationDatabaseGivesEachFileItsFlags() {
        Tools.write(folder.resolve("my include/n.h"), "#define N 7");
        Path header = Tools.write(folder.resolve("src/a.h"), "#include <n.h>\nstruct a { char c[N]; TYPE t; };");
        Tools.write(folder.resolve("src/a.c"), "#include \"a.h\"\nstruct in_source { struct a a; };");
        Path database = Tools.write(folder.resolve("build/compile_commands.json"), """
                [{"directory": ".", "file": "../src/a.c", "command": "cc -m32 -fno-such-gcc-flag -I '../my include' -DTYPE=\\"unsigned short\\" -o a.o -c ../src/a.c"}]""");
        assertThat(Truesize.run("show", header, "--compile-commands", database, "--format", "json")
                        .type("struct a")
                        .get("size")
                        .getAsInt())
                .isEqualTo(10);
        assertThat(Truesize.run("show", "--compile-commands", database.getParent())
                        .out())
                .contains("struct in_source");
        assertThat(Truesize.run("show", header, "--compile-commands", Tools.write(database, "[\n{\"file\": "))
                        .refusal())
                .contains("line 2");
    }

    @Test
    void aSysrootSuppliesHeadersAndTheHostsNeverStandIn() {
        Tools.needLinux();
        String source = "#include <stdio.h>\nstruct s { FILE f; };";
        assertThat(Truesize.pipe(source, "show", "-", "--target", "arm64-ios").refusal())
                .contains("<stdin>:1: 'stdio.h' file not found", "No system headers for arm64-ios", "--sysroot");
        Tools.write(folder.resolve("usr/include/stdio.h"), "typedef char FILE[3];");
        assertThat(show(source, "--target", "arm64-ios", "--sysroot", "arm64-ios=" + folder))
                .contains("sizeof 3 ");
        assertThat(show(
                        "#include <stdint.h>\n#include <stddef.h>\nstruct s { size_t n; uint8_t b; };",
                        "--target",
                        "arm64-ios"))
                .contains("sizeof 16 ");
    }

    @Test
    void zigSuppliesLinuxHeadersWhereNoPackageDoes() {
        Tools.program("zig");
        Host bare = new Host(
                "Linux",
                "aarch64",
                Truesize.hostWith("TRUESIZE_CLANG", Tools.clang().executable()).environment(),
                folder);
        Truesize.Run run = Truesize.run(
                bare,
                "#include <sys/stat.h>",
                "show",
                "-",
                "--type",
                "stat",
                "--target",
                "x86_64-linux",
                "--format",
                "json");
        assertThat(run.type("struct stat").get("size").getAsInt()).isEqualTo(144);
    }

    @Test
    void mallocGivesABlockOrARange() {
        JsonObject json = Truesize.run("malloc", "129", "3M", "--allocator", "xzone", "--format", "json")
                .json();
        assertThat(json.toString())
                .isEqualTo(
                        "{\"schema\":1,\"allocator\":\"xzone\",\"blocks\":[{\"request\":129,\"mallocSize\":160},{\"request\":3145728,\"mallocSize\":3145728,\"mallocSizeMax\":6291455}]}");
        assertThat(Truesize.run("malloc", "0x81", "--target", "x86_64-macos").out())
                .contains("magazine-mac-intel")
                .containsPattern("129 +144 +15");
        assertThat(Truesize.run("malloc", "1.5").refusal()).contains("not a size");
    }
}
