package dev.truesize.read.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code verify} holds each of these against the compiler. */
class PragmasAndAttributesTest {
    @TempDir
    Path folder;

    private static void assertVerified(Object... arguments) {
        Truesize.Run run = Truesize.run(
                        Stream.concat(Stream.of("verify", "--format", "json", "--strict"), Stream.of(arguments))
                                .toArray())
                .exits(0);
        assertThat(run.evidence(0, "compiled").get("compared").getAsInt()).isGreaterThan(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"params_struct", "gcc_struct_t", "no_unique_address_t", "empty_bases_t"})
    void aNameIsNoAttribute(String name) {
        Path file = Tools.write(folder.resolve("a.cpp"), """
                struct E {}; struct F {};
                class %s : E, F { char a : 3; int b : 3; public: [[deprecated("ms_struct")]] E %1$s_; };
                class [[deprecated("__attribute__((ms_struct))")]] Old { char a : 3; int b : 3; };
                """.formatted(name));
        assertVerified(file, "--target", "arm64-ios,x86_64-windows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.c", "a.cpp", "a.m", "a.mm"})
    void everyLanguageHasTheSamePragmas(String name) {
        Path file = Tools.write(folder.resolve("o'brien 目录").resolve(name), """
                #define TWO 2
                #define TWICE(n) n
                #define PACKED(declaration) _Pragma("pack(push, 1)") declaration; _Pragma("pack(pop)")
                #pragma pack(push, TWO)
                struct a { char c; double d; struct { char e; } inner __attribute__((aligned(4))); };
                #pragma pack(TWICE(4))
                struct b { char c; double d; };
                PACKED(
                    struct c {
                        char c; double d;
                    }) struct d { char c; double d; };
                #pragma pack(pop)
                #pragma options align=packed
                /* two
                   lines */ struct e { char c; double d; };
                #pragma options align=reset
                #pragma ms_struct on
                struct f { char a : 3; int b : 3; };
                """);
        assertVerified(file, "--target", "arm64-ios");
    }

    @Test
    void aTemplateKeepsThePackingAndAttributesOfItsDefinition() {
        Path file = Tools.write(folder.resolve("a.cpp"), """
                #define ONE 1
                #pragma pack(push, ONE)
                template <class T>
                class Box { char c; T value; };
                #pragma pack(2)
                Box<double> box;
                #pragma pack(pop)
                template <class T> class __attribute__((packed)) Tight { char c; T value; };
                template <class T> class alignas(4 * sizeof(T)) Wide { T value; };
                template <class T> class __attribute__((ms_struct)) Bits { char c : 3; T value : 3; };
                Tight<int> tight; Wide<int> wide; Bits<int> bits;
                """);
        assertVerified(file, "--target", "arm64-ios");
    }

    @Test
    void allTakesTheTypesInsideTheFunctionsOfSystemHeaders() {
        Tools.write(folder.resolve("system/s.h"), """
                #define LOCAL(name) struct name { char c; int i; }
                static inline int f(void) { struct inner { char c; long l; } x; LOCAL(made) y; return sizeof x + sizeof y; }
                """);
        Path file = Tools.write(folder.resolve("a.h"), "#include <s.h>\n");
        Truesize.Run run = Truesize.run(
                "show",
                file,
                "--all",
                "--target",
                "arm64-ios",
                "--format",
                "json",
                "--",
                "-isystem",
                folder.resolve("system"));
        assertThat(run.type("struct inner").get("size").getAsInt()).isEqualTo(16);
        assertThat(run.type("struct made").get("size").getAsInt()).isEqualTo(8);
    }

    @Test
    void theCppLibrarysOwnMacrosAreNoGuess() {
        Tools.needAppleHeaders();
        JsonObject tile = Truesize.run(
                        "show", Tools.resource("objcxx-ivars.mm"), "--target", "arm64-macos", "--format", "json")
                .type("Tile");
        assertThat(tile.get("exact").getAsBoolean()).isTrue();
        assertThat(tile.get("instanceSize").getAsInt()).isEqualTo(136);
    }
}
