package dev.truesize.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import dev.truesize.verify.random.RandomObjCClasses;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The model of classes against what clang emits, and against the runtime where one runs. */
class ClassesAgreeTest {
    @ParameterizedTest
    @ValueSource(strings = {"arm64-macos", "x86_64-macos"})
    void randomHierarchies(String target) {
        int count = Effort.of(200, 1000);
        Truesize.Run run = Truesize.pipe(
                        new RandomObjCClasses(20_260_102, Targets.named(target), Tools.dialect()).source(count),
                        "verify",
                        "-",
                        "--type",
                        "C*",
                        "--target",
                        target,
                        "--format",
                        "json")
                .exits(0);
        assertThat(run.target(0).get("types").getAsInt()).isGreaterThan(2 * count);
        assertThat(run.evidence(0, "compiled").get("compared").getAsInt()).isGreaterThan(10 * count);
    }

    @Test
    void randomHierarchiesInTheHostsRuntime() {
        Truesize.Run run = Truesize.pipe(
                        new RandomObjCClasses(3, Tools.HOST, Tools.dialect()).source(Effort.of(50, 200)),
                        "verify",
                        "-",
                        "--target",
                        Tools.HOST,
                        "--require",
                        "executed,live",
                        "--format",
                        "json")
                .exits(0);
        assertThat(run.evidence(0, "executed").get("witness").getAsString()).endsWith("'s runtime");
        assertThat(run.evidence(0, "live").get("witness").getAsString()).endsWith("'s runtime");
    }

    @Test
    void theBuiltInSuiteAndASubclassInItsSuperclassesTail() {
        assertThat(Truesize.run("verify").exits(0).out()).contains("compared on 4 targets");
        assertThat(Truesize.run(
                                "verify",
                                Tools.resource("cases/15-ivars-in-super-tail.m"),
                                "--target",
                                "arm64-ios,arm64_32-watchos")
                        .exits(0)
                        .out())
                .contains("compared on 2 targets");
    }

    @Test
    void twoIvarsAtOneOffsetAreCalledACompilerFault() {
        int clang = Tools.clang().major();
        Assumptions.assumeTrue(
                !Host.current().isMac() && (clang == 19 || clang == 22),
                "the behaviour of this clang is not on record");
        Truesize.Run run = Truesize.run(
                        "verify", Tools.resource("cases/16-late-synthesized-ivars.m"), "--target", "arm64-ios")
                .exits(clang == 19 ? 1 : 0);
        assertThat(run.out().contains("overlapping ivars, a compiler fault: it shares its bytes with Vehicle._mass"))
                .isEqualTo(clang == 19);
    }

    @Test
    void aCompilerThatPacksClassesIsCaughtCompiledAndExecuted(@TempDir Path folder) {
        Truesize.Run run = Truesize.pipe(
                        "@interface A : NSObject { char _c; int _i; } @end",
                        "verify",
                        "-",
                        "--target",
                        Tools.HOST,
                        "--cc",
                        Tools.clangWith(folder, "-fpack-struct=2"),
                        "--format",
                        "json")
                .exits(1);
        assertThat(Truesize.objects(run.target(0), "mismatches"))
                .filteredOn(one -> one.get("figure").getAsString().equals("offset"))
                .extracting(one -> one.get("evidence").getAsString())
                .containsExactly("compiled", "executed");
    }

    @Test
    void theClassesOfGnustep() {
        Path headers = Tools.installed("/usr/include/GNUstep", "libgnustep-base-dev");
        Truesize.Run run = Truesize.run(
                        "verify",
                        "--all",
                        Tools.resource("umbrellas/gnustep.h"),
                        "--target",
                        Tools.HOST,
                        "--require",
                        "compiled,executed",
                        "--format",
                        "json",
                        "--",
                        "-xobjective-c",
                        "-fobjc-runtime=gcc",
                        "-fobjc-exceptions",
                        "-isystem",
                        headers,
                        "-idirafter",
                        Tools.gnuObjCHeaders())
                .exits(0);
        assertThat(run.target(0).get("types").getAsInt()).isGreaterThan(300);
        assertThat(run.evidence(0, "executed").get("notes").toString()).doesNotContain("left out");
    }
}
