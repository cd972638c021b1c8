package dev.truesize.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.Header;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules that are easy to get wrong. Every figure here is clang's, and {@code verify} asks clang again. */
class LayoutRulesTest {
    @TempDir
    Path folder;

    private static JsonObject assertModelled(String source, String type, String target, int size, Object... flags) {
        List<Object> options =
                List.of("-", "--type", type, "--target", target, "--format", "json", "--", List.of(flags));
        Truesize.pipe(source, "verify", options).exits(0);
        JsonObject shown = Truesize.pipe(source, "show", options).exits(0).type(type);
        assertThat(shown.get("size").getAsInt()).isEqualTo(size);
        assertThat(shown.get("basis").getAsString()).isEqualTo("model");
        return shown;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x86_64-windows|8|struct s { int *__ptr32 p; int b; };",
                "x86_64-windows|16|struct s { void (*__ptr32 f)(void); int *__ptr32 __uptr u; int *__ptr32 *wide; };",
                "x86_64-linux|5|struct __attribute__((packed)) s { char c; int : 0; char d; };",
                "x86_64-linux|4|_Pragma(\"pack(4)\") struct __attribute__((packed)) s { char c; int b : 3; };",
                "x86_64-mingw|8|struct __attribute__((packed)) s { char c; int b : 3; };",
                "i386-linux|16|struct __attribute__((ms_struct)) s { char c; double d; };",
                "x86_64-windows|32|_Pragma(\"pack(16)\") struct s { char c; __int128 i; };"
            })
    void oddRules(String target, int size, String source) {
        assertModelled(source, "struct s", target, size);
    }

    @ParameterizedTest
    @CsvSource({"-msse4.2, 80", "-mavx, 96", "-march=haswell, 96", "-mavx512f, 128"})
    void vectorsOnIntelMacs(String flag, int size) {
        assertModelled(
                "struct s { char a; float v __attribute__((vector_size(64))); };",
                "struct s",
                "x86_64-macos",
                size,
                flag);
    }

    @ParameterizedTest
    @CsvSource({
        "-fpack-struct=2, -fno-pack-struct, 10",
        "-fpack-struct=4, -fpack-struct, 12",
        "-fpack-struct, -fno-pack-struct, 16"
    })
    void packFlags(String first, String second, int size) {
        assertModelled("struct s { char a; double d; };", "struct s", "arm64-macos", size, first, second);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "4|[[no_unique_address]] E e; int x;",
                "2|[[no_unique_address]] E e; [[no_unique_address]] E f; char x;",
                "8|[[no_unique_address]] E e; E f; int x;",
                "8|E e; int x;"
            })
    void emptyMembersShareAnAddress(int size, String members) {
        assertModelled("struct E {}; struct s { " + members + " };", "struct s", "x86_64-linux", size, "-xc++");
    }

    @Test
    void aTypedefKeepsItsOwnAlignment() {
        String source =
                "struct s { char a; }; typedef struct s plain; typedef struct s s16 __attribute__((aligned(16)));";
        assertThat(assertModelled(source, "s16", "arm64-macos", 1).get("align").getAsInt())
                .isEqualTo(16);
        assertThat(Truesize.pipe(source, "show", "-", "--type", "plain").out()).contains("struct s ", "align 1,");
        assertThat(Header.ofText(source).layout("s16", "arm64-macos").byteAlignment())
                .isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource({"16, 24", "19, 32"})
    void aWideBitIntFollowsTheCompilerAtHand(int version, int size) {
        Path clang = Tools.installed("/usr/lib/llvm-" + version + "/bin/clang", "clang-" + version);
        Path header = Tools.write(folder.resolve("s.h"), "struct s { char c; _BitInt(100) wide; };");
        Path recording = folder.resolve("r.txt");
        Truesize.run("verify", header, "--target", "arm64-ios", "--cc", clang, "--record", recording)
                .exits(0);
        String recorded = Tools.read(recording);
        assertThat(recorded).contains("size=" + size);
        Truesize.run("verify", header, "--replay", recording).exits(0);

        // Apple's version numbers do not tell the rule, but LLVM's do.
        Tools.write(recording, recorded.replaceAll("about compiler .*", "about compiler Apple clang 16.0.0"));
        assertThat(Truesize.run("verify", header, "--replay", recording)
                        .exits(0)
                        .text()
                        .contains("aligns a wide _BitInt to 8"))
                .isEqualTo(version == 16);
        Tools.write(
                recording,
                recorded.replaceAll("about compiler .*", "about compiler clang " + (16 + 19 - version) + ".0.0"));
        Truesize.run("verify", header, "--replay", recording).exits(1);
    }

    @Test
    void aPackValueThatIsNoPowerOfTwoIsBadInput() {
        assertThat(Truesize.pipe("struct s { char a; double d; };", "generate", "-", "--", "-fpack-struct=3")
                        .refusal())
                .contains("-fpack-struct=3", "power of two");
    }
}
