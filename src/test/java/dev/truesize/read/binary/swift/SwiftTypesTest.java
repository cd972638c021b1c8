package dev.truesize.read.binary.swift;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every job on Swift's types, with metadata that the test writes. */
class SwiftTypesTest {
    private static final String DATE = "{$s10Foundation4DateVMn}";

    @TempDir
    Path folder;

    static SwiftModule app() {
        return new SwiftModule("App")
                .protocol("Drawable", false)
                .protocol("Delegate", true)
                .struct("Item", "seen:Sb", "count:SiSg", "name:SSSg", "pinned:Sb")
                .stored("Item", 41, 8, Integer.MAX_VALUE - 1, 0, 8, 24, 40)
                .struct("Pair", SwiftModule.GENERIC, "first:x", "second:q_")
                .struct("Stamp", "on:Sb", "when:" + DATE)
                .enumeration("Event", "open:{Item}", "scroll:Sd", "*again:{Event}", "close")
                .type("Cell", 0, "", "hidden:Sb", "item:{Item}", "tag:Si", "dirty:Sb")
                .storedClass("Cell", 81, 16, 24, 72, 80)
                .type("Box", SwiftModule.GENERIC, "", "value:x")
                .type("Flag", SwiftModule.AT_RUN_TIME, "{Box}y{Pair}ySiSbGG", "on:Sb")
                .type("View", SwiftModule.AT_RUN_TIME, "So6UIViewC", "shape:{Drawable}_p", "delegate:{Delegate}_pSgXw");
    }

    @ParameterizedTest
    @CsvSource({"arm64-macos, -fixup_chains", "x86_64-macos, -no_fixup_chains", "arm64-macos, -c", "x86_64-macos, -c"})
    void everyKindOfFileGivesTheSameTypes(String target, String kind) {
        Tools.needBackEnd(Targets.named(target));
        Path file = SwiftModule.build(app().assembly(), folder.resolve("App"), Targets.named(target), kind);
        Truesize.Run run = Truesize.run("show", file, "--format", "json").exits(0);
        assertThat(Truesize.objects(run.target(0), "types")).hasSize(8);
        for (String name : List.of("App.Item", "App.Cell")) {
            assertThat(run.type(name).toString())
                    .contains("\"language\":\"swift\"", "\"confirmed\":true", "\"basis\":\"model\"");
        }
        assertThat(Truesize.offsets(run.type("App.Cell"))).containsExactly(16, 24, 72, 80);
        assertThat(run.type("App.Stamp").get("inexactBecause").getAsString()).contains("Foundation.Date");
    }

    /** A compiler leaves the pointer to another object's descriptor for the linker to make. */
    @ParameterizedTest
    @CsvSource({"arm64-macos, @GOT - .", "x86_64-macos, @GOTPCREL + 4"})
    void objectsReferToOneAnotherAndKeepTheirPrivateTypesApart(String target, String throughGot) {
        Tools.needBackEnd(Targets.named(target));
        String first =
                withPrivateKey(new SwiftModule("App").struct("Key", "id:Sb").struct("Small", "key:{Key}"));
        String second = withPrivateKey(new SwiftModule("App")
                        .struct("Key", "id:SS")
                        .struct("Large", "key:{Key}", "small:{$s3App5SmallVMn}"))
                .replaceAll(
                        "\\.long _slot\\d+ - \\.", Matcher.quoteReplacement(".long \"_$s3App5SmallVMn\"" + throughGot));
        Truesize.Run run = Truesize.run(
                "show",
                SwiftModule.build(first, folder.resolve("a.o"), Targets.named(target), "-c"),
                SwiftModule.build(second, folder.resolve("b.o"), Targets.named(target), "-c"),
                "--format",
                "json");
        assertThat(run.type("App.Large").get("size").getAsInt()).isEqualTo(17);
        assertThat(Truesize.objects(run.target(0), "skipped")).isEmpty();
    }

    /** The parent of a private type is an anonymous context. */
    static String withPrivateKey(SwiftModule module) {
        return module.assembly()
                .replace("_Key: .long 81, _module - .", "_file: .long 2, _module - .\n_Key: .long 81, _file - .");
    }

