package dev.truesize.profile;

import static dev.truesize.profile.Programs.instances;
import static dev.truesize.profile.Programs.number;
import static dev.truesize.profile.Programs.profile;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.cli.Main;
import dev.truesize.report.Words;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The recorder in programs that use threads, fork, load libraries, bring an allocator, or end badly. */
class RecorderTest {
    @TempDir
    static Path folder;

    private static Programs programs;
    private static Path lifecycle;

    @BeforeAll
    static void build() {
        programs = new Programs(folder);
        lifecycle = programs.build("gcc", Programs.source("lifecycle.c"), "-O2");
    }

    @ParameterizedTest
    @CsvSource({
        "threads, 80100",
        "fork, 100",
        "bare-fork, 100",
        "quick_exit, 100",
        "handler, 100",
        "guard, 100",
        "_exit, 100",
        "raise 15, 100",
        "raise 2, 100"
    })
    void itemsAreCountedExactly(String mode, long items) {
        Truesize.Run run = profile("--at", "exit", "--", lifecycle, List.of(mode.split(" ", -1)))
                .exits(0);
        assertThat(instances(run)).containsEntry("struct item", items);
        assertThat(run.out().contains("the processes that the program started")).isEqualTo(mode.endsWith("fork"));
    }

    @Test
    void aScriptThatExecsTheProgramIsFollowed() {
        assertThat(instances(profile("--", "sh", "-c", "exec \"$0\"", lifecycle).exits(0)))
                .containsEntry("struct item", 100L);
    }

    @Test
    void aScriptOrADaemonWhoseRealWorkIsInAChildIsIncomplete() throws IOException {
        assertThat(profile("--", "sh", "-c", "\"$0\"; true", lifecycle).exits(3).out())
                .contains("make it exec");
        Path running = Tools.write(folder.resolve("running"), "");
        try {
            assertThat(profile("--", lifecycle, "daemon", running).exits(3).out())
                    .contains("still running");
        } finally {
            Files.delete(running);
        }
    }

    @Test
    void theProgramKeepsTheMessageOfDlerror() {
        assertThat(number(profile("--", lifecycle, "dlerror").exits(0).json(), "programExit"))
                .isZero();
    }

    @Test
    void aProgramThatIsRebuiltDuringTheRunGetsNoTypesFromTheNewFile() throws IOException {
        Path program = Files.copy(lifecycle, folder.resolve("rebuilt"));
        Path source = Tools.write(
                folder.resolve("renamed.c"),
                Tools.read(Programs.source("lifecycle.c")).replace("struct item", "struct else_"));
        Truesize.Run run = profile("--", program, "replace", programs.build("gcc", source, "-O2"));
        assertThat(instances(run)).isEmpty();
        assertThat(run.out()).contains("replaced or deleted during the run");
    }

    @Test
    void theWholeFamilyIsSeenAndAFailedCallChangesNothing() {
        JsonObject report =
                profile("--at", "exit", "--", lifecycle, "family").exits(0).json();
        assertThat(number(report, "programExit")).isZero();
        assertThat(Truesize.objects(report, "untyped"))
                .extracting(site -> number(site, "requestedBytes"))
                .containsExactlyInAnyOrder(8192L, 128L, 50L, 7L, 300L, 4L, 1000L);
        assertThat(report.toString()).contains("4 aligned blocks");
    }

    @Test
    void aCProgramLoadsAndUnloadsCppPlugins() {
        List<Path> plugins = Stream.of("First", "Other")
                .map(name -> programs.build(
                        "gcc",
                        Tools.write(folder.resolve(name + ".cpp"), """
                        struct %1$s { long parts[5]; } *volatile last;
                        extern "C" void run() { for (int i = 0; i < 30; i++) last = new %1$s; delete last; }
                        """.formatted(name)),
                        "-O2",
                        "-shared",
                        "-fPIC"))
                .toList();
        assertThat(instances(profile("--at", "exit", "--", lifecycle, "plugin", plugins)
                        .exits(0)))
                .containsEntry("struct First", 29L)
                .containsEntry("struct Other", 29L);
    }

