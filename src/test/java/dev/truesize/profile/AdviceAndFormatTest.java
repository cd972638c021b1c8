package dev.truesize.profile;

import static dev.truesize.profile.Programs.number;
import static dev.truesize.profile.Programs.profile;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.truesize.profile.result.ProfileFormat;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A profile's advice against the saving that is measured once it is followed, and a profile that was saved. */
class AdviceAndFormatTest {
    private static final Path FIXTURE = Tools.resource("formats/profile-v1.json");

    @TempDir
    Path folder;

    @Test
    void followingTheAdviceSavesWhatWasPredicted() {
        Programs programs = new Programs(folder);
        Path saved = folder.resolve("before.json");
        JsonObject before = profile("--save", saved, "--", programs.build("gcc", Programs.source("advice.c"), "-O2"))
                .exits(0)
                .json();
        JsonObject after = profile(
                        "--against",
                        saved,
                        "--",
                        programs.build("gcc", Programs.source("advice.c"), "-O2", "-DFOLLOWED"))
                .exits(0)
                .json();

        Map<String, String> expected = Map.of(
                "struct padded", "order the members",
                "struct wide", "spare was always null",
                "struct flagged", "the enum colour never passed 255",
                "advice.c:38 in main", "ask for 1 less");
        expected.forEach((subject, words) -> {
            JsonObject advice = Truesize.find(before, "advice", "subject", subject);
            assertThat(advice.get("change").getAsString()).contains(words);
            JsonObject change =
                    Truesize.find(after, "changes", "name", subject.startsWith("struct") ? subject : "(untyped)");
            assertThat(number(advice, "savedBytes")).isPositive().isEqualTo(-number(change, "blockBytes"));
        });
        assertThat(Truesize.find(before, "advice", "subject", "struct tight")
                        .get("change")
                        .getAsString())
                .contains("1 byte less");
        assertThat(Truesize.objects(before, "advice"))
                .extracting(advice -> -number(advice, "savedBytes"))
                .isSorted();
        assertThat(Truesize.run("profile", "--load", saved, "--format", "json").json())
                .isEqualTo(before);
    }

    @Test
    void oneObjectThatWasFreedLongAgoRulesOutANarrowing() {
        Path source = Tools.write(folder.resolve("values.c"), """
                #include <stdlib.h>
                struct inner { char a; long b; char c; };
                struct outer { struct inner in; long more; } *outer;
                struct row { long id, total, rank; _Bool a, b; } *row;
                struct flags { long x, y; int z; short w; _Bool open, dirty, shared; } *flags;
                int main(void) {
                    row = calloc(1, sizeof *row);
                    row->id = -1;
                    row->total = 1L << 40;
                    free(row);
                    for (int i = 0; i < 100; i++) {
                        row = calloc(1, sizeof *row);
                        row->id = row->total = row->rank = i;
                        flags = malloc(sizeof *flags);
                        *flags = (struct flags){-1, -1, -1, -1};
                        outer = calloc(1, sizeof *outer);
                    }
                }
                """);
        List<String> advice =
                Truesize.objects(
                                profile("--", new Programs(folder).build("gcc", source))
                                        .exits(0)
                                        .json(),
                                "advice")
                        .stream()
                        .map(one -> one.get("change").getAsString())
                        .toList();
        assertThat(advice)
                .anyMatch(change -> change.contains("101 objects, rank never passed 255"))
                .anyMatch(change -> change.contains("open, dirty, shared were only 0 or 1 and could share a byte"))
                .anyMatch(change -> change.contains("reorder struct inner inside it"))
                .noneMatch(change -> change.contains("id never") || change.contains("total never"));
    }

    @Test
    void theFirstVersionOfTheFormatOpensWhole() {
        String text = Tools.read(FIXTURE);
        assertThat(JsonParser.parseString(ProfileFormat.write(ProfileFormat.parse(text, "fixture"))))
                .isEqualTo(JsonParser.parseString(text));
        assertThat(Truesize.run("profile", "--load", FIXTURE).exits(0).text())
                .contains("struct wide 32 2,000 80,000", "not resident sizes", "evidence from one run");
    }

    @Test
    void auditTakesAProfileAsCounts() {
        Tools.needHeaders(Targets.X86_64_LINUX);
        assertThat(Truesize.run(
                                "audit",
                                Programs.source("advice.c"),
                                "--target",
                                "x86_64-linux",
                                "--allocator",
                                "glibc",
                                "--counts",
                                FIXTURE)
                        .exits(0)
                        .text())
                .contains("struct padded 40 -> 24 40 -> 24 16 16 1,000 16,000");
    }

    @Test
    void badInputIsRefusedBeforeAnythingRuns() {
        String text = Tools.read(FIXTURE);
        Map.of(
                        text.substring(0, text.length() / 2),
                        "cut short",
                        text.replace("\"truesizeProfile\": 1", "\"truesizeProfile\": 2"),
                        "of version 2",
                        text.replace("\"usage\"", "\"other\""),
                        "a key is missing",
                        text.replace("\"instances\"", "\"other\""),
                        "$.types[0].instances is missing",
                        text.replace("\"blockBytes\": ", "\"blockBytes\": -"),
                        "out of range",
                        "struct a,1",
                        "no saved profile")
                .forEach((content, message) -> assertThat(Truesize.run(
                                        "profile",
                                        "--against",
                                        Tools.write(folder.resolve("bad.json"), content),
                                        "--",
                                        "absent")
                                .refusal())
                        .contains("bad.json", message));
        assertThat(Truesize.run("profile", "./program").refusal()).contains("after --");
        assertThat(Truesize.run("profile", "--load", FIXTURE, "--at", "exit").refusal())
                .contains("was taken at peak");
        assertThat(Truesize.run("profile", "--save", folder.resolve("no/such.json"), "--", "absent")
                        .refusal())
                .contains("a folder that exists");
    }
}
