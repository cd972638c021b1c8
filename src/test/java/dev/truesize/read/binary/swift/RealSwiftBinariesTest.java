package dev.truesize.read.binary.swift;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.NpmPackages;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs that Apple's compiler built, whose stored figures are the witness. */
class RealSwiftBinariesTest {
    @Test
    void swiftLint() {
        Truesize.Run run = Truesize.run("audit", NpmPackages.swiftLint(), "--format", "json")
                .exits(0);
        List<JsonObject> types = swiftTypes(run.target(0));
        assertThat(kinds(types)).isEqualTo(Map.of("struct", 1289L, "enum", 338L, "class", 346L));
        assertThat(types).filteredOn(RealSwiftBinariesTest::hasStoredFigures).hasSize(1670);
        assertThat(types).filteredOn(RealSwiftBinariesTest::isTheCompilers).isEmpty();
        assertThat(Truesize.objects(run.target(0), "skipped")).isEmpty();
        assertThat(memberTypes(types))
                .contains("[String: Any]", "ParsingError?", "any Reporter.Type")
                .noneMatch(type -> type.matches(".*(\\$|_Tt|\\p{Cntrl}|cannot read|only at run time).*"));
    }

    /** The release build is stripped, and the types of some properties are named only by the dSYMs in the xcframework. */
    @Test
    @Tag("thorough")
    void expoModulesCore() {
        assertThat(typesOfEachTarget(NpmPackages.expoModulesCore())).hasSize(3).allSatisfy(types -> {
            assertThat(kinds(types)).isEqualTo(Map.of("struct", 102L, "enum", 41L, "class", 217L));
            assertThat(types)
                    .filteredOn(RealSwiftBinariesTest::hasStoredFigures)
                    .hasSize(216)
                    .noneMatch(RealSwiftBinariesTest::isTheCompilers);
        });
    }

    @Test
    @Tag("thorough")
    void viewsOfSwiftUi() {
        assertThat(typesOfEachTarget(NpmPackages.expoUi()))
                .hasSize(3)
                .allSatisfy(types -> assertThat(types)
                        .filteredOn(RealSwiftBinariesTest::hasStoredFigures)
                        .hasSize(368)
                        .noneMatch(RealSwiftBinariesTest::isTheCompilers));
    }

    /** The model is not told which enums are {@code @objc}. A class of Core Foundation is named as a struct would be. */
    @Test
    @Tag("thorough")
    void staticLibraries() {
        assertThat(typesOfEachTarget(NpmPackages.smartlook())).hasSize(3).allSatisfy(types -> {
            assertThat(types).extracting(type -> type.get("name")).doesNotHaveDuplicates();
            assertThat(memberTypes(types)).contains("CGImageRef");
            assertThat(kinds(types.stream()
                            .filter(RealSwiftBinariesTest::isTheCompilers)
                            .toList()))
                    .isEqualTo(Map.of("enum", 3L));
        });
    }

    private static List<List<JsonObject>> typesOfEachTarget(Path framework) {
        JsonObject shown =
                Truesize.run("show", framework, "--format", "json").exits(0).json();
        return Truesize.objects(shown, "targets").stream()
                .map(RealSwiftBinariesTest::swiftTypes)
                .toList();
    }

    private static List<JsonObject> swiftTypes(JsonObject target) {
        return Truesize.objects(target, "types").stream()
                .filter(type -> type.has("language"))
                .toList();
    }

    private static Map<String, Long> kinds(List<JsonObject> types) {
        return types.stream()
                .collect(Collectors.groupingBy(type -> type.get("kind").getAsString(), Collectors.counting()));
    }

    private static Set<String> memberTypes(List<JsonObject> types) {
        return types.stream()
                .flatMap(type -> Truesize.objects(type, type.has("cases") ? "cases" : "fields").stream())
                .filter(member -> !member.get("type").isJsonNull())
                .map(member -> member.get("type").getAsString())
                .collect(Collectors.toSet());
    }

    private static boolean hasStoredFigures(JsonObject type) {
        return type.get("confirmed").getAsBoolean();
    }

    private static boolean isTheCompilers(JsonObject type) {
        return type.get("basis").getAsString().equals("compiler");
    }
}