    @Test
    void explainsOptionalsAndTailPadding() {
        assertThat(show("Item", "--explain").text())
                .contains(
                        "Int? takes 9: Int has no unused pattern of bits (no extra inhabitant) for nil",
                        "String? takes 16: String has patterns of bits that are no value",
                        "size 41 (14 lost to padding), stride 48, align 8");
        assertThat(show("Flag", "--explain", "--expand").text())
                .contains("16 9 Pair<Int, Bool> value from Box", "25 1 Bool on", "unconfirmed");
    }

    @Test
    void figuresThatTheModelDoesNotReproduceAreTheCompilersAndAreCarried() {
        Path file = new SwiftModule("App")
                .struct("Aligned", "a:Sb", "b:Si")
                .stored("Aligned", 24, 16, 254, 0, 16)
                .struct("Outer", "flag:Sb", "inner:{Aligned}")
                .link(folder);
        Truesize.Run run = Truesize.run("audit", file, "--format", "json");
        assertThat(run.type("App.Aligned").toString()).contains("\"basis\":\"compiler\"", "\"search\":\"compiler\"");
        assertThat(Truesize.offsets(run.type("App.Aligned"))).containsExactly(0, 16);
        assertThat(Truesize.offsets(run.type("App.Outer"))).containsExactly(0, 16);
        assertThat(Truesize.run("show", file).text()).contains("These figures are the compiler's");
    }

    @Test
    void anUnknownSizeLeavesLaterOffsetsUnknown() {
        Path file = new SwiftModule("App")
                .struct("Job", SwiftModule.AT_RUN_TIME, "id:Si", "log:{$s2os6LoggerVMn}", "done:Sb")
                .link(folder);
        assertThat(Truesize.run("show", file).text())
                .contains(
                        "0 8 Int id",
                        "? ? Logger log",
                        "? 1 Bool done",
                        "NOT EXACT: it holds os.Logger",
                        "size unknown");
        JsonObject type = Truesize.run("show", file, "--format", "json").type("App.Job");
        assertThat(type.get("size").isJsonNull()).isTrue();
        assertThat(Truesize.find(type, "fields", "name", "done")
                        .get("bitOffset")
                        .isJsonNull())
                .isTrue();
        Truesize.run("audit", file, "--strict").exits(3);
    }

    @Test
    void underAFrameworksClassThePropertiesSlide() {
        assertThat(show("View").text()).contains("+0 40 any Drawable shape", "+40 16 weak (any Delegate)? delegate");
        assertThat(show("View", "--superclass-size", "UIView=401").text())
                .contains("408 40 any Drawable shape shifted 400", "instance size 464");
    }

    @Test
    void aSuperclassInAnotherFrameworkOfTheAppIsFound() throws IOException {
        Path bundle = Files.createDirectories(folder.resolve("My.app/Frameworks/Kit.framework"));
        new SwiftModule("Kit").type("Base", 0, "", "on:Sb").link(bundle);
        Path main = new SwiftModule("App")
                .type("Leaf", SwiftModule.AT_RUN_TIME, "{$s3Kit4BaseCMn}", "off:Sb")
                .link(folder.resolve("My.app"));
        assertThat(Truesize.offsets(Truesize.run("show", folder.resolve("My.app"), "--format", "json")
                        .type("App.Leaf")))
                .containsExactly(17);
        assertThat(Truesize.run("show", main).text()).contains("NOT EXACT: its ancestor Kit.Base is not in the input");
    }

