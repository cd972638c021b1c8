package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviceAndCiTest {
    private static final String LOOSE = "struct s { char a; long b; char c; };\n";

    @TempDir
    Path folder;

    private static Truesize.Run audit(String source, Object... more) {
        return Truesize.pipe(source, "audit", "-", "--target", "arm64-macos", List.of(more));
    }

    @Test
    void aSavingIsCarriedIntoWhatHoldsItAndRanksByThat() {
        String source = LOOSE + "struct span { char a; int b; char c; }; struct table { struct span rows[100]; };";
        Truesize.Run run = audit(source, "--format", "json").exits(0);
        assertThat(Truesize.objects(run.target(0), "types")
                        .getFirst()
                        .get("name")
                        .getAsString())
                .isEqualTo("struct span");
        assertThat(Truesize.find(run.type("struct span"), "carried", "name", "struct table")
                        .get("sizeSaved")
                        .getAsInt())
                .isEqualTo(400);
        assertThat(audit(source).text())
                .contains("struct table from 1200 to 800 bytes, and its block from 1280 to 896");
    }

    @Test
    void noBlockIsClaimedBeforeAFlexibleArray() {
        String source = "struct s { char a; long b; char c; long data[]; };";
        assertThat(audit(source).text()).contains("depends on the payload").doesNotContain("allocated by itself");
        assertThat(audit(source, "--format", "json")
                        .type("struct s")
                        .get("blockSaved")
                        .isJsonNull())
                .isTrue();
    }

    @Test
    void whatSavesLittleIsOneLine() {
        String source = "struct big { char a; long b[500]; char c; };";
        assertThat(audit(source).text()).contains("saves little in struct big").doesNotContain("/* moved */");
        assertThat(audit(source, "--advice", "all").text()).contains("/* moved */");
    }

    @Test
    void aGatePrintsOnlyFailuresAndCanAllowAllButGrowth() {
        Path baseline = folder.resolve("b.json");
        audit(LOOSE, "--write-baseline", baseline).exits(0);
        assertThat(audit(LOOSE, "--baseline", baseline).exits(0).out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("Rules: "),
                        line -> assertThat(line).startsWith("OK: "));
        String smaller = "struct s { long b; char a; char c; };";
        audit(smaller, "--baseline", baseline).exits(1);
        audit(smaller, "--baseline", baseline, "--only-growth").exits(0);
        assertThat(audit(LOOSE.replace("char c", "char c[9]"), "--baseline", baseline, "--only-growth")
                        .exits(1)
                        .out())
                .contains("\nerror: struct s");
    }

    @Test
    void sarifAndMarkdownGiveFileAndLine() {
        Path header = Tools.write(folder.resolve("a b.h"), "\n" + LOOSE);
        Path config = Tools.write(folder.resolve("truesize.toml"), "[budget.\"struct s\"]\nsize = 16");
        List<Object> input =
                List.of(header, "--target", "arm64-macos", "--config", config, "--advice", "all", "--format");
        List<JsonObject> results = Truesize.objects(
                Truesize.objects(Truesize.run("audit", input, "sarif").exits(1).json(), "runs")
                        .getFirst(),
                "results");
        assertThat(results)
                .extracting(result -> result.get("level").getAsString())
                .containsExactly("error", "note");
        assertThat(results)
                .allSatisfy(result -> assertThat(result.get("locations").toString())
                        .contains("a%20b.h\"},\"region\":{\"startLine\":2}"));
        assertThat(Truesize.run("audit", input, "markdown").exits(1).out())
                .startsWith("**FAILED")
                .contains("a b.h:2", "| 24 to 16 bytes, and its block from 32 to 16 |");
    }
}
