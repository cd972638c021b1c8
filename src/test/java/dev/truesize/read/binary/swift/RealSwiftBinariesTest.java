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

    /** The release build is stripped, so without its dSYM the types of some properties have no name. */
    @Test
    @Tag("thorough")
    void expoModulesCore() {
        Path framework = NpmPackages.expoModulesCore("release");
        List<JsonObject> targets = Truesize.objects(
                Truesize.run("show", framework, "--format", "json").exits(0).json(), "targets");
        assertThat(targets).hasSize(3).allSatisfy(target -> {
            List<JsonObject> types = swiftTypes(target);
            assertThat(kinds(types)).isEqualTo(Map.of("struct", 102L, "enum", 41L, "class", 217L));
            assertThat(types)
                    .filteredOn(RealSwiftBinariesTest::hasStoredFigures)
                    .hasSize(216);
            assertThat(types)
                    .filteredOn(RealSwiftBinariesTest::isTheCompilers)
                    .hasSize(22)
                    .allSatisfy(type -> assertThat(memberTypes(List.of(type))).contains("(named only at run time)"));
        });
        Path device = framework.resolve("ios-arm64");
        assertThat(swiftTypes(Truesize.run(
                                "show",
                                device.resolve("ExpoModulesCore.framework"),
                                device.resolve("dSYMs/ExpoModulesCore.framework.dSYM"),
                                "--format",
                                "json")
                        .target(0)))
                .filteredOn(RealSwiftBinariesTest::hasStoredFigures)
                .hasSize(216)
                .noneMatch(RealSwiftBinariesTest::isTheCompilers);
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
