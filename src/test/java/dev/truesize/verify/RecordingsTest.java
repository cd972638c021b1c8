package dev.truesize.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingsTest {
    @TempDir
    static Path shared;

    @TempDir
    Path folder;

    private static Path header;
    private static String recording;

    @BeforeAll
    static void record() {
        header = Tools.write(shared.resolve("my header.h"), "struct s { char c; int i; unsigned bits : 3; };");
        Path file = shared.resolve("recording.txt");
        Truesize.run("verify", header, "--target", Tools.HOST, "--target", "arm64-ios", "--record", file)
                .exits(0);
        recording = Tools.read(file);
    }

    private Truesize.Run replay(String text, Object... more) {
        return Truesize.run("verify", header, "--replay", Tools.write(folder.resolve("r.txt"), text), List.of(more));
    }

    @Test
    void aRecordingDescribesItsMachine() {
        assertThat(recording)
                .startsWith("@truesize recording 1\n")
                .contains(
                        "about os ",
                        "about cpu ",
                        "about page-size ",
                        "about compiler ",
                        "about allocator ",
                        "@truesize declarations ")
                .doesNotContain(shared.toString());
    }

    @Test
    void recordingsAreReplayedInOneMatrix() {
        assertThat(replay(recording, "--require", "recorded").exits(0).out())
                .containsPattern("target +types +recorded")
                .containsPattern("arm64-ios +1 +8 agree")
                .containsPattern(Tools.HOST + " +1 +\\d+ agree +[\\d,]{4,} agree");
        assertThat(replay(recording, "--format", "markdown").exits(0).out()).contains("| arm64-ios | 1 | 8 agree |");
    }

    @Test
    void aFigureThatDiffersIsAMismatch() {
        assertThat(replay(recording.replace("member i offset=32", "member i offset=16"))
                        .exits(1)
                        .out())
                .containsPattern("struct s +i +bit offset +32 +16");
    }

    @Test
    void aConsoleLogIsTakenAsPasted() {
        String pasted = "\uFEFF(lldb) run\r\n"
                + recording
                        .replaceAll("(?m)^", "2026-01-02 10:00:00.123 App[41:7] ")
                        .replace("\n", "\r\n\r\n") + "Test Suite passed\r\n";
        assertThat(replay(pasted).exits(0).out()).isEqualTo(replay(recording).out());
    }

    @Test
    void aDamagedRecordingIsRefusedWithTheCause() {
        assertThat(replay(recording.substring(0, recording.length() / 2)).refusal())
                .containsPattern("r.txt:\\d+: the recording is truncated");
        assertThat(replay(recording.replaceFirst("@truesize member i.*\n", "")).refusal())
                .contains("truncated or edited");
        assertThat(replay(recording.replace("recording 1", "recording 2")).refusal())
                .contains("r.txt:1", "format version 2", "newer truesize");
        assertThat(replay("hello").refusal()).contains("not a recording");
    }

    @Test
    void otherDeclarationsAreRefusedButOtherCommentsAreNot() {
        Path file = Tools.write(folder.resolve("r.txt"), recording);
        assertThat(Truesize.pipe("struct s { char c; long i; unsigned bits : 3; };", "verify", "-", "--replay", file)
                        .refusal())
                .contains("of other declarations", "my header.h");
        Truesize.pipe(
                        "// 注释\r\nstruct s {\r\n char c; int i; unsigned bits : 3;\r\n};",
                        "verify",
                        "-",
                        "--replay",
                        file)
                .exits(0);
    }

    @Test
    void theFirstReleasesRandomRecordsAreStillThoseOfTheirSeed() {
        Truesize.run(
                        "verify",
                        "--random",
                        30,
                        "--seed",
                        9,
                        "--replay",
                        Tools.resource("formats/recording-v1-random.txt"),
                        "--strict")
                .exits(0);
    }

    @Test
    void aRecordingOfFormatVersionOneStillOpens() {
        Truesize.Run run = Truesize.run(
                        "verify", "--replay", Tools.resource("formats/recording-v1.txt"), "--format", "json")
                .exits(0);
        assertThat(Truesize.objects(run.json(), "targets"))
                .hasSize(2)
                .flatExtracting(target -> Truesize.objects(target, "evidence"))
                .allSatisfy(evidence -> {
                    assertThat(evidence.get("compared").getAsInt()).isGreaterThan(300);
                    assertThat(evidence.get("notes").toString())
                            .doesNotContain("nothing was recorded of built-in records.h");
                });
    }
}
