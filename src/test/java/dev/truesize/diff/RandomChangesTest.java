package dev.truesize.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One random edit to random types must come out with the edit's grade, and be told of the edited type alone. */
class RandomChangesTest {
    private static final RandomChange.Edit[] EDITS = RandomChange.Edit.values();
    private static final String TARGETS = "x86_64-linux,x86_64-windows,i386-linux";

    @TempDir
    Path folder;

    private static Stream<RandomChange> changes(int ofEachEdit) {
        return IntStream.range(0, ofEachEdit * EDITS.length)
                .mapToObj(seed -> RandomChange.of(seed, EDITS[seed % EDITS.length]));
    }

    static Stream<RandomChange> aHeaderForEachChange() {
        return changes(3);
    }

    @ParameterizedTest(name = "[{index}]")
    @MethodSource
    @Tag("thorough")
    void aHeaderForEachChange(RandomChange change) {
        Changes found = Changes.between(
                        Tools.write(folder.resolve("old.h"), change.before()),
                        Tools.write(folder.resolve("new.h"), change.after()))
                .exits(change.edit().breaks ? 1 : 0);
        assertGraded(List.of(change), found, 1);
    }

    /** The families share no type, so one run serves many. */
    @Test
    void fromSourceFromABaselineAndFromLibraries() {
        List<RandomChange> changes = changes(Effort.of(4, 50)).toList();
        Path before = Tools.write(
                folder.resolve("old.c"),
                changes.stream().map(RandomChange::before).collect(joining()));
        Path after = Tools.write(
                folder.resolve("new.c"),
                changes.stream().map(RandomChange::after).collect(joining()));
        assertGraded(changes, Changes.between(before, after, "--target", TARGETS), 3);

        Path baseline = folder.resolve("old.json");
        Truesize.run("audit", before, "--advice", "none", "--target", "arm64-macos", "--write-baseline", baseline)
                .exits(0);
        assertGraded(changes, Changes.between(baseline, after), 1);

        Tools.needLinux();
        assertGraded(changes, Changes.between(library(before), library(after)), 1);
    }

    private static Path library(Path source) {
        Path library = Path.of(source + ".so");
        Tools.succeed(Tools.program("gcc"), "-g", "-shared", "-fPIC", source, "-o", library);
        return library;
    }

    private static void assertGraded(List<RandomChange> changes, Changes found, int targets) {
        List<JsonObject> all = found.all();
        assertThat(found.notCompared()).isEmpty();
        for (RandomChange change : changes) {
            List<JsonObject> own = all.stream()
                    .filter(one -> Changes.text(one, "type").contains(change.suffix()))
                    .toList();
            String story = "%s of%n%sto%n%sgave %s".formatted(change.edit(), change.before(), change.after(), own);
            assertThat(own.stream().map(one -> Changes.text(one, "type")).distinct())
                    .as(story)
                    .containsExactly(change.cause());
            assertThat(own.stream()
                            .filter(one -> Changes.text(one, "grade").equals("breaking"))
                            .map(one -> Changes.text(one, "target"))
                            .distinct())
                    .as(story)
                    .hasSize(change.edit().breaks ? targets : 0);
        }
    }
}
