package dev.truesize.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @Test
    void aReleasesRecordingOfDerivedClassesOpensAndCountsWhatItsDigestLacks() {
        Path source = Tools.resource("formats/recording-v1-classes.hpp");
        Path stored = Tools.resource("formats/recording-v1-classes.txt");

        assertThat(Truesize.run("verify", source, "--replay", stored, "--strict")
                        .exits(3)
                        .text())
                .containsPattern("arm64-macos 15 85 agree x86_64-windows 15 85 agree")
                .contains(
                        "the definition of struct Derived",
                        "record it again",
                        "no mismatch; 12 of them compared only in part")
                .contains("clang 19's [arm64-macos]; clang 19's version of Microsoft's [x86_64-windows]")
                .doesNotContain("the definition of struct Plain");

        Path moved = Tools.write(
                folder.resolve("r.txt"), Tools.read(stored).replace("Sign<' '> offset=8", "Sign<' '> offset=16"));
        assertThat(Truesize.run("verify", source, "--replay", moved).exits(1).text())
                .contains("base Sign<' '> bit offset 8 16");
    }

    @Test
    void aNewRecordingOfDerivedClassesIsComplete() {
        Path source = Tools.resource("formats/recording-v1-classes.hpp");
        Path file = folder.resolve("r.txt");
        Truesize.run("verify", source, "--target", "arm64-macos", "--record", file)
                .exits(0);
        Truesize.run("verify", source, "--replay", file, "--strict").exits(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.cpp|class C { int k; public: C(); };",
                "a.cpp|template <class T> struct Box { T k; }; struct S { Box<int> box; };",
                "a.c|void f(void) { struct local { int k; } one; (void) one; }"
            })
    void aTypeOutsideTheFilesDigestIsIdentifiedToo(String name, String text) {
        Path source = Tools.write(folder.resolve(name), text);
        Path file = folder.resolve("r.txt");
        Truesize.run("verify", source, "--target", "arm64-macos", "--record", file)
                .exits(0);
        Truesize.run("verify", source, "--replay", file, "--strict").exits(0);

        Tools.write(source, text.replace("int", "float"));
        assertThat(Truesize.run("verify", source, "--replay", file).refusal()).contains("of other declarations");
    }

    @ParameterizedTest
    @ValueSource(strings = {"member i", "member i offset=32 wid", "member i offset=3x width=32"})
    void aDamagedMemberIsNotTakenForALongName(String line) {
        assertThat(replay(recording.replace("member i offset=32 width=32", line))
                        .refusal())
                .containsPattern("r.txt:\\d+: .*damaged");
    }

    @Test
    void theBlocksOfAnUnknownAllocatorAreNotCompared() {
        Tools.needLinux();
        String odd = Pattern.compile("block (\\d+) \\d+")
                .matcher(recording)
                .replaceAll(block -> "block $1 " + (Long.parseLong(block.group(1)) + 1001));
        assertThat(replay(odd, "--strict").exits(3).text()).contains("not compared: the sizes of blocks");
    }
}