    @ParameterizedTest
    @CsvSource({"jemalloc, libjemalloc2", "mimalloc, libmimalloc2.0"})
    void aPreloadedOrLinkedAllocatorIsRecordedAndPredicted(String name, String debianPackage) {
        Path library = Tools.installed(
                "/usr/lib/" + Tools.succeed("gcc", "-print-multiarch").strip() + "/lib" + name + ".so.2",
                debianPackage);
        JsonObject underGlibc =
                profile("--at", "exit", "--", lifecycle).exits(0).json();
        JsonObject preloaded = profile(Truesize.hostWith("LD_PRELOAD", library), "--at", "exit", "--", lifecycle)
                .exits(0)
                .json();
        assertThat(preloaded.get("allocator").getAsString()).isEqualTo(name);
        assertThat(number(Truesize.find(preloaded, "types", "name", "struct item"), "blockBytes"))
                .isEqualTo(number(Truesize.find(underGlibc, "allocators", "allocator", name), "blockBytes"));

        // These allocators have their own operator new, which does not call malloc.
        Path source = Tools.write(folder.resolve("linked.cpp"), """
                struct Kept { long parts[5]; } *volatile last;
                int main() { for (int i = 0; i < 30; i++) { delete new Kept; delete[] new Kept[2]; last = new Kept; } }
                """);
        Truesize.Run linked = profile("--at", "exit", "--", programs.build("gcc", source, library.toString()))
                .exits(0);
        assertThat(linked.json().get("allocator").getAsString()).isEqualTo(name);
        assertThat(instances(linked)).containsEntry("struct Kept", 30L);
    }

    @Test
    void aBlockThatTheModelDoesNotPredictFailsTheRun() {
        JsonObject mismatch = Truesize.objects(
                        profile("--", lifecycle, "mapped").exits(1).json(), "mismatches")
                .getFirst();
        assertThat(number(mismatch, "request")).isEqualTo(5000);
        assertThat(number(mismatch, "measured")).isGreaterThan(number(mismatch, "predicted"));
    }

    @Test
    void talliesOfSizesThatAreGoneAreReused() {
        JsonObject report = profile("--", lifecycle, "sizes", 100_000).exits(0).json();
        assertThat(number(report, "requestedBytes")).isEqualTo(100 * 24 + 100_000);
        assertThat(number(report, "blocksCompared")).isLessThan(40_000);
        assertThat(report.toString())
                .contains(Words.count(200 + 100_000 - number(report, "blocksCompared"), "freed block"));
    }

    @Test
    void whatCannotBeRecordedIsNoEmptyPass() {
        assertThat(profile("--", lifecycle, "raise", 9).exits(3).out())
                .contains("crashed or was killed, with signal 9");
        Path fixed = programs.build("gcc", Programs.source("known.c"), "-static");
        assertThat(profile("--", fixed).exits(3).err()).contains("could not enter", "static");
        assertThat(profile("--", "sh", "-c", "exec \"$0\"", fixed).exits(3).out())
                .contains("did not see the program end");
        assertThat(profile("--", programs.build("gcc", Tools.write(folder.resolve("idle.c"), "int main(void) {}")))
                        .exits(3)
                        .out())
                .contains("saw no allocation");
        Path own = Tools.write(folder.resolve("own.c"), """
                void *malloc(unsigned long size) { static char heap[4096]; return heap; }
                int main(void) { return !malloc(1); }
                """);
        assertThat(profile("--", programs.build("gcc", own)).exits(3).out()).contains("inside the executable");
        assertThat(Truesize.run("profile", "--", folder.resolve("absent")).refusal())
                .contains("no such program");
    }

    @Test
    void aServerThatIsStoppedThroughTruesizeGivesAProfile() throws Exception {
        Path report = folder.resolve("served.json");
        Process truesize = new ProcessBuilder(
                        Tools.java().toString(),
                        "-cp",
                        Stream.of("jdk.module.path", "java.class.path")
                                .map(key -> System.getProperty(key, ""))
                                .collect(joining(":")),
                        Main.class.getName(),
                        "profile",
                        "--format",
                        "json",
                        "--output",
                        report.toString(),
                        "--",
                        lifecycle.toString(),
                        "serve")
                .redirectErrorStream(true)
                .start();
        try (BufferedReader out = truesize.inputReader()) {
            assertThat(out.readLine()).isEqualTo("ready");
            truesize.toHandle().destroy();
            assertThat(truesize.waitFor()).isZero();
        } finally {
            truesize.destroy();
        }
        Truesize.Run run = new Truesize.Run(0, Tools.read(report), "");
        assertThat(instances(run)).containsEntry("struct item", 100L);
        assertThat(number(run.json(), "programExit")).isEqualTo(128 + 15);
    }

    @Test
    void theProgramGetsTheUsersLocaleAndNotTheLaunchers() {
        Truesize.Run run = profile(
                Truesize.hostWith("TRUESIZE_USERS_LC_ALL", "POSIX"),
                "--",
                "sh",
                "-c",
                "test \"$LC_ALL$TRUESIZE_USERS_LC_ALL\" = POSIX");
        assertThat(number(run.json(), "programExit")).isZero();
    }

    @Test
    void aCacheFolderMayHaveASpace() {
        assertThat(instances(profile(Truesize.hostWith("XDG_CACHE_HOME", folder.resolve("my cache")), "--", lifecycle)
                        .exits(0)))
                .containsEntry("struct item", 100L);
    }
}