    @Test
    void auditOrdersPropertiesAndCarriesTheSaving() {
        Path counts = Tools.write(folder.resolve("heap.txt"), """
            COUNT      BYTES       AVG   CLASS_NAME      TYPE    BINARY
            =====      =====       ===   ==========      ====    ======
             1000      96000      96.0   Cell            Swift   App
            """);
        Path file = app().link(folder);
        Truesize.Run run = Truesize.run("audit", file, "--counts", counts, "--format", "json");
        assertThat(run.type("App.Item").toString())
                .contains("\"bestSize\":27", "\"bestStride\":32", "\"sizeSaved\":16", "\"name\":\"App.Cell\"");
        assertThat(run.type("App.Cell").toString()).contains("\"blockSaved\":16", "\"totalSaved\":16000");
        assertThat(run.type("App.Event").get("largeCase").toString()).contains("\"name\":\"open\"", "\"size\":41");
        assertThat(Truesize.run("audit", file).text())
                .contains("var name: String?", "memberwise initialiser", "@frozen", "App.Event open 41 8")
                .doesNotContain("clang");
        assertThat(Truesize.run("audit", file, "--format", "html").out()).contains("The case open makes it large");
        assertThat(Truesize.run("audit", file, "--fix").refusal()).contains("needs source");
    }

    @Test
    void noOrderIsAdvisedThatTakesTheHoleInWhichAnEnumKeepsItsTag() {
        SwiftModule module = new SwiftModule("App").struct("Test", "a:s4Int8V", "id:Si", "b:s4Int8V");
        assertThat(audited(module, "App.Test").get("sizeSaved").getAsInt()).isEqualTo(8);
        module.struct("Event", "kind:s4Int8V", "x:Si", "y:Si").enumeration("Record", "test:{Test}", "event:{Event}");
        assertThat(audited(module, "App.Test").toString()).contains("\"sizeSaved\":0", "\"search\":\"holder-grows\"");
    }

    @Test
    void oneOfTwoLargeCasesIsNotBlamed() {
        SwiftModule module = new SwiftModule("App").enumeration("Action", "first:SS_S5St", "second:SS_S4St");
        assertThat(audited(module, "App.Action").has("largeCase")).isFalse();
    }

    private JsonObject audited(SwiftModule module, String type) {
        return Truesize.run("audit", module.link(folder), "--format", "json").type(type);
    }

    /** Under NSObject the 8 bytes before an actor's storage are its reference counts, and no hole. */
    @Test
    void nothingIsMovedBeforeAnActorsStorage() {
        Path file = new SwiftModule("App")
                .type("Store", SwiftModule.AT_RUN_TIME, "So8NSObjectC", "$defaultActor:BD", "a:Sb", "count:Si", "b:Sb")
                .link(folder);
        assertThat(Truesize.run("show", file).text()).contains("8 8 (reference counts)", "instance size 129");
        assertThat(Truesize.run("audit", file, "--format", "json")
                        .type("App.Store")
                        .get("bestOrder")
                        .toString())
                .startsWith("[\"$defaultActor\"");
        assertThat(Truesize.run("audit", file).text()).contains("actor Store {").doesNotContain("$defaultActor");
    }

    @Test
    void aProtocolOfAnotherModuleIsObjectiveCsIfItHasNoDescriptor() {
        Path file = new SwiftModule("App")
                .struct("Spelled", "logger:3Kit6Logger_p")
                .struct("Described", "store:{$s3Kit5StoreMp}_p")
                .struct("Constrained", "list:3Kit4List_pSi7ElementRts_XP")
                .link(folder);
        Truesize.Run run = Truesize.run("show", file, "--format", "json");
        assertThat(run.type("App.Spelled").toString()).contains("\"size\":8,", "\"exact\":true");
        for (String name : List.of("App.Described", "App.Constrained")) {
            assertThat(run.type(name).toString()).contains("\"size\":40,", "\"exact\":false");
        }
    }

    @Test
    void doubtsOfOneKindShareASentence() {
        Path file = new SwiftModule("App")
                .struct("Entry", SwiftModule.GENERIC, "key:x", "value:q_", "when:" + DATE)
                .link(folder);
        assertThat(Truesize.run("show", file).text())
                .contains("the generic arguments A and B. It holds Foundation.Date, a system type");
    }

