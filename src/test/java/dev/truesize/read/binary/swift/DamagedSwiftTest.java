package dev.truesize.read.binary.swift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.advice.Suggestion;
import dev.truesize.audit.Audit;
import dev.truesize.audit.AuditWords;
import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.binary.CompiledInput;
import dev.truesize.read.binary.container.Inventory;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.container.Part;
import dev.truesize.read.binary.objc.ObjCReader;
import dev.truesize.report.Style;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.show.ShowJson;
import dev.truesize.show.ShowText;
import dev.truesize.target.Abi;
import dev.truesize.target.Targets;
import dev.truesize.testing.Effort;
import dev.truesize.testing.NpmPackages;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedSwiftTest {
    @TempDir
    Path folder;

    static Stream<Arguments> endlessTypesAreRefused() {
        SwiftModule doubling = new SwiftModule("App").struct("T0", "a:Si");
        for (int level = 1; level < 40; level++) {
            doubling.struct("T" + level, "a:{T" + (level - 1) + "}", "b:{T" + (level - 1) + "}");
        }
        SwiftModule chain = new SwiftModule("App").struct("T0", "a:Si");
        for (int level = 1; level < 2000; level++) {
            chain.struct("T" + level, "a:{T" + (level - 1) + "}");
        }
        String plain = new SwiftModule("App")
                .struct("P", "x:Si")
                .stored("P", 8, 8, 0, 0)
                .assembly();
        return Stream.of(
                Arguments.of(
                        new SwiftModule("App")
                                .struct("A", "b:{B}")
                                .struct("B", "a:{A}Sg")
                                .assembly(),
                        "holds or inherits from itself"),
                Arguments.of(
                        new SwiftModule("App")
                                .type("A", 0, "{B}")
                                .type("B", 0, "{A}")
                                .assembly(),
                        "inherits from itself"),
                Arguments.of(
                        new SwiftModule("App")
                                .struct("G", SwiftModule.GENERIC, "g:{G}yx_xtG")
                                .assembly(),
                        "generic arguments grow"),
                Arguments.of(
                        new SwiftModule("App")
                                .struct("P", "x:Si" + "Sg".repeat(5000))
                                .assembly(),
                        "nests more than 200 deep"),
                Arguments.of(new SwiftModule("App").struct("P", "x:S999999999i").assembly(), "10,000 parts"),
                Arguments.of(doubling.assembly(), "larger than 2 GB"),
                Arguments.of(chain.assembly(), "nests more than 200 types deep"),
                Arguments.of(plain.replace("81, _module - .", "81, _P - ."), "declared inside itself"),
                Arguments.of(plain.replace("12 << 16, 1", "12 << 16, 0x7fffffff"), "damaged"),
                Arguments.of(plain.replace("0, 0, 8, 8", "0, 0, 8, 64"), "does not fit its stride"),
                Arguments.of(plain + ".long 0x7ffffff0\n", "damaged"));
    }

    @ParameterizedTest(name = "[{index}] {1}")
    @MethodSource
    void endlessTypesAreRefused(String assembly, String message) {
        Path file = SwiftModule.build(assembly, folder.resolve("App"), Targets.ARM64_MACOS, "-fixup_chains");
        assertThat(Truesize.run("show", file).refusal()).contains(file + ": ", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-fixup_chains"})
    void damageEndsInAResultOrARefusal(String kind) throws IOException {
        byte[] whole = Files.readAllBytes(
                SwiftModule.build(SwiftTypesTest.app().assembly(), folder.resolve("App"), Targets.ARM64_MACOS, kind));
        int[] used = IntStream.range(4, whole.length)
                .filter(at -> whole[at] != 0 || whole[at - 1] != 0 || whole[at - 4] != 0)
                .toArray();
        Random random = new Random(24);
        Path file = folder.resolve("damaged");
        int refused = 0;
        int rounds = Effort.of(300, 5000);
        for (int round = 0; round < rounds; round++) {
            byte[] damaged = whole.clone();
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                damaged[used[random.nextInt(used.length)]] =
                        (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(3) - 1);
            }
            Files.write(file, round % 20 == 0 ? Arrays.copyOf(damaged, random.nextInt(damaged.length)) : damaged);
            try {
                report(file);
            } catch (InputException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(rounds / 30, rounds - rounds / 10);
    }

    @Test
    @Tag("thorough")
    void damageToRealMetadataEndsInAResultOrARefusal() throws IOException {
        Path original = NpmPackages.expoModulesCore().resolve("ios-arm64/ExpoModulesCore.framework/ExpoModulesCore");
        List<MachO.Section> sections = ((MachO)
                        ((Part.Opened) Inventory.of(original).getFirst()).object())
                .sections().stream()
                        .filter(section -> section.name()
                                .matches("__swift5_(types|typeref|fieldmd|builtin|assocty)|__constg_swiftt|__data"))
                        .toList();
        byte[] whole = Files.readAllBytes(original);
        Random random = new Random(24);
        int refused = 0;
        int rounds = 100;
        for (int round = 0; round < rounds; round++) {
            byte[] damaged = whole.clone();
            MachO.Section section = sections.get(round % sections.size());
            for (int left = 1 + random.nextInt(8); left > 0; left--) {
                damaged[(int) (section.fileOffset() + random.nextLong(section.size()))] = (byte) random.nextInt(256);
            }
            try {
                report(Files.write(folder.resolve("damaged"), damaged));
            } catch (InputException _) {
                refused++;
            }
        }
        assertThat(refused).isLessThan(rounds / 2);
    }

    private static void report(Path file) {
        CompiledInput binaries =
                new CompiledInput(Inventory.of(file), _ -> true, List.of(new ObjCReader(), new SwiftReader()));
        List<Prediction> read = binaries.targets().stream()
                .map(target -> Prediction.of(
                        Abi.of(target),
                        Allocators.named("xzone", target),
                        SwiftClassGraph.join(
                                binaries.read(target, Selection.ALL).declarations())))
                .toList();
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        SheetOptions everything = new SheetOptions(true, true);
        new ShowText(nowhere, Style.PLAIN, everything).print(read);
        ShowJson.print(read, everything, nowhere);
        Audit.of(read, null, List.of()).ranked().forEach(advice -> {
            AuditWords.verdict(advice);
            if (advice.savesSize()) {
                Suggestion.of(advice);
            }
        });
    }
}
