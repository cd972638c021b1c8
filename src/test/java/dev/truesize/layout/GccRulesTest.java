package dev.truesize.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.target.Targets;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where GCC and clang differ. Both sizes are the compilers' own, and {@code verify} asks each again. */
class GccRulesTest {
    @TempDir
    Path folder;

    private static Path gcc(String target) {
        return crossTool(target, "gcc");
    }

    static Path crossTool(String target, String tool) {
        Tools.needLinux();
        return Tools.program(
                Targets.named(target)
                                .triple()
                                .replace("w64-windows-gnu", "w64-mingw32")
                                .replace("armv7", "arm") + "-" + tool);
    }

    private static JsonObject shown(Path file, String target, String compiler) {
        return Truesize.run("show", file, "--target", target, "--compiler", compiler, "--format", "json")
                .exits(0)
                .type("struct s");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "h|x86_64-mingw|12|6|struct PACKED s { char c; int x:3; int y:20; char d; };",
                "h|x86_64-mingw|9|6|struct s { char c; union PACKED { long long b : 33; } u; };",
                "h|x86_64-linux|16|4|typedef short t ALIGNED(8) ALIGNED(2); struct s { char c; t x; };",
                "h|x86_64-linux|16|2|struct ALIGNED(16) s { char c; } ALIGNED(2);",
                "h|x86_64-linux|16|8|enum ALIGNED(8) e { A }; struct s { char c; enum e x; };",
                "h|x86_64-linux|8|16|typedef int t ALIGNED(8); struct s { char c; t b : 3; };",
                "h|x86_64-linux|5|8|typedef int t ALIGNED(1); struct s { t b : 32; char c; };",
                "h|x86_64-linux|2|4|_Pragma(\"pack(2)\") struct s { char c; char b : 3 ALIGNED(8); };",
                "h|x86_64-linux|8|4|struct odd { char c[3]; }; struct s { char c; _Atomic(struct odd) x; };",
                "h|x86_64-linux|24|20|struct pair { int a, b; }; struct s { char c; _Atomic(struct pair) x[2]; };",
                "h|x86_64-linux|49|56|typedef _Atomic(long long) t[3] ALIGNED(1); struct s { char c; t x[2]; };",
                "h|arm64-linux|8|4|struct __attribute__((ms_struct)) s { char a : 1; int b : 1; };",
                "h|i386-linux|16|12|struct a { _Atomic(long long) x; }; struct s { char c; struct a a; };",
                "cpp|x86_64-linux|9|16|struct PACKED s { char c; int &r; };",
                "cpp|x86_64-linux|24|16|struct E {}; struct B { [[no_unique_address]] E e; long l; char c; }; struct s : B { char d; };",
                "cpp|x86_64-mingw|16|24|struct V { int v; }; struct s : virtual V { int b : 1; };",
                "cpp|arm64-linux|16|9|struct Z { long long : 0; }; struct B : Z {}; struct s { char c; B b; };",
                "cpp|x86_64-mingw|24|16|struct E {}; struct s : virtual E { long long b : 2; [[no_unique_address]] E e; };",
                "cpp|x86_64-linux|24|32|struct E {}; struct F : E {}; struct M : E, virtual F { long l; }; struct s { [[no_unique_address]] M m; long a : 64; };"
            })
    void eachDifference(String extension, String target, int toClang, int toGcc, String source) {
        // gcc compiles C++ only where the g++ of its target is installed.
        crossTool(target, extension.equals("cpp") ? "g++" : "gcc");
        Path file = Tools.write(
                folder.resolve("s." + extension),
                "#define PACKED __attribute__((packed))\n#define ALIGNED(n) __attribute__((aligned(n)))\n" + source);
        Truesize.run("verify", file, "--target", target).exits(0);
        Truesize.run("verify", file, "--target", target, "--cc", gcc(target)).exits(0);
        JsonObject clang = shown(file, target, "clang");
        JsonObject gcc = shown(file, target, "gcc");
        assertThat(List.of(clang.get("size").getAsInt(), gcc.get("size").getAsInt()))
                .containsExactly(toClang, toGcc);
        assertThat(clang.get("otherCompiler").getAsString())
                .startsWith("GCC lays it out differently: sizeof is " + toGcc);
        assertThat(gcc.get("otherCompiler").getAsString())
                .startsWith("clang lays it out differently: sizeof is " + toClang);
    }

    @Test
    void gccObeysBothPackingFlagsAtOnce() {
        String source = "struct s { char c; long l; int : 0; char d; int i __attribute__((aligned(8))); };";
        Truesize.pipe(
                        source,
                        "verify",
                        "-",
                        "--target",
                        "x86_64-linux",
                        "--cc",
                        gcc("x86_64-linux"),
                        "--",
                        "-fpack-struct=4",
                        "-fpack-struct")
                .exits(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-std=c++17", "-std=c++20"})
    void theStandardDecidesWhetherADefaultedConstructorLendsTailPadding(String standard) {
        String source = """
                struct Defaulted { Defaulted() = default; int i; char c; };
                struct Uncopied { Uncopied(const Uncopied &) = delete; int i; char c; };
                struct Destroyed { ~Destroyed() = default; int i; char c; };
                struct Holder { Defaulted part; char c; };
                struct A : Defaulted { char d; };
                struct B : Uncopied { char d; };
                struct C : Destroyed { char d; };
                struct D : Holder { char d; };
                """;
        crossTool("x86_64-linux", "g++");
        Truesize.pipe(
                        source,
                        "verify",
                        "-",
                        "--target",
                        "x86_64-linux",
                        "--cc",
                        gcc("x86_64-linux"),
                        "--strict",
                        "--",
                        "-xc++",
                        standard)
                .exits(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fpack-struct", "-fpack-struct=2"})
    void thePackingFlagsMeanOtherThings(String flag) {
        String source = "struct s { char c; int : 0; char d; int i __attribute__((aligned(8))); };";
        Truesize.pipe(source, "verify", "-", "--target", "x86_64-linux", "--cc", gcc("x86_64-linux"), "--", flag)
                .exits(0);
        assertThat(Truesize.pipe(source, "show", "-", "--target", "x86_64-linux", "--", flag)
                        .text())
                .contains("ABI hazard");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x86_64-linux",
                "arm64-linux",
                "i386-linux",
                "armv7-linux",
                "riscv64-linux",
                "ppc64le-linux",
                "s390x-linux",
                "x86_64-mingw"
            })
    void randomRecordsAgreeWithGcc(String target) {
        Truesize.run(
                        "verify",
                        "--random",
                        Effort.of(150, 3000),
                        "--seed",
                        14,
                        "--target",
                        target,
                        "--cc",
                        gcc(target),
                        "--require",
                        "compiled")
                .exits(0);
    }

    @Test
    void gccStructIsFollowedAndClangsWarningShown() {
        Path header = Tools.resource("cases/21-gcc-struct-mingw.h");
        Truesize.Run run =
                Truesize.run("show", header, "--target", "x86_64-mingw", "--compiler", "gcc", "--format", "json");
        assertThat(run.type("struct ring_slot").get("size").getAsInt()).isEqualTo(4);
        assertThat(Truesize.offsets(run.type("struct ring_slot"))).endsWith(3);
        Truesize.run("verify", header, "--target", "x86_64-mingw", "--cc", gcc("x86_64-mingw"))
                .exits(0);
        assertThat(Truesize.run("show", header, "--target", "x86_64-mingw")
                        .text()
                        .contains("mingw.h:2: this clang ignores the attribute gcc_struct"))
                .isEqualTo(Tools.clang().major() < 22);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "typedef struct { char c; int i; } t __attribute__((packed));|'packed' attribute ignored",
                "#pragma pack(3)|#pragma pack",
                "#pragma scalar_storage_order big-endian|scalar_storage_order"
            })
    void whatClangIgnoresIsShown(String line, String warning) {
        assertThat(Truesize.pipe(
                                line + "\n#pragma mark align\nstruct __attribute__((shiny)) s { int x; };", "show", "-")
                        .exits(0)
                        .text())
                .contains("<stdin>:1: clang warns", warning)
                .doesNotContain("shiny", ":2: clang");
    }

    @Test
    void everyCommandTellsOfTheHazard() {
        Path header = Tools.write(
                folder.resolve("a.h"), "struct __attribute__((packed)) a { char c; int x:3; int y:20; char d; };");
        List<Object> input = List.of(header, "--target", "x86_64-mingw");
        assertThat(Truesize.run("audit", input).exits(0).text()).contains("ABI hazard: struct a on x86_64-mingw: GCC");
        assertThat(Truesize.run("generate", input).refusal()).contains("sizeof is 6, not 12", "--compiler gcc");
        Truesize.Run generated = Truesize.run(
                        "generate", input, "--compiler", "gcc", "--package", "p", "--output", folder.resolve("java"))
                .exits(0);
        assertThat(generated.err()).contains("clang lays it out differently");
        Path classes = Tools.javac(folder.resolve("java"));
        assertThat(Truesize.run("check", input, "-cp", classes, "--compiler", "gcc")
                        .exits(0)
                        .text())
                .contains("ABI hazard");
        Truesize.run("check", input, "-cp", classes).exits(1);
    }

    @Test
    void aDatabaseAndARecordingTellTheirCompiler() {
        Path source =
                Tools.write(folder.resolve("s.c"), "struct odd { char c[3]; }; struct s { _Atomic(struct odd) x; };");
        Path database = Tools.write(
                folder.resolve("compile_commands.json"),
                "[{\"directory\": \"%s\", \"file\": \"s.c\", \"command\": \"x86_64-linux-gnu-gcc -c s.c\"}]"
                        .formatted(folder));
        assertThat(Truesize.run("show", database, "--format", "json")
                        .type("struct s")
                        .get("size")
                        .getAsInt())
                .isEqualTo(3);
        assertThat(Truesize.run("show", database, "--compiler", "clang", "--format", "json")
                        .type("struct s")
                        .get("size")
                        .getAsInt())
                .isEqualTo(4);
        Path recording = folder.resolve("r.txt");
        Truesize.run("verify", source, "--target", "x86_64-linux", "--cc", gcc("x86_64-linux"), "--record", recording)
                .exits(0);
        Truesize.run("verify", source, "--replay", recording).exits(0);
        assertThat(Truesize.run("verify", database, "--verbose").exits(0).text())
                .contains("gcc ");
        assertThat(Truesize.run("verify", source, "--compiler", "clang", "--cc", "gcc")
                        .refusal())
                .contains("asks for clang's rules");
    }

    @Test
    void whatOnlyClangCanSizeIsNoFactAboutGcc() {
        assertThat(Truesize.pipe(
                                "typedef int t __attribute__((aligned(16))); struct s { __typeof__(t) x; };",
                                "show",
                                "-",
                                "--target",
                                "x86_64-linux",
                                "--compiler",
                                "gcc")
                        .text())
                .contains("NOT EXACT", "not GCC's");
    }
}
