package dev.truesize.profile;

import static dev.truesize.profile.Programs.instances;
import static dev.truesize.profile.Programs.number;
import static dev.truesize.profile.Programs.profile;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types and counts in programs whose heap is known by construction. */
class HeapTypesTest {
    private static final Map<String, Long> IN_C = Map.of(
            "struct apple",
            100L,
            "struct pear",
            100L,
            "Cell",
            200L,
            "struct plum",
            300L,
            "struct fig",
            40L,
            "struct lime",
            40L,
            "struct text",
            50L,
            "struct point",
            1064L,
            "struct scratch",
            500L);

    private static final Map<String, Long> IN_CPP = Map.ofEntries(
            Map.entry("struct geo::Circle", 10L),
            Map.entry("struct geo::Square", 20L),
            Map.entry("struct Element", 30L),
            Map.entry("struct Listed", 40L),
            Map.entry("struct Mapped", 50L),
            Map.entry("struct Hashed", 60L),
            Map.entry("struct Shared", 70L),
            Map.entry("struct Unique", 80L),
            Map.entry("struct Counted", 90L),
            Map.entry("struct Box<double>", 2L),
            Map.entry("struct Line", 1L));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "gcc, -O0",
        "gcc, -O2",
        "clang, -O0",
        "clang, -O2",
        "gcc, -O2 -gdwarf-4 -no-pie",
        "gcc, -O2 -flto",
        "clang, -O2 -gsplit-dwarf"
    })
    void everyStructInCIsCountedAndNoneIsConfused(String compiler, String flags) {
        Truesize.Run run = profile(
                        "--", new Programs(folder).build(compiler, Programs.source("known.c"), flags.split(" ", -1)))
                .exits(0);
        assertThat(instances(run)).isEqualTo(IN_C);
        assertThat(number(run.json(), "programExit")).isEqualTo(7);
        // The labels and the copied strings have 32 bytes too.
        assertThat(Truesize.objects(run.json(), "untyped"))
                .extracting(site -> site.get("site").getAsString() + ": " + number(site, "blocks"))
                .containsExactly("known.c:41 in add_apple: 100", "known.c:51 in add_others: 40");
        assertThat(number(run.json(), "requestedBytes"))
                .isEqualTo(920 * 32 + (50 * 8 + 49 * 50 / 2) + 1064 * 12 + 500 * 40);
    }

    @ParameterizedTest
    @CsvSource({"gcc, -O0", "gcc, -O2", "clang, -O2"})
    void newContainersAndSmartPointersAreSeenThrough(String compiler, String level) {
        Truesize.Run run = profile("--", new Programs(folder).build(compiler, Programs.source("known.cpp"), level))
                .exits(0);
        Map<String, Long> own = new HashMap<>(instances(run));
        own.keySet().removeIf(name -> name.contains(" std::"));
        assertThat(own.remove(compiler.equals("gcc") ? "struct Box<long int>" : "struct Box<long>"))
                .isEqualTo(1);
        assertThat(own).isEqualTo(IN_CPP);
    }

    @Test
    void atExitTheFreedBlocksAreGone() {
        Truesize.Run run = profile("--at", "exit", "--", new Programs(folder).build("gcc", Programs.source("known.c")))
                .exits(0);
        assertThat(instances(run)).containsEntry("struct apple", 100L).doesNotContainKey("struct scratch");
    }

    @Test
    void withoutSourceOnlyWhatPointersAndVtablesShowIsNamed() throws IOException {
        Programs programs = new Programs(folder);
        Path c = Files.copy(Programs.source("known.c"), folder.resolve("known.c"));
        Path cpp = Files.copy(Programs.source("known.cpp"), folder.resolve("known.cpp"));
        Path fromC = programs.build("gcc", c, "-O2");
        Path fromCpp = programs.build("gcc", cpp, "-O2");
        Files.delete(c);
        Files.setLastModifiedTime(
                cpp,
                FileTime.from(Files.getLastModifiedTime(fromCpp).toInstant().plusSeconds(60)));

        Truesize.Run run = profile("--", fromC).exits(0);
        assertThat(instances(run)).containsKeys("struct apple", "struct pear", "struct plum", "struct text");
        assertThat(IN_C)
                .containsAllEntriesOf(instances(run).entrySet().stream()
                        .filter(one -> !one.getKey().equals("struct point"))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        assertThat(run.out()).contains("source is missing or is newer than the program");
        assertThat(instances(profile("--", fromCpp).exits(0)))
                .containsEntry("struct geo::Circle", 10L)
                .containsEntry("struct geo::Square", 20L)
                .containsEntry("struct Mapped", 50L);
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameTypes() {
        String saved = "\uFEFF"
                + Tools.read(Programs.source("known.c"))
                        .replace("    fig = ", "\t/* 无花果 */ fig = ")
                        .replace("\n", "\r\n");
        Path source = Tools.write(folder.resolve("my sources/known.c"), saved);
        assertThat(instances(profile("--", new Programs(folder).build("gcc", source, "-O1"))))
                .isEqualTo(IN_C);
    }

    @Test
    void anArenasChunkIsNotTakenForTheObjectsCutFromIt() {
        Path source = Tools.write(folder.resolve("arena.c"), """
                #include <stdlib.h>
                struct node { struct node *next; long value; } *head;
                char *rest; size_t left;
                void *cut(size_t size) {
                    if (left < size) {
                        size_t chunk = size > 4096 ? size : 4096;
                        rest = malloc(chunk);
                        left = chunk;
                    }
                    left -= size;
                    return (rest += size) - size;
                }
                int main(void) {
                    for (int i = 0; i < 1000; i++) {
                        struct node *node = cut(sizeof *node);
                        node->next = head;
                        head = node;
                    }
                }
                """);
        assertThat(instances(
                        profile("--", new Programs(folder).build("gcc", source)).exits(0)))
                .isEmpty();
    }

    @Test
    void aWrappersHeaderIsSeenPastAndACallThatMakesTwoTypesNamesNeither() {
        Path source = Tools.write(folder.resolve("tracked.c"), """
                #include <stdlib.h>
                struct header { size_t size, mark; };
                struct left { long a[3]; } *left;
                struct right { long b[3]; } *right;
                void *tracked(size_t size) {
                    struct header *header = malloc(sizeof *header + size);
                    header->size = size;
                    return header + 1;
                }
                int main(void) {
                    for (int i = 0; i < 10; i++) {
                        left = tracked(sizeof *left);
                        void *volatile either = malloc(i % 2 ? sizeof(struct left) : sizeof(struct right));
                    }
                }
                """);
        assertThat(instances(
                        profile("--", new Programs(folder).build("gcc", source)).exits(0)))
                .isEqualTo(Map.of("struct left", 10L));
    }

    @Test
    void withoutDebugInformationThereAreSitesAndAWordOnIt() {
        Truesize.Run run = profile("--", new Programs(folder).build("gcc", Programs.source("known.c"), "-g0"))
                .exits(0);
        assertThat(instances(run)).isEmpty();
        assertThat(run.out()).contains("add_apple+0x", "Build it with -g");
        // glibc hands out 40 bytes for 25 to 40: the 920 requests of 32, the scratch blocks and 16 texts.
        JsonObject largest = Truesize.objects(run.json(), "sizeClasses").getFirst();
        assertThat(List.of(number(largest, "blockSize"), number(largest, "blocks")))
                .containsExactly(40L, 920L + 500 + 16);
    }

    @Test
    void aTypeThatDebugInformationLacksIsMentioned() {
        Path source = Tools.write(folder.resolve("unused.c"), """
                #include <stdlib.h>
                struct unused { long parts[3]; };
                int main(void) { void *volatile kept = malloc(sizeof(struct unused)); }
                """);
        Programs programs = new Programs(folder);
        assertThat(profile("--", programs.build("gcc", source)).exits(0).out())
                .contains("lacks struct unused", "-fno-eliminate-unused-debug-types");
        assertThat(instances(profile("--", programs.build("gcc", source, "-fno-eliminate-unused-debug-types"))))
                .containsKey("struct unused");
    }

    @Test
    void aUnionOfAllKindsOfObjectIsNotTakenForOneOfThem() {
        Path source = Tools.write(folder.resolve("objects.c"), """
                #include <stdlib.h>
                struct closure { union object *next; long values[1]; };
                struct table { union object *next; long slots[20]; };
                union object { struct closure closure; struct table table; } *all;
                int main(void) {
                    for (int i = 0; i < 10; i++) {
                        struct closure *closure = malloc(16 + 8 * i);
                        closure->next = all;
                        all = (union object *)closure;
                    }
                }
                """);
        assertThat(instances(
                        profile("--", new Programs(folder).build("gcc", source)).exits(0)))
                .isEqualTo(Map.of("struct closure", 10L));
    }

    @Test
    void aSizeThatAMacroHidesAndAWrapperThatGivesCharsAreSeenThrough() {
        Path source = Tools.write(folder.resolve("hidden.c"), """
                #include <stdlib.h>
                #define GROW(items, count) ((items) = realloc(items, (count) * sizeof *(items)))
                struct grown { long parts[3]; };
                struct cast { long parts[3]; } *cast;
                char *allocate(size_t size) { return malloc(size); }
                int main(void) {
                    struct grown *items = NULL;
                    for (int count = 100; count <= 400; count *= 2) {
                        GROW(items, count);
                    }
                    cast = (struct cast *)allocate(11 * sizeof(struct cast));
                }
                """);
        assertThat(instances(
                        profile("--", new Programs(folder).build("gcc", source)).exits(0)))
                .isEqualTo(Map.of("struct grown", 400L, "struct cast", 11L));
    }
}
