package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes that a baseline or a budget must not miss. */
class AuditVerdictTest {
    @TempDir
    Path folder;

    private static Truesize.Run audit(Object... args) {
        return Truesize.run("audit", "--target", "arm64-macos", List.of(args));
    }

    /** Writes a baseline of {@code before}, and audits {@code after} against it. */
    private Truesize.Run change(String name, String before, String after) {
        Path file = Tools.write(folder.resolve(name), before);
        audit(file, "--write-baseline", folder.resolve("b.json")).exits(0);
        audit(file, "--baseline", folder.resolve("b.json"), "--strict").exits(0);
        return audit(Tools.write(file, after), "--baseline", folder.resolve("b.json"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "struct s { struct { int a, b; } rows[4]; };|struct s { struct { int b, a; } rows[4]; };|~ rows[0].a: offset 0",
                "typedef struct { int a; } T;|typedef struct t { int a, b; } T;|T on arm64-macos: grew from 4 to 8",
                "typedef struct t { int a; } T;|typedef struct u { int a, b; } T;|struct t on arm64-macos: grew from 4 to 8",
                "typedef struct t { int a; } T;|typedef struct { int a, b; } T;|struct t on arm64-macos: grew from 4 to 8"
            })
    void fails(String before, String after, String finding) {
        assertThat(change("a.h", before, after).exits(1).out()).contains(finding);
    }

    @Test
    void membersOfAnIncludedTypeAreGuardedWhereItIsEmbedded() {
        Tools.write(folder.resolve("old.h"), "struct in { int a, b; };");
        Tools.write(folder.resolve("new.h"), "struct in { int b, a; };");
        String user = "#include \"%s.h\"\nstruct s { struct in in; };";
        assertThat(change("a.h", user.formatted("old"), user.formatted("new"))
                        .exits(1)
                        .out())
                .contains("~ in.a: offset 0");
    }

    @Test
    void aTypeThatIsStillThereCannotSlipOut() {
        String other = "struct other { int a; };\n";
        assertThat(change("a.cpp", other + "struct s { int a; };", other + "struct s { virtual ~s(); int a; };")
                        .exits(1)
                        .text())
                .contains("struct s on arm64-macos: grew from 4 to 16");
        Tools.write(folder.resolve("inner.h"), "struct s { int a, b; };");
        assertThat(change("a.h", other + "struct s { int a; };", other + "#include \"inner.h\"")
                        .exits(3)
                        .text())
                .contains("inner.h:1, which is not audited");
        assertThat(change("a.h", other + "struct s { int a; };", other).exits(0).out())
                .contains("is gone")
                .endsWith("; 1 type not compared.\n");
    }

    @Test
    void eachFormatVersionOpens() {
        String source =
                "struct point { int x; char tag; int y; };\ntypedef struct path { struct point points[2]; } Path;\n";
        assertThat(Truesize.pipe(
                                source,
                                "audit",
                                "-",
                                "--baseline",
                                Tools.resource("formats/baseline-v2.json"),
                                "--strict")
                        .exits(0)
                        .out())
                .contains("OK: 2 types compared with the baseline");
        assertThat(Truesize.pipe(source, "audit", "-", "--baseline", Tools.resource("formats/baseline-v1.json"))
                        .exits(0)
                        .text())
                .contains("version 1 of a baseline lacks them");
        Truesize.pipe(
                        "typedef struct p { int x; long tag; int y; } T;",
                        "audit",
                        "-",
                        "--baseline",
                        Tools.write(
                                folder.resolve("v1.json"),
                                Tools.read(Tools.resource("formats/baseline-v1.json"))
                                        .replace("struct point", "T")))
                .exits(1);
    }

    @Test
    void aBudgetThatChecksNothingIsNotMet() {
        Path header =
                Tools.write(folder.resolve("a.m"), "struct s { int a; };\n@interface V : UIView { int _a; } @end");
        for (String budget : List.of("[budget.t]\nsize = 4", "[budget.V]\nblock = 4096")) {
            Truesize.Run run = audit(
                            header,
                            "--config",
                            Tools.write(folder.resolve("c.toml"), "[budget.s]\nsize = 4\n" + budget),
                            "--format",
                            "json")
                    .exits(3);
            assertThat(run.json().get("ok").getAsBoolean()).isFalse();
        }
    }

    @Test
    void nothingAuditedIsNoPass() {
        Path empty = Tools.write(folder.resolve("empty.h"), "");
        assertThat(audit(empty).exits(3).out()).contains("INCOMPLETE: 0 types audited");
    }

    @Test
    void nestingThatDoublesAtEachLevelIsRefusedAtOnce() {
        Path header = Tools.write(
                folder.resolve("a.h"), "struct s {" + "struct {".repeat(22) + "int x;" + "} a, b;".repeat(22) + "};");
        assertThat(audit(header, "--write-baseline", folder.resolve("b.json")).refusal())
                .contains("a.h:1", "more than 200,000 members");
    }

    @Test
    void aGuardedTypeThatCanNoLongerBeReadIsNoPass() {
        String source = "struct t { int b; }; int main(void) { struct s { %s a; } x; }";
        assertThat(change("a.c", source.formatted("int"), source.formatted("nope"))
                        .exits(3)
                        .out())
                .contains("struct s on arm64-macos: is still there, but can no longer be read");
    }
}