    @Test
    void aBaselineAndABudgetHoldSwiftTypes() {
        Path baseline = folder.resolve("layouts.json");
        Truesize.run("audit", new SwiftModule("App").struct("P", "x:Si").link(folder), "--write-baseline", baseline)
                .exits(0);
        Path grown = new SwiftModule("App").struct("P", "x:SiSg").link(folder);
        assertThat(Truesize.run("audit", grown, "--baseline", baseline).exits(1).text())
                .contains("App.P");
        Path config = Tools.write(folder.resolve("truesize.toml"), "[budget.\"App.*\"]\nsize = 8\n");
        assertThat(Truesize.run("audit", grown, "--config", config).exits(1).text())
                .contains("size 16 is over the budget of 8");
    }

    /** An earlier release knew a class by its name in the class list, and no figure of one that is laid out at run time. */
    @Test
    void aBaselineOfAnEarlierReleaseStillHolds() {
        String assembly = new SwiftModule("App")
                .type("Inner", 0, "", "on:Sb")
                .storedClass("Inner", 17, 16)
                .type("Dated", SwiftModule.AT_RUN_TIME, "", "when:" + DATE)
                .assembly()
                .replace("_TtC3App5Inner", "_TtCV3App5Outer5Inner");
        Path file = SwiftModule.build(assembly, folder.resolve("App"), Targets.ARM64_MACOS, "-fixup_chains");
        assertThat(Truesize.run("audit", file, "--baseline", Tools.resource("formats/baseline-swift-classes.json"))
                        .exits(0)
                        .text())
                .contains("1 type compared with the baseline");
    }

    @Test
    void classesShowsThoseThatAreMadeAtRunTime() {
        assertThat(Truesize.run("classes", app().link(folder)).text())
                .contains("App.Flag : App.Box", "values: isa, refCounts, value, on", "App.View : UIView");
    }

    @Test
    void showFindsHoldersAndOffsets() {
        Path file = app().link(folder);
        assertThat(Truesize.objects(
                        Truesize.run("show", file, "--containing", "Item", "--sort", "size", "--format", "json")
                                .target(0),
                        "types"))
                .extracting(type -> type.get("name").getAsString())
                .containsExactly("App.Cell", "App.Event");
        assertThat(show("Item", "--at", "16").text()).contains("App.Item 8 9 Int? count");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Item  | 1 2a 0 6968 e200000000000000 0                | count 42; name "hi"; seen true
        Item  | 0 0 1 0 0 1                                   | count nil; name nil; pinned true
        Shape | 4004000000000000 1                            | .square(2.5)
        Shape | 1 2                                           | .line
        Maybe | 0 ff                                          | shape nil
        Maybe | 0 2                                           | shape .point
        """)
    void decodeReadsOptionalsStringsAndCases(String type, String words, String expected) {
        Path file = app().enumeration("Shape", "circle:Sd", "square:Sd", "point", "line")
                .struct("Maybe", "shape:{Shape}Sg")
                .link(folder);
        String dump = Stream.of(words.split(" "))
                .map(word -> "0x" + "0".repeat(16 - word.length()) + word)
                .collect(Collectors.joining(" ", "0x1000: ", "\n"));
        assertThat(Truesize.pipe(dump, "decode", file, "--type", type, "--dump", "-")
                        .exits(0)
                        .text())
                .contains(expected.split("; "));
    }

    @Test
    void decodeReadsAnInstanceWithWhatItInherits() {
        String dump = "0x1000: 0x0000000100004000 0x0000000000000003 0xfffffffffffffffe 0x0000000000000100\n";
        assertThat(Truesize.pipe(dump, "decode", app().link(folder), "--type", "Flag", "--dump", "-")
                        .exits(0)
                        .text())
                .contains("(reference counts) 0x3", "value.first -2", "value.second false", "on true");
    }

    @Test
    void aFolderOfSwiftSourceSaysWhatToName() {
        Tools.write(folder.resolve("Sources/App/main.swift"), "struct P {}\n");
        assertThat(Truesize.run("audit", folder).refusal()).contains(".app", ".xcframework", ".build/release");
    }

    private Truesize.Run show(String type, String... options) {
        return Truesize.run("show", app().link(folder), "--type", type, List.of(options))
                .exits(0);
    }
}
