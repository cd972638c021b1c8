package dev.truesize;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.swift.SwiftFigures;
import dev.truesize.testing.Tools;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.truesize");

    /** From the ground up; the empty name is the root package. */
    private static final List<List<String>> ROWS = List.of(
            List.of("model", "token"),
            List.of("target"),
            List.of("malloc"),
            List.of("layout", "evidence"),
            List.of("ffm", "toolchain"),
            List.of("report", "binding"),
            List.of("input", "heap"),
            List.of("read"),
            List.of("witness"),
            List.of("predict"),
            List.of("advice", "compare"),
            List.of("show", "verify", "audit", "profile", "diff", "check", "generate", "decode", "doctor", "bench"),
            List.of("config"),
            List.of(""),
            List.of("cli"));

    private static String[] packages(List<List<String>> rows) {
        return rows.stream()
                .flatMap(List::stream)
                .map(name -> name.isEmpty() ? "dev.truesize" : "dev.truesize." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void everyPackageHasARow() {
        classes()
                .that()
                .resideOutsideOfPackage("..jextract..")
                .should()
                .resideInAnyPackage(packages(ROWS))
                .check(CLASSES);
    }

    @Test
    void aPackageUsesOnlyEarlierRows() {
        for (int row = 0; row < ROWS.size(); row++) {
            for (String name : packages(ROWS.subList(row, row + 1))) {
                String[] forbidden = Arrays.stream(packages(ROWS.subList(row, ROWS.size())))
                        .filter(other -> !other.equals(name))
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(name)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .allowEmptyShould(true)
                        .check(CLASSES);
            }
        }
    }

    @Test
    void noPackageAtAnyDepthIsInACycle() {
        slices().matching("dev.truesize.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theModelNeedsNoIoAndNoNativeCode() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(ROWS.subList(0, 4)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io..", "java.nio.file..", "java.lang.foreign..", "..jextract..")
                .check(CLASSES);
    }

    @Test
    void noReadersOwnTypesLeaveRead() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.truesize.read..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.truesize.read.*..")
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLineUsesPicocli() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
    }

    @Test
    void theLayoutRulesNeverSeeTheCompilersFigures() {
        noClasses()
                .that()
                .resideInAPackage("..layout..")
                .and()
                .haveNameNotMatching(".*\\.Compiler(Check|Figures).*")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(CompilerFigures.class)
                .check(CLASSES);
    }

    @Test
    void swiftsRulesNeverSeeTheStoredFigures() {
        noClasses()
                .that()
                .resideInAPackage("..layout..")
                .and()
                .haveNameNotMatching(".*\\.StoredCheck.*")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(SwiftFigures.class)
                .check(CLASSES);
    }

    @Test
    void libclangIsAskedForALayoutInOnePlace() {
        assertThat(Tools.filesUnder(Path.of("src/main/java/dev/truesize/read/source")).stream()
                        .filter(file -> Tools.read(file).matches("(?s).*clang_\\w*(SizeOf|AlignOf|OffsetOf).*"))
                        .map(file -> file.getFileName().toString()))
                .containsExactly("FigureReader.java");
    }

    @Test
    void onlyTheJdkWitnessIsShownALayout() {
        noClasses()
                .that()
                .resideInAPackage("..witness..")
                .and()
                .haveNameNotMatching(".*\\.Ffm(Witness|Figures).*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..layout..")
                .check(CLASSES);
    }

    @Test
    void processesAreStartedInOnePlace() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Child")
                .and()
                .doNotHaveSimpleName("Foreground")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class)
                .check(CLASSES);
    }
}
