package dev.truesize.read.binary.objc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.audit.Audit;
import dev.truesize.audit.AuditRequest;
import dev.truesize.audit.AuditResult;
import dev.truesize.audit.AuditText;
import dev.truesize.audit.gate.Gate;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Verdict;
import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.binary.CompiledInput;
import dev.truesize.read.binary.container.Inventory;
import dev.truesize.report.Style;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.show.ShowText;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that clang and the linker build here, in each encoding of pointers. */
class MachOTest {
    private static final String BASE = """
        __attribute__((objc_root_class)) @interface NSObject { Class isa; } @end
        @interface Base : NSObject { char tag; } @end
        """;
    private static final String SOURCE = BASE + """
        @protocol Named @end
        struct pair { short low; double high; };
        @interface Thing : Base <Named> { char kind; struct pair range; unsigned a : 3, b : 9; Base *parent; float weights[3]; }
        @property(nonatomic) int count;
        @end
        @implementation Thing
        + (int)total { return 0; }
        @end
        """;
    private static final String IMPLEMENTED = SOURCE + "@implementation Base @end\n";
    private static final int LC_UUID = 0x1b;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "arm64-macos, -c",
        "x86_64-macos, -c",
        "arm64-ios, -c",
        "arm64-macos, -no_fixup_chains",
        "x86_64-macos, -no_fixup_chains",
        "arm64-macos, -fixup_chains",
        "x86_64-macos, -fixup_chains"
    })
    void readsWhatTheCompilerStored(String target, String kind) {
        Path file = build("thing", IMPLEMENTED, Targets.named(target), kind);
        Truesize.Run shown = Truesize.run("show", file, "--format", "json").exits(0);
        assertThat(shown.target(0).get("target").getAsString()).isEqualTo(target);
        assertThat(Truesize.objects(shown.type("Thing"), "fields"))
                .map(field -> field.get("type").getAsString() + " "
                        + field.get("name").getAsString() + " " + field.get("bitOffset"))
                .containsExactly(
                        "char kind 72",
                        "struct pair range 128",
                        "unsigned int a 256",
                        "unsigned int b 259",
                        "Base * parent 320",
                        "float[3] weights 384",
                        "int _count 480");
        assertThat(Truesize.run("classes", file).exits(0).out())
                .contains("Thing : Base", "protocols: Named", "properties: count", "setCount:", "class methods: total");
    }

    @Test
    void aBundleSlidesAClassPastASuperclassInItsFramework() throws IOException {
        Path app = Files.createDirectories(folder.resolve("My App.app/Contents/Frameworks"));
        Files.move(build("thing", SOURCE, Targets.ARM64_MACOS, "-fixup_chains"), app.resolveSibling("Main"));
        Files.move(
                build(
                        "base",
                        BASE + "@implementation Base { double hidden[2]; } @end",
                        Targets.ARM64_MACOS,
                        "-no_fixup_chains"),
                app.resolve("Base"));
        JsonObject thing = Truesize.run("show", folder.resolve("My App.app"), "--format", "json")
                .exits(0)
                .type("Thing");
        assertThat(Truesize.offsets(thing)).startsWith(33, 40);
        assertThat(thing.get("instanceSize").getAsInt()).isEqualTo(88);
    }

    @Test
    void decodesADumpWithTheStoredTypes() {
        assertThat(Truesize.pipe(
                                "0x1000: 0x0000000100008000 0x0000000000004100\n0x1010: 0x000000000000fffe 0x3ff8000000000000\n",
                                "decode",
                                build("thing", IMPLEMENTED, Targets.ARM64_MACOS, "-c"),
                                "--type",
                                "Thing",
                                "--dump",
                                "-")
                        .exits(0)
                        .out())
                .containsPattern("range.low +-2")
                .containsPattern("range.high +1.5");
    }

    @Test
    void marksAClassThatSwiftLaysOutAtRunTime() throws IOException {
        byte[] file = Files.readAllBytes(build("base", BASE + "@implementation Base @end", Targets.ARM64_MACOS, "-c"));
        // Its class_ro_t starts with no flags, instanceStart 8 and instanceSize 9.
        file[find(file, 0, 8, 9)] = 1 << 6;
        assertThat(Truesize.run("show", Files.write(folder.resolve("swift.o"), file))
                        .exits(0)
                        .out())
                .contains("a Swift class whose size is set at run time", "malloc_size unknown");
        assertThat(ObjCClassNames.readable("_TtC11ApertureCLI4Once")).isEqualTo("ApertureCLI.Once");
    }

    @Test
    void refusesEncryptedAndCutFiles() throws IOException {
        byte[] file = Files.readAllBytes(build("thing", IMPLEMENTED, Targets.ARM64_MACOS, "-fixup_chains"));
        assertThat(Truesize.run("show", Files.write(folder.resolve("cut"), Arrays.copyOf(file, file.length / 2)))
                        .refusal())
                .contains("cut: this file is damaged or cut short");
        // LC_ENCRYPTION_INFO_64 is as long as LC_UUID.
        ByteBuffer.wrap(file)
                .order(ByteOrder.LITTLE_ENDIAN)
                .position(find(file, LC_UUID, 24))
                .putInt(0x2c)
                .putInt(24)
                .putInt(0)
                .putInt(0)
                .putInt(1);
        assertThat(Truesize.run("audit", Files.write(folder.resolve("store"), file))
                        .refusal())
                .contains("encrypted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-no_fixup_chains", "-fixup_chains"})
    void damageEndsInAResultOrARefusal(String kind) throws IOException {
        byte[] whole = Files.readAllBytes(build("thing", IMPLEMENTED, Targets.ARM64_MACOS, kind));
        int[] used = IntStream.range(4, whole.length)
                .filter(at -> whole[at] != 0 || whole[at - 1] != 0 || whole[at - 4] != 0)
                .toArray();
        Random random = new Random(6);
        Path file = folder.resolve("damaged");
        int refused = 0;
        int rounds = Effort.of(300, 3000);
        for (int round = 0; round < rounds; round++) {
            byte[] damaged = whole.clone();
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                damaged[used[random.nextInt(used.length)]] =
                        (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(3) - 1);
            }
            Files.write(file, round % 20 == 0 ? Arrays.copyOf(damaged, random.nextInt(damaged.length)) : damaged);
            try {
                CompiledInput binaries = new CompiledInput(Inventory.of(file), _ -> true, List.of(new ObjCReader()));
                List<Prediction> read = binaries.targets().stream()
                        .map(target -> Prediction.of(
                                Abi.of(target),
                                Allocators.named("xzone", target),
                                binaries.read(target, Selection.ALL).declarations()))
                        .toList();
                PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
                new ShowText(nowhere, Style.PLAIN, new SheetOptions(true, true)).print(read);
                new AuditText(nowhere, Style.PLAIN)
                        .print(new AuditResult(
                                Audit.of(read, null, List.of()),
                                AuditRequest.Extent.ALL,
                                null,
                                new Gate(0, 0, List.of()),
                                Verdict.of(new Account(), false)));
            } catch (InputException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(rounds / 10, rounds - rounds / 30);
    }

    private Path build(String name, String source, Target target, String kind) {
        Path output = folder.resolve(name);
        List<String> link = kind.equals("-c")
                ? List.of("-c")
                : List.of(
                        "-dynamiclib",
                        "-nostdlib",
                        "-Wl,-undefined,dynamic_lookup," + kind,
                        Host.current().isMac() ? "-lobjc" : "-fuse-ld=lld",
                        "-mmacosx-version-min=13");
        Tools.clang(target, "-w", link, Tools.write(folder.resolve(name + ".m"), source), "-o", output);
        return output;
    }

    private static int find(byte[] file, int... words) {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        return IntStream.iterate(0, at -> at + 4)
                .filter(at -> IntStream.range(0, words.length).allMatch(i -> bytes.getInt(at + 4 * i) == words[i]))
                .findFirst()
                .orElseThrow();
    }
}
