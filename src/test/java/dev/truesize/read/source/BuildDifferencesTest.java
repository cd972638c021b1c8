package dev.truesize.read.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildDifferencesTest {
    /** GCC lays out each {@code other} type otherwise than clang, and each {@code same} type alike. */
    private static final String PRAGMAS = """
            #define TWO 2
            #define SIXTEEN 16
            #pragma pack(push, TWO)
            struct other_macro { char c; int i; };
            #pragma pack()
            #pragma pack(push, SIXTEEN)
            struct same_despite_macro { char c; int i; };
            #pragma pack()
            #pragma pack(push, label, 2)
            struct same_label {
                char c; int i;
            };
            #pragma pack(pop, label)
            struct other_inside { char c;
            #pragma pack(1)
                int i; };
            struct other_lifted { char c;
            #pragma pack()
                int i; };
            #pragma options align=packed
            struct other_options { char c; int i; };
            #pragma options align=reset
            #define PACKED(name) _Pragma("pack(push, 1)") struct name { char c; int i; }; _Pragma("pack(pop)")
            PACKED(same_from_macro)
            #ifdef __cplusplus
            struct __attribute__((packed)) same_declared;
            struct same_declared { char c; int i; };
            #else
            struct __attribute__((packed)) other_declared;
            struct other_declared { char c; int i; };
            #endif
            typedef struct other_macro alias;
            struct other_holder { alias parts[2]; };
            struct same_pointer { alias *part; };
            """;

    @TempDir
    Path folder;

    /** Whether GCC agrees with a size. */
    private boolean gccAgrees(Path file, String type, int size, Object... flags) {
        String assertion = "#include \"%s\"\ntypedef char agrees[sizeof(%s) == %s ? 1 : -1];"
                .formatted(file.getFileName(), type, size);
        Path probe = Tools.write(folder.resolve("probe-" + file.getFileName()), assertion);
        return Tools.exec(Host.current(), Tools.program("gcc"), "-fsyntax-only", List.of(flags), probe)
                .succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.c", "a.cpp"})
    void aTypeIsExactOnlyIfGccReadsItsPragmasAlike(String name) {
        Tools.needLinux();
        Path file = Tools.write(folder.resolve(name), PRAGMAS);
        Truesize.Run run = Truesize.run("show", file, "--compiler", "gcc", "--format", "json")
                .exits(0);

        assertThat(Truesize.objects(run.target(0), "types")).hasSize(10).allSatisfy(type -> {
            String spelling = type.get("name").getAsString();
            assertThat(type.get("exact").getAsBoolean())
                    .as(spelling)
                    .isEqualTo(spelling.contains("same"))
                    .isEqualTo(gccAgrees(file, spelling, type.get("size").getAsInt()));
        });
    }

    @Test
    void clangsOwnBuildIsExact() {
        Truesize.Run run = Truesize.run("show", Tools.write(folder.resolve("a.c"), PRAGMAS), "--format", "json");

        assertThat(Truesize.objects(run.target(0), "types"))
                .hasSize(10)
                .allMatch(type -> type.get("exact").getAsBoolean());
    }

    /** Bionic's {@code int_fast16_t} has 8 bytes and Microsoft's 4, where the headers that stand in for theirs give 2. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int_fast16_t  | arm64-android  | clang | -O0            | false
            uint_fast16_t | x86_64-windows | clang | -O0            | false
            int_fast32_t  | x86_64-windows | clang | -O0            | true
            int_fast16_t  | arm64-ios      | clang | -O0            | true
            int_fast16_t  | x86_64-linux   | clang | -ffreestanding | true
            int_fast16_t  | x86_64-linux   | gcc   | -ffreestanding | false
            max_align_t   | i386-linux     | gcc   | -ffreestanding | false
            max_align_t   | x86_64-linux   | gcc   | -ffreestanding | true
            pair          | i386-linux     | gcc   | -msse2         | false
            pair          | i386-linux     | gcc   | -O0            | true
            """)
    void aTypeThatEachToolchainDefinesItsOwnWayIsNotExact(
            String member, String target, String compiler, String flag, boolean exact) {
        String source = """
                #include <stddef.h>
                #include <stdint.h>
                typedef int pair __attribute__((vector_size(8)));
                struct s { char c; %s member; };
                """.formatted(member);
        Truesize.Run run = Truesize.pipe(
                source, "show", "-", "--target", target, "--compiler", compiler, "--format", "json", "--", flag);

        assertThat(run.exits(0).type("struct s").get("exact").getAsBoolean()).isEqualTo(exact);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "#pragma pack(push, 2)"})
    void aStandardContainerIsReadAsGccReadsIt(String pragma) {
        Tools.needLinux();
        Path file = Tools.write(folder.resolve("a.cpp"), """
                %s
                #include <vector>
                #pragma pack()
                struct holder { char tag; std::vector<int> items; };
                """.formatted(pragma));
        Truesize.Run run = Truesize.run("show", file, "--compiler", "gcc", "--format", "json")
                .exits(0);

        assertThat(Truesize.objects(run.target(0), "types")).singleElement().satisfies(type -> {
            assertThat(type.get("exact").getAsBoolean()).isTrue();
            assertThat(gccAgrees(file, "holder", type.get("size").getAsInt())).isTrue();
        });
    }
}
