package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.google.gson.JsonObject;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds and runs programs before and after {@code --fix}, in their own build and in one that takes other branches. */
class GeneratedProgramsTest {
    private static final int PER_FILE = 250;

    @TempDir
    Path folder;

    private Path write(String language, String source) {
        return Tools.write(folder.resolve(language.equals("c") ? "project/m.c" : "project/m.cpp"), source);
    }

    private static List<String> standard(Path file) {
        return file.toString().endsWith(".c") ? List.of() : List.of("-std=c++20");
    }

    /** The output of each program. */
    private List<String> run(Path file) {
        Path executable = folder.resolve("program");
        Tools.succeed(
                Tools.clang().executable(),
                standard(file).isEmpty() ? List.of() : "--driver-mode=g++",
                standard(file),
                Tools.with(toolchain -> toolchain.installedHeaders(Tools.HOST).flags()),
                "-w",
                "-DOTHER_BUILD",
                file,
                "-o",
                executable);
        return List.of(Tools.succeed(executable).split("\nprogram \\d+: ", -1)).stream()
                .skip(1)
                .toList();
    }

    /** The outcome of each type that could be smaller. */
    private static Map<String, String> fix(Path file, Object... more) {
        JsonObject fix = Truesize.run(
                        "audit",
                        file.getParent(),
                        "--fix",
                        "--advice",
                        "all",
                        "--format",
                        "json",
                        List.of(more),
                        "--",
                        standard(file))
                .exits(0)
                .json()
                .getAsJsonObject("fix");
        Map<String, String> outcomes = new HashMap<>();
        Stream.of("reordered", "leftAlone")
                .flatMap(list -> Truesize.objects(fix, list).stream())
                .forEach(type -> outcomes.put(
                        type.get("name").getAsString(),
                        type.get("outcome").getAsString()
                                + (type.has("reason")
                                        ? ": " + type.get("reason").getAsString()
                                        : "")));
        return outcomes;
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "c++"})
    void eachWayHasItsOutcome(String language) {
        List<GeneratedPrograms.Program> programs = GeneratedPrograms.eachWayAlone(language);
        Path file = write(language, GeneratedPrograms.file(language, programs));
        List<String> before = run(file);
        Map<String, String> outcomes = fix(file);
        List<String> after = run(file);
        Map<String, String> expected =
                Map.of("safe", "safe", "doubt", "in-doubt", "breaks", "would-break", "ordered", "");
        assertAll(programs.stream().map(program -> () -> {
            GeneratedPrograms.Way way = program.ways().getFirst();
            assertThat(before.get(program.number())).as("%s", way).endsWith("status 0");
            assertThat(after.get(program.number())).as("%s", way).isEqualTo(before.get(program.number()));
            assertThat(outcomes.get(program.subjectOf(way))).as("%s", way).startsWith(expected.get(way.outcome()));
        }));
    }

    /** Otherwise the other tests could not fail. */
    @ParameterizedTest
    @ValueSource(strings = {"c", "c++"})
    void everyWayThatIsNotSafeDoesDependOnTheOrder(String language) {
        List<GeneratedPrograms.Program> programs = GeneratedPrograms.eachWayAlone(language);
        String source = GeneratedPrograms.file(language, programs);
        List<String> before = run(write(language, source));
        // The second member goes to the front, and the last one after it.
        List<String> after = run(write(
                language,
                source.replaceAll(
                        "(struct [TK][0-9_]+ (?:: H[0-9_]+ )?\\{ )([^;]+; )([^;]+; )((?:[^;()]+; )*)((?![^;]*\\[])[^;()]+; )",
                        "$1$3$5$2$4")));
        assertAll(programs.stream().map(program -> () -> {
            GeneratedPrograms.Way way = program.ways().getFirst();
            assertThat(after.get(program.number()).equals(before.get(program.number())))
                    .as("%s", way)
                    .isEqualTo(way.outcome().equals("safe"));
        }));
    }

    static Stream<Arguments> files() {
        return IntStream.range(0, Effort.of(1, 20)).mapToObj(seed -> Arguments.of(seed % 10 == 9 ? "c++" : "c", seed));
    }

    @ParameterizedTest
    @MethodSource("files")
    void randomProgramsBehaveAsBeforeAndTheHarmlessAreReordered(String language, int seed) {
        List<GeneratedPrograms.Program> programs =
                GeneratedPrograms.random(new SplittableRandom(seed), language, PER_FILE);
        Path file = write(language, GeneratedPrograms.file(language, programs));
        List<String> before = run(file);
        Map<String, String> outcomes = fix(file);
        List<String> after = run(file);
        assertThat(before).hasSize(PER_FILE);
        for (GeneratedPrograms.Program program : programs) {
            assertThat(after.get(program.number())).as(program.source()).isEqualTo(before.get(program.number()));
            program.ways().stream()
                    .filter(program::isHarmlessTo)
                    .forEach(way -> assertThat(outcomes.get(program.subjectOf(way)))
                            .as(program.source())
                            .isEqualTo("safe"));
        }
    }
}
