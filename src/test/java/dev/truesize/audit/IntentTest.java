package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The advice respects what a layout was chosen for, and prints only what can be used. */
class IntentTest {
    @TempDir
    Path folder;

    private static Truesize.Run audit(Path file, Object... more) {
        return Truesize.run("audit", file, "--target", "x86_64-linux", "--advice", "all", List.of(more))
                .exits(0);
    }

    private JsonObject adviceFor(String file, String source, String type) {
        return audit(Tools.write(folder.resolve(file), source), "--format", "json")
                .type(type);
    }

    private Path compiled(String source) {
        Path object = folder.resolve("s.o");
        Tools.clang(Targets.X86_64_LINUX, "-g", "-c", Tools.write(folder.resolve("s.c"), source), "-o", object);
        return object;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "struct s { long slots; _Alignas(64) _Atomic long put; long seen; _Alignas(64) _Atomic long got; long read; };",
                "typedef struct { long n; } __attribute__((aligned(64))) line; struct s { char a; line l; char b; };",
                "struct s { char a; long put; char b; long c; char pad[32]; long got; };",
                "struct s { char a; long put; char b; long pad1, pad2, pad3, pad4, pad5; long got; };",
                "struct s { char a; _Atomic long put; char b; long c; char between[32]; _Atomic long got; };",
                "struct s { char a; long n; char b; long m; char cacheLinePadding[32]; };",
                "struct s { char a; long b[6]; char c; }; struct o { _Alignas(64) struct s perCpu[4]; };",
                "struct s { char a; long b[6]; char c; }; struct o { _Alignas(64) struct s put; struct s got; };",
                "struct s { _Alignas(64) _Atomic long put; char a; long x; char b; long y; char c; long z; char d; _Atomic long got; };",
                "struct s { char a; union { _Atomic long put; char line[64]; }; char b; };",
                "struct p { long n; char pad[56]; }; struct s { char a; struct p one; char b; struct p two; char c; };",
                "struct s { char a; long b; char c; }; struct o { struct s hot; char pad[40]; _Atomic long got; };"
            })
    void whatIsKeptApartStaysApart(String source) {
        JsonObject type = adviceFor("s.h", source, "struct s");
        assertThat(type.get("search").getAsString()).isEqualTo("separated");
        assertThat(type.has("declaration")).isFalse();
        audit(folder.resolve("s.h"), "--fix");
        assertThat(folder.resolve("s.h")).hasContent(source);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "struct s { char a; long b; char c; }; struct o : s { char pad[40]; long got; };",
                "struct hot { long put; char pad[48]; }; struct s : hot { char a; long got; char c; };"
            })
    void soDoesWhatPaddingKeepsFromABase(String source) {
        assertThat(adviceFor("s.cpp", source, "struct s").get("search").getAsString())
                .isEqualTo("separated");
    }

    @Test
    void theSystemsOwnPaddingSeparatesNothing() {
        String source = """
            #include <sys/socket.h>
            #include <sys/stat.h>
            struct s { char a; struct sockaddr_storage peer; char b; struct stat file; char c; };
            """;
        Tools.needHeaders(Targets.X86_64_LINUX);
        assertThat(adviceFor("s.h", source, "struct s").get("sizeSaved").getAsInt())
                .isEqualTo(16);
    }

    @Test
    void membersStillMoveInsideTheirSection() {
        String source = "struct s { char a; long b[6]; char c; long d; _Alignas(64) long got; char e; };";
        String checks = """

            _Static_assert(sizeof(struct s) == 128 && __builtin_offsetof(struct s, got) == 64, "");
            _Static_assert(__builtin_offsetof(struct s, e) == 72, "");
            """;
        String suggested =
                adviceFor("s.h", source, "struct s").get("declaration").getAsString();
        audit(folder.resolve("s.h"), "--fix");
        for (String result : List.of(suggested, Tools.read(folder.resolve("s.h")))) {
            Tools.clang(Targets.X86_64_LINUX, "-fsyntax-only", Tools.write(folder.resolve("c.c"), result + checks));
        }
    }

    @Test
    void bitFieldsKeepTheirSideOfAZeroWidthOne() {
        String source = "struct s { unsigned a : 1, : 0, b : 1; char c; long d; char e; };";
        assertThat(adviceFor("s.h", source, "struct s").get("bestOrder").toString())
                .containsSubsequence("\"a\"", "(unnamed)", "\"b\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "registers|struct s { volatile char cr; volatile int dr; volatile char sr; } v;",
                "registers|typedef volatile int reg; struct s { char a; reg dr[2]; char b; } v;",
                "registers|struct s { char a; union { volatile int word; char b; }; char c; } v;",
                "registers|struct ch { volatile int cr, dr; }; struct s { char a; struct ch ch[2]; char b; } v;",
                "minimal|struct s { char a; volatile int *p; char b; } v;",
                "minimal|typedef int sig_atomic_t; struct s { char a; volatile sig_atomic_t stop; char b; } v;"
            })
    void registersGetNoAdviceFromSourceOrBinary(String search, String source) {
        Path object = compiled(source);
        for (Path file : List.of(object, folder.resolve("s.c"))) {
            JsonObject type = audit(file, "--format", "json").type("struct s");
            assertThat(type.get("search").getAsString()).isEqualTo(search);
            assertThat(type.has("declaration")).isEqualTo(search.equals("minimal"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            registers | static struct s *const device = (struct s *)0x40001000;
            registers | #define BUS ((unsigned)0x40000000u)~#define BASE (BUS + 0x400)~#define DEV ((volatile struct s *) BASE)
            registers | struct dma { struct s all[4]; };~#define DMA ((struct dma *)0x40002000)
            registers | extern volatile struct s device;
            registers | typedef struct s s; struct block { s volatile *channels; };
            registers | int get(const volatile struct s *device);
            minimal   | struct s *volatile s;
            minimal   | #define NONE ((struct s *)0x01)~#define DEV ((int *)0x40001000)
            minimal   | #define POOL POOL~#define FIRST ((struct s *)POOL) /* (struct s *)0x40001000 */
            """)
    void aTypeAtAFixedAddressGetsNoAdvice(String search, String code) {
        Path file = Tools.write(
                folder.resolve("s.h"), "struct s { char a; int b; char c; };\n" + code.replace('~', '\n') + "\n");
        JsonObject type = audit(file, "--format", "json").type("struct s");
        assertThat(type.get("search").getAsString()).isEqualTo(search);
        assertThat(type.has("declaration")).isEqualTo(search.equals("minimal"));
        assertThat(audit(folder, "--format", "json")
                        .type("struct s")
                        .get("search")
                        .getAsString())
                .isEqualTo(search);
        assertThat(audit(file, "--fix").text())
                .contains(search.equals("minimal") ? "1 type reordered" : "0 types reordered");
    }

    @ParameterizedTest
    @ValueSource(strings = {"typedef volatile struct %s timer;", "typedef struct %s volatile timer;"})
    void aVolatileTypedefGetsNoAdvice(String form) {
        Path file = Tools.write(folder.resolve("s.h"), form.formatted("{ char a; int b; char c; }") + "\n");

        assertThat(audit(file, "--format", "json").type("timer").get("search").getAsString())
                .isEqualTo("registers");
        assertThat(audit(file, "--fix").text()).contains("0 types reordered", "is volatile");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "line_pad_t between;",
                "long p1, p2, p3, p4, p5, p6, p7, p8;",
                "char sep[64];",
                "char avoid_false_sharing[64];",
                "char z[64]; /* against false sharing */"
            })
    void paddingIsKnownByItsTypeOrItsComment(String padding) {
        Path file = Tools.write(
                folder.resolve("s.h"),
                "typedef struct { char bytes[64]; } line_pad_t;\nstruct s {\nint head;\nlong x;\n" + padding
                        + "\nlong y;\nint tail;\n};\n");

        audit(file, "--fix");
        assertThat(file).content().containsSubsequence("int head;", padding, "int tail;");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | static _Alignas(64) struct s perCpu[4];
            0 | typedef struct s all[4] __attribute__((aligned(64))); static all perCpu;
            0 | void *aligned_alloc(unsigned long, unsigned long); static struct s *f(void) { return aligned_alloc(64, 4 * sizeof(struct s)); }
            1 | static struct s some[4];
            """)
    void elementsThatFillWholeLinesOfAlignedMemoryStayApart(int reordered, String code) {
        Tools.write(folder.resolve("m.c"), "struct s { char a; long b[6]; char c; };\nint main(void) {}\n" + code);

        assertThat(audit(folder, "--fix").text())
                .contains(reordered == 1 ? "1 type reordered" : "fills whole cache lines");
    }

    @ParameterizedTest
    @ValueSource(strings = {"std::array<std::byte, 64> between;", "std::byte between[64];"})
    void cppBytesBetweenAtomicsKeepThemApart(String bytes) {
        Tools.needHeaders(Targets.X86_64_LINUX);
        Path file = Tools.write(folder.resolve("s.hpp"), """
            #include <array>
            #include <atomic>
            #include <cstddef>
            struct s { char a; std::atomic<long> head; char b; %s char c; std::atomic<int> tail; };
            """.formatted(bytes));

        audit(file, "--fix");

        assertThat(file).content().containsSubsequence("char a;", bytes, "char c;");
    }

    @Test
    void cppAtomicsCountToo() {
        Tools.needHeaders(Targets.X86_64_LINUX);
        Path file = Tools.write(folder.resolve("s.cpp"), """
            #include <atomic>
            class queue { std::atomic<long> head; char pad[32]; std::atomic<long> tail; };
            """);
        assertThat(audit(file).text()).contains("head at 0 and tail at 40 share");
    }

    @Test
    void warnsOfAtomicsThatPaddingFailsToSeparate() {
        Path file = Tools.resource("fix/false-sharing.h");
        assertThat(audit(file).text())
                .containsOnlyOnce("false sharing")
                .contains("writer.published at 72 and reader.got at 120 share the cache line from 64 to 127");
        assertThat(audit(file, "--format", "json")
                        .type("struct ring")
                        .get("falseSharing")
                        .toString())
                .contains("writer.published", "reader.got");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x86_64-linux|false|struct s { _Atomic int a; _Atomic int b; char name[20]; _Atomic int c; };",
                "x86_64-linux|false|struct s { _Alignas(64) _Atomic int a; _Alignas(64) _Atomic int b; };",
                "arm64-macos|true|struct s { _Alignas(64) _Atomic int a; _Alignas(64) _Atomic int b; };",
                "x86_64-linux|true|typedef struct { int n; } spinlock_t; struct s { spinlock_t a; char pad[28]; spinlock_t b; };",
                "x86_64-linux|true|struct slot { _Atomic long n; char pad[24]; }; struct s { struct slot slots[8]; };"
            })
    void warnsOnlyWhereSeparationIsTriedAndFails(String target, boolean warns, String source) {
        assertThat(Truesize.pipe(source, "audit", "-", "--target", target)
                        .exits(0)
                        .text()
                        .contains("false sharing"))
                .isEqualTo(warns);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "s.cpp|struct s|struct base { long n; }; struct s : base { char a; long b; char c; };",
                "s.cpp|struct app::s|namespace app { struct s { char a; long b; char c; }; }",
                "s.cpp|struct Box<long>|template <class T> struct Box { char a; T b; char c; }; Box<long> box;",
                "s.c|struct s|struct s { char a; enum { ON, OFF } b; char c; };",
                "s.c|struct s|struct s { char a; struct { int n; } *b; char c; };"
            })
    void whatCannotBePastedIsGivenAsTheOrderAlone(String file, String type, String source) {
        assertThat(adviceFor(file, source, type)
                        .get("declaration")
                        .getAsString()
                        .replace(" // moved", "")
                        .lines())
                .containsExactlyInAnyOrder("a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unsigned : 0", "unsigned : 5", "long : 0"})
    void anUnnamedBitFieldInABinaryDoesNotStopTheAdvice(String unnamed) {
        Path object = compiled("struct s { char a; long b; unsigned x : 1; %s; unsigned y : 1; long c; char d; } v;"
                .formatted(unnamed));
        Truesize.Run run = audit(object, "--format", "json", "--strict");
        JsonObject type = run.type("struct s");
        assertThat(type.get("sizeSaved").getAsInt()).isPositive();
        assertThat(type.get("cautions").toString()).contains("inferred");
        String check = "%s _Static_assert(sizeof(struct s) == %s, \"\");"
                .formatted(type.get("declaration").getAsString(), type.get("bestSize"));
        Tools.clang(Targets.X86_64_LINUX, "-fsyntax-only", Tools.write(folder.resolve("c.c"), check));
    }

    @Test
    void theAdviceSaysWhatKeepingMembersApartMayCost() {
        Path file = Tools.write(folder.resolve("s.c"), """
            struct s { long a; _Alignas(64) long b; };
            struct together { _Alignas(64) long b; long a; };
            _Static_assert(sizeof(struct s) == 128 && sizeof(struct together) == 64, "");
            """);
        assertThat(audit(file, "--format", "html").out()).contains("may be smaller, but not below 64 bytes");
    }

    @Test
    void unnamedBitFieldsAtTheEndOfAStructKeepTheirRoom() {
        String reserved = "int : 32; ".repeat(6);
        Path object = compiled("struct s { int a; long b; int c; long d; %s} v;".formatted(reserved));
        JsonObject type = audit(object, "--format", "json", "--strict").type("struct s");
        assertThat(type.get("sizeSaved").getAsInt()).isPositive();
        String check = "struct s { int a, c; long b, d; %s}; _Static_assert(sizeof(struct s) == %s, \"\");"
                .formatted(reserved, type.get("bestSize"));
        Tools.clang(Targets.X86_64_LINUX, "-fsyntax-only", Tools.write(folder.resolve("c.c"), check));
    }
}
