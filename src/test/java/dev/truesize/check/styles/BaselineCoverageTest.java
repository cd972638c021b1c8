package dev.truesize.check.styles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A baseline holds what was compared, what was not, and the values of each finding. */
class BaselineCoverageTest {
    private static final List<String> TARGET = List.of("--target", "arm64-ios");

    @TempDir
    Path folder;

    private Path baseline() {
        return folder.resolve("known.json");
    }

    @Test
    void eachVersionOpensAndTheNewestIsWritten() {
        Project project = new Project(folder).java("Api.java", "class Api { static final int MODE = 4, RETRIES = 1; }");
        Path header = project.c("api.h", "enum { MODE = 3 };");
        Path first = Tools.resource("formats/findings-v1.json");
        Path second = Tools.resource("formats/findings-v2.json");

        project.check(header, TARGET, "--strict", "--write-baseline", baseline())
                .exits(0);

        assertThat(baseline()).hasSameTextualContentAs(second);
        project.check(header, TARGET, "--strict", "--baseline", second).exits(0);
        assertThat(project.check(header, TARGET, "--baseline", first).exits(0).out())
                .contains("version 1");
        project.check(header, TARGET, "--strict", "--baseline", first).exits(3);
        project.java("Api.java", "class Api { static final int MODE = 4, RETRIES = 1, ADDED = 2; }");
        project.check(header, TARGET, "--strict", "--baseline", second).exits(3);
        project.check(project.c("api.h", "enum { MODE = 2 };"), TARGET, "--baseline", first)
                .exits(1);
    }

    @Test
    void callsLostWithAHelperClassMakeTheRunIncomplete() throws IOException {
        Project project = new Project(folder).java("Api.java", """
                import java.lang.foreign.*;
                class Api {
                    static class Helper { static FunctionDescriptor none() { return FunctionDescriptor.ofVoid(); } }
                    static final Object STOP = Linker.nativeLinker().downcallHandle(SymbolLookup.loaderLookup().findOrThrow("stop"), Helper.none());
                }
                """);
        Path header = project.c("api.h", "void stop(void);");
        project.check(header, TARGET, "--write-baseline", baseline()).exits(0);
        project.check(header, "--target", "x86_64-windows", "--baseline", baseline())
                .exits(3);

        Files.delete(project.classes().resolve("Api$Helper.class"));

        assertThat(Project.omitted(
                        project.check(header, TARGET, "--baseline", baseline()).exits(3)))
                .anyMatch(one -> one.startsWith("Api#stop: the baseline has it as compared"))
                .anyMatch(one -> one.contains("Api$Helper is not on the class path"));
    }

    @Test
    void aKnownFindingIsHeldByItsValuesAndNotByItsWords() {
        Project project = new Project(folder).java("Api.java", """
                import java.lang.foreign.*;
                class Api {
                    static final String NAME = "old";
                    static final Object SEEK = Linker.nativeLinker().downcallHandle(
                            SymbolLookup.loaderLookup().findOrThrow("seek"), FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));
                }
                """);
        String header = "#define NAME \"%s\"\nvoid seek(%s);";
        project.check(
                        project.c("api.h", header.formatted("new", "long offset")),
                        TARGET,
                        "--write-baseline",
                        baseline())
                .exits(0);

        project.check(project.c("api.h", header.formatted("new", "long renamed")), TARGET, "--baseline", baseline())
                .exits(0);
        Truesize.Run run = project.check(
                        project.c("api.h", header.formatted("newer", "void *offset")), TARGET, "--baseline", baseline())
                .exits(1);
        assertThat(Project.findings(run, "arm64-ios")).hasSize(2);
        project.check(project.c("api.h", header.formatted("new", "")), TARGET, "--baseline", baseline())
                .exits(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[1]",
                "{\"truesizeFindings\": 3, \"known\": []}",
                "{\"truesizeFindings\": 2, \"known\": []}",
                "{\"truesizeFindings\": 2, \"known\": [{}], \"compared\": [], \"omitted\": []}",
                "{\"truesizeFindings\": 2, \"known\": [], \"compared\": [{\"kind\": \"other\"}], \"omitted\": []}"
            })
    void aDamagedOrNewerBaselineIsRefusedByName(String text) {
        Project project = new Project(folder);
        assertThat(project.check(project.c("api.h", ""), "--baseline", project.c("known.json", text))
                        .refusal())
                .contains("known.json: ");
    }
}
