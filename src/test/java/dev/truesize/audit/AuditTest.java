package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest {
    private static final Path CACHE = Path.of("examples/cache.h");
    private static final String POINT =
            "struct point { int x; char tag; int y; };\nstruct flags { unsigned a : 3, b : 7; };\n";

    @TempDir
    Path folder;

    @Test
    void ranksByBlockAndKeepsArraySavingsApart() {
        Truesize.Run json = audit(CACHE, "--format", "json").exits(0);
        assertThat(Truesize.objects(json.target(0), "types"))
                .map(type -> Stream.of(
                                "name", "size", "bestSize", "mallocSize", "bestMallocSize", "freeBytes", "mustGo")
                        .map(key -> type.get(key).toString().replace("\"", ""))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "struct entry 56 32 64 32 32 0",
                        "struct span 12 8 16 16 10 null",
                        "struct bucket 40 40 48 48 15 1");
        assertThat(audit(CACHE).out())
                .containsSubsequence(
                        "A smaller block",
                        "struct entry",
                        "Only a smaller size",
                        "struct span",
                        "No smaller block",
                        "struct bucket",
                        "Do not reorder a struct that is in a public API");
        assertThat(Truesize.pipe("struct a { long x; };", "audit", "-").exits(0).out())
                .contains("reordering gains nothing");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type,count\nstruct entry,12000\nspan,7\n",
                "entry\t1.20E+04\nSPAN\t7",
                "\uFEFFLive objects, 统计\r\n\r\nCount;Notes;Type\r\n12.000;\"a; b\";entry\r\n;;\r\n7;;span\r\n",
                "Class Name,Bytes,Instances\nentry,1,\"11,000\"\nentry,2,1000\nspan,3,7\n",
                "Process: a [1]\n\nAll zones: 12008 nodes (1 bytes)\n\n   COUNT      BYTES       AVG   CLASS_NAME    TYPE    BINARY\n   =====      =====       ===   ==========    ====    ======\n   12000     768000      64.0   entry         C       a\n       7        112      16.0   span          C       a\n       1         16      16.0   non-object\n"
            })
    void weighsByCountsAsPeopleSaveThem(String counts) {
        Truesize.Run run = audit(
                        CACHE, "--counts", Tools.write(folder.resolve("live counts.csv"), counts), "--format", "json")
                .exits(0);
        assertThat(run.type("struct entry").get("totalSaved").getAsLong()).isEqualTo(12_000 * 32);
        assertThat(run.type("struct span").get("count").getAsLong()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "entry,1.234|not plainly a whole number",
                "entry,12,000|Quote a number",
                "entry,-4|not plainly",
                "entry,|no count"
            })
    void refusesAnAmbiguousCount(String row, String cause) {
        assertThat(audit(CACHE, "--counts", Tools.write(folder.resolve("c.csv"), "type,count\n" + row + "\n"))
                        .refusal())
                .contains("c.csv:2", cause);
    }

    @Test
    void aBaselineFailsOnGrowthAndMovesWithAMemberDiff() {
        Path baseline = folder.resolve("layouts.json");
        Path header = Tools.write(folder.resolve("p.h"), POINT);
        audit(header, "--write-baseline", baseline).exits(0);
        assertThat(Truesize.run("audit", header, "--baseline", baseline)
                        .exits(0)
                        .out())
                .contains("OK: 2 types compared");
        Tools.write(header, POINT.replace("char tag;", "char tag, more;") + "struct fresh { int a; };");
        assertThat(audit(header, "--baseline", baseline).exits(0).out())
                .contains("+ more: offset 5, size 1", "struct fresh on arm64-macos: is new");
        Tools.write(header, POINT.replace("char tag;", "long tag;"));
        assertThat(audit(header, "--baseline", baseline).exits(1).out())
                .contains(
                        "grew from 12 to 24, block 16 -> 32, 2 members moved",
                        "~ y: offset 8, size 4 -> offset 16, size 4");
        Tools.write(header, POINT.replace("a : 3, b : 7", "b : 7, a : 3"));
        assertThat(audit(header, "--baseline", baseline).exits(1).out())
                .contains("~ a: offset 0, size 0:3 -> offset 0:7, size 0:3");
    }

    @Test
    void aBaselineFindsNamesakesInAnotherCheckout() {
        Path baseline = folder.resolve("layouts.json");
        for (String checkout : List.of("here", "there")) {
            Tools.write(folder.resolve(checkout + "/a/main.c"), "struct context { int a; };");
            Tools.write(
                    folder.resolve(checkout + "/b/main.c"),
                    "struct context { char %s[4]; };".formatted(checkout.equals("here") ? "b" : "b[9], c"));
        }
        audit(folder.resolve("here"), "--write-baseline", baseline).exits(0);
        assertThat(audit(folder.resolve("there"), "--baseline", baseline)
                        .exits(1)
                        .out())
                .contains("struct context in b/main.c on arm64-macos: grew from 4 to 13");
    }

    @Test
    void aNewNamesakeIsANoteAndAGuardedFileThatBreaksIsAFailure() {
        Path baseline = folder.resolve("layouts.json");
        Path guarded = Tools.write(folder.resolve("b/main.c"), "struct in { long a, b; };");
        Tools.write(folder.resolve("c.h"), "struct other { int a; };");
        Path config = Tools.write(folder.resolve("truesize.toml"), "[budget.in]\nsize = 16\n");
        audit(folder, "--write-baseline", baseline).exits(0);
        Path namesake = Tools.write(folder.resolve("a/main.c"), "struct in { int q[20]; };");
        assertThat(audit(folder, "--baseline", baseline).exits(0).out())
                .contains("struct in in a/main.c on arm64-macos: is new");
        Tools.write(guarded, "struct in { long a, b, c; };");
        audit(folder, "--baseline", baseline).exits(1);
        Tools.write(namesake, "");
        Tools.write(guarded, "struct in { size_t x[100]; };");
        assertThat(audit(folder, "--baseline", baseline).exits(3).out()).contains("may be in a file that was skipped");
        assertThat(audit(folder, "--config", config).exits(3).out()).contains("in: is not checked");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fobjc-arc", "-fno-objc-arc"})
    void suggestedIvarsKeepTheirOwnership(String mode) {
        String head = """
            __attribute__((objc_root_class)) @interface Root { Class isa; } @end
            @interface Node : Root
            @property(nonatomic, assign) id delegate;
            @property(nonatomic, weak) Root *parent;
            @property(nonatomic, assign) void (^callback)(void);
            @property(nonatomic, retain) id value;
            @end
            """;
        Path source = Tools.write(
                folder.resolve("node.m"),
                head + "@implementation Node { char _a; __unsafe_unretained id _peer; char _b; } @end");
        String out = audit(source, "--", mode).exits(0).out();
        String suggested = out.substring(out.indexOf("@implementation"), out.indexOf('}') + 1);
        assertThat(suggested).contains("__unsafe_unretained id _peer;").doesNotContain("unretained id _value");
        Tools.succeed(
                Tools.clang().executable(),
                "--target=arm64-apple-macos11",
                "-fobjc-arc",
                "-fsyntax-only",
                Tools.write(source, head + suggested + "\n@end\n"));
    }

    @Test
    void aSuggestionForSomeTargetsNamesThem() {
        String source = "struct s { char a; double b; char c;\n#ifdef _WIN32\nint handle;\n#endif\n};";
        assertThat(Truesize.pipe(source, "audit", "-", "--target", "arm64-macos,x86_64-windows")
                        .exits(0)
                        .out())
                .contains("<stdin>:1  on arm64-macos", "<stdin>:1  on x86_64-windows", "or the block is unknown");
    }

    @Test
    void opensTheFirstBaselineFormatAndRefusesOthers() {
        Path fixture = Tools.resource("formats/baseline-v1.json");
        assertThat(Truesize.pipe(POINT, "audit", "-", "--baseline", fixture)
                        .exits(0)
                        .out())
                .contains("OK: 4 types compared");
        String text = Tools.read(fixture);
        Map.of(
                        text.substring(0, 200),
                        "cut short",
                        text.replace("Baseline\": 1", "Baseline\": 4"),
                        "use a newer truesize",
                        "{}",
                        "not a baseline",
                        text.replace("struct ", "union "),
                        "nothing was compared")
                .forEach((damaged, cause) -> assertThat(Truesize.pipe(
                                        POINT,
                                        "audit",
                                        "-",
                                        "--baseline",
                                        Tools.write(folder.resolve("b.json"), damaged))
                                .refusal())
                        .contains("b.json", cause));
    }

    @Test
    void aBudgetFailsWithItsLine() {
        Path config = Tools.write(
                folder.resolve("truesize.toml"),
                "[budget.\"struct span\"]\nsize = 12\n\n[budget.\"ent*\"]\nblock = 48\n\n[budget.bukket]\nsize = 1\n");
        assertThat(audit(CACHE, "--config", config).exits(1).out().replaceAll("\\s+", " "))
                .contains(
                        "block 64 is over the budget of 48",
                        "truesize.toml:4",
                        "bukket: is not checked",
                        "FAILED: 1 failure; 2 budget limits checked");
    }

    @Test
    void aFolderOrDatabaseCountsASharedTypeOnce() {
        Path project = folder.resolve("my project");
        Tools.write(
                project.resolve("include/shared.h"), "#include <stddef.h>\nstruct shared { char a; long b; char c; };");
        Tools.write(project.resolve("a.c"), "#include \"shared.h\"\nstruct a { struct shared s; };");
        Tools.write(project.resolve("src/b.c"), "#include <shared.h>\nstruct b { char c[SIZE]; };");
        Path database = Tools.write(project.resolve("compile_commands.json"), """
            [{"directory": ".", "file": "a.c", "command": "cc -Iinclude -c a.c"}, {"directory": ".", "file": "src/b.c", "command": "cc -Iinclude -DSIZE=3 -c src/b.c"}]""");
        assertThat(Truesize.objects(audit(database, "--format", "json").exits(0).target(0), "types"))
                .map(type -> type.get("name").getAsString())
                .containsExactlyInAnyOrder("struct shared", "struct a", "struct b");
        assertThat(audit(project).exits(0).text())
                .contains(
                        "2 types", "1 file not compared", "b.c:2 on arm64-macos: use of undeclared identifier 'SIZE'");
    }

    private static Truesize.Run audit(Object... args) {
        return Truesize.run("audit", "--target", "arm64-macos", List.of(args));
    }

    @Test
    void smallTypesInsideFunctionsAreNotListed() {
        Path file = Tools.write(folder.resolve("local.c"), """
            struct pair { int x, y; };
            int f(void) { struct { int error; } context = {0}; return context.error; }
            """);
        assertThat(Truesize.run("audit", file, "--target", "x86_64-linux")
                        .exits(0)
                        .out())
                .contains("struct pair")
                .doesNotContain("context");
    }
}
