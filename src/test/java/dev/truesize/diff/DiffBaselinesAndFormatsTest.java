package dev.truesize.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.testing.browser.Browser;
import dev.truesize.testing.browser.Engine;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code diff} with each version of a baseline, and in each format. */
class DiffBaselinesAndFormatsTest {
    private static final Path FIXTURE = Tools.resource("formats/baseline-v3.json");
    private static final Path SOURCE = Tools.resource("formats/baseline-v3.hpp");
    private static final String V1 = "examples/sensor/v1";
    private static final String V2 = "examples/sensor/v2";

    @TempDir
    Path folder;

    @Test
    void versionThreeIsWrittenAsItsFixtureAndServesBothCommands() {
        Path written = folder.resolve("written.json");
        Truesize.run("audit", SOURCE, "--target", "arm64-macos", "--write-baseline", written)
                .exits(0);
        assertThat(written).hasSameTextualContentAs(FIXTURE);
        Changes same = Changes.between(FIXTURE, SOURCE, "--strict").exits(0);
        assertThat(same.lines()).isEmpty();
        assertThat(same.compared()).isEqualTo(6);

        Path changed = Tools.write(
                folder.resolve("changed.hpp"),
                Tools.read(SOURCE)
                        .replace("short x", "unsigned short x")
                        .replace("= 5", "= 6")
                        .replace("area(float)", "area(int)"));
        assertThat(Changes.between(FIXTURE, changed).exits(1).lines())
                .containsExactly(
                        "enum color: GREEN enumerator-value",
                        "struct point: x member-retyped",
                        "struct point: y member-retyped",
                        "struct shape: area(float) const signature");
        assertThat(Truesize.run("audit", changed, "--baseline", FIXTURE, "--strict", "--advice", "none")
                        .exits(0)
                        .out())
                .contains("OK: 4 types compared");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whatAnEarlyBaselineLacksIsNotCompared(int version) {
        String inner = version == 1 ? "" : ", \"at.x\": \"offset 0, size 4\"";
        Path baseline = Tools.write(folder.resolve("early.json"), """
                {"truesizeBaseline": %s, "targets": {"arm64-macos": {"allocator": "xzone", "types": {
                  "struct point": {"size": 4, "block": 16, "members": {"x": "offset 0, size 4"}},
                  "struct pin": {"size": 8, "block": 16, "members": {"at": "offset 0, size 4"%s, "id": "offset 4, size 4"}}}}}}
                """.formatted(version, inner));
        String header = "enum e { A }; struct point { %s x; }; struct pin { struct point at; int id; };";
        Path same = Tools.write(folder.resolve("same.h"), header.formatted("float"));
        Changes changes = Changes.between(baseline, same).exits(0);
        assertThat(changes.lines()).isEmpty();
        assertThat(changes.notCompared())
                .singleElement()
                .asString()
                .contains("the types of members", "version " + version);
        Changes.between(baseline, same, "--strict").exits(3);
        Changes grown = Changes.between(baseline, Tools.write(folder.resolve("grown.h"), header.formatted("double")))
                .exits(1);
        assertThat(grown.lines()).containsExactly("struct point: x member-resized", "struct point: size");
        assertThat(grown.reaches()).containsExactly("struct point > struct pin");
    }

    @Test
    void theReleasedBaselinesOpenOnEitherSide() {
        for (String name : new String[] {"formats/baseline-v1.json", "formats/baseline-v2.json"}) {
            assertThat(Changes.between(Tools.resource(name), Tools.resource(name))
                            .exits(0)
                            .compared())
                    .isPositive();
            Changes.between(FIXTURE, Tools.resource(name)).exits(1);
        }
    }

    @Test
    void aBaselineMayComeFromWindowsOrThroughAPipeAndADamagedOneIsRefused() {
        String text = Tools.read(FIXTURE);
        Truesize.pipe("\uFEFF" + text.replace("\n", "\r\n"), "diff", "-", FIXTURE, "--strict")
                .exits(0);
        Map.of(
                        text.substring(0, 300),
                        "cut short",
                        text.replace("= i16", "= x16"),
                        "is no type",
                        "```\n" + text,
                        "damaged",
                        text.replace(": 3,", ": 3.0,"),
                        "its version is 3.0",
                        text.replace("\"align\": 2,", ""),
                        "\"align\" is missing",
                        text.replace("\"source\"", "\"elsewhere\""),
                        "is none of",
                        text.replace("arm64-macos", "x86_64-linux"),
                        "nothing to compare")
                .forEach((damaged, cause) -> assertThat(
                                Truesize.pipe(damaged, "diff", "-", FIXTURE).refusal())
                        .contains(cause));
    }

    @Test
    void markdownAndSarif() {
        assertThat(Truesize.run("diff", V1, V2, "--format", "markdown").exits(1).out())
                .startsWith("**FAILED: 3 types compared")
                .contains(
                        "#### struct reading (examples/sensor/v2/sensor.h:5)",
                        "- breaking: value grew",
                        "\n    *       4     4  int32_t value");
        JsonObject run = Truesize.objects(
                        Truesize.run("diff", V1, V2, "--format", "sarif")
                                .exits(1)
                                .json(),
                        "runs")
                .getFirst();
        assertThat(Truesize.objects(run, "results").stream().map(result -> Changes.text(result, "level")))
                .containsExactly("error", "note");
        assertThat(run.toString()).contains("\"uri\":\"examples/sensor/v2/sensor.h\"},\"region\":{\"startLine\":5}");
    }

    @Test
    void thePageShowsTheCausesAndTheTypesThatTheyTouch() {
        try (Browser browser = new Browser(Engine.CHROMIUM, folder)) {
            browser.open(
                    Truesize.run("diff", V1, V2, "--format", "html").exits(1).out());
            assertThat(String.join("\n", browser.texts("#overview")))
                    .contains(
                            "FAILED: 3 types compared",
                            "breaking: value grew",
                            "reaches struct batch",
                            "FAHRENHEIT was added");
            assertThat(browser.texts("#list code")).containsExactlyInAnyOrder("struct reading", "struct batch");
            assertThat(String.join("\n", browser.texts(".card")))
                    .contains("sizeof")
                    .doesNotContain("allocator");
            browser.open(Truesize.run("diff", FIXTURE, FIXTURE, "--format", "html")
                    .exits(0)
                    .out());
            assertThat(String.join("\n", browser.texts("#overview"))).contains("no change");
        }
    }
}
