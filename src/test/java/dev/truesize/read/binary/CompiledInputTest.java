package dev.truesize.read.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever came in, and was not read, is counted. */
class CompiledInputTest {
    private static final String LINUX = "--target=x86_64-linux-gnu";
    private static final String PHONE = "--target=arm64-apple-ios14";
    private static final String WATCH = "--target=arm64_32-apple-watchos7";
    private static final String STRUCT = "struct s { char c; long l; } s; long get(void) { return s.l; }";
    private static final String FUNCTION = "int twice(int i) { return 2 * i; }";
    private static final String CLASS = """
        __attribute__((objc_root_class)) @interface Thing { Class isa; int count; } @end
        @implementation Thing @end
        """;

    @TempDir
    Path folder;

    private Path compile(String sourceName, String source, String objectName, Object... flags) {
        Path object = Tools.write(folder.resolve(objectName), "");
        Tools.succeed(
                Tools.clang().executable(),
                List.of(flags),
                "-c",
                Tools.write(folder.resolve(sourceName), source),
                "-o",
                object);
        return object;
    }

    private static String incomplete(Object... input) {
        return Truesize.run("audit", List.of(input), "--strict").exits(3).text();
    }

    @ParameterizedTest
    @CsvSource({"gnu, " + LINUX, "darwin, " + PHONE})
    void everyMemberOfAnArchiveIsAccountedFor(String format, String target) throws IOException {
        Path good = compile("t.c", STRUCT, "good.o", target, "-g");
        Path archive = folder.resolve("lib.a");
        Tools.succeed(
                Tools.llvm("llvm-ar"),
                "qcS",
                "--format=" + format,
                archive,
                good,
                compile("t.c", FUNCTION, "only functions.o", target, "-g"),
                compile("t.c", STRUCT, "built without debug information.o", target),
                compile("t.c", STRUCT, "again/built without debug information.o", target),
                compile("t.c", STRUCT, "bitcode.o", target, "-g", "-flto"),
                Files.write(folder.resolve("cut.o"), Arrays.copyOf(Files.readAllBytes(good), 100)),
                Tools.write(folder.resolve("notes.txt"), "text"));
        assertThat(incomplete(archive))
                .contains(
                        "1 type audited; 5 files not compared",
                        "lib.a(built without debug information.o)",
                        "information.o #2)",
                        "lib.a(bitcode.o)",
                        "LLVM bitcode",
                        "lib.a(cut.o)",
                        "lib.a(notes.txt)")
                .doesNotContain("only functions");
    }

    @ParameterizedTest
    @CsvSource({LINUX + ", -g", PHONE + ", -g", PHONE + ", -g0"})
    void anObjectWithNoTypesIsCounted(String target, String debug) {
        assertThat(incomplete(
                        compile("t.c", STRUCT, "good.o", target, "-g"),
                        compile("t.c", FUNCTION, "bare.o", target, debug)))
                .contains("bare.o", "1 type audited; 1 file not compared");
    }

    @Test
    void aUnitWithOnlyLineTablesIsCounted() {
        Path library = folder.resolve("lib.so");
        Tools.succeed(
                Tools.llvm("ld.lld"),
                "-r",
                compile("t.c", STRUCT, "good.o", LINUX, "-g"),
                compile("lines.c", FUNCTION, "lines.o", LINUX, "-gline-tables-only"),
                "-o",
                library);
        assertThat(incomplete(library)).contains("1 unit with code and no types", "lines.c", "1 file not compared");
    }

    @Test
    void aUnitWithDataAndNoTypesIsCounted() {
        Tools.needLinux();
        Path library = folder.resolve("both.o");
        Path data = folder.resolve("data.o");
        Path good = folder.resolve("good.o");
        Path gcc = Tools.program("gcc");
        Tools.succeed(gcc, "-g", "-c", Tools.write(folder.resolve("good.c"), STRUCT), "-o", good);
        Tools.succeed(gcc, "-g1", "-c", Tools.write(folder.resolve("data.c"), "struct d { int i; } d;"), "-o", data);
        Tools.succeed(Tools.llvm("ld.lld"), "-r", good, data, "-o", library);
        assertThat(incomplete(library)).contains("data.c", "1 file not compared");
    }

    @Test
    void unitsAndEntriesOfUnknownKindsAreCounted() {
        Path odd = compile("t.s", """
            .section .debug_abbrev
            .byte 1, 0x11, 1, 0, 0                    # a unit
            .byte 2, 0x13, 1, 0x03, 0x08, 0x0b, 0x0b, 0, 0  # a struct with a name and a size
            .byte 3, 0x7f, 0, 0, 0                    # no tag of DWARF's
            .byte 4, 0x13, 0, 0x03, 0x08, 0, 0        # a struct with no size
            .byte 0
            .section .debug_info
            .long 4
            .short 6, 0
            .long 2f - 1f
            1: .short 4
            .long 0
            .byte 8, 1, 2
            .asciz "odd"
            .byte 8, 3, 0, 4
            .asciz "sizeless"
            .byte 0
            2:
            """, "odd.o", LINUX);
        assertThat(incomplete(odd))
                .contains(
                        "1 unit of debug information",
                        "DWARF tag 0x7f",
                        "the true figures of struct odd",
                        "struct sizeless",
                        "no constant size");
    }

    @Test
    void whatABundleHoldsForOtherSystemsCostsOnlyItself() throws IOException {
        compile("t.m", CLASS, "App.app/App", PHONE);
        compile("t.m", CLASS, "App.app/Watch/Watch.app/Watch", WATCH);
        compile("t.c", STRUCT, "App.app/stripped-helper", LINUX);
        Path helper = compile("t.c", STRUCT, "App.app/helper", LINUX, "-g");
        Files.write(folder.resolve("App.app/cut"), Arrays.copyOf(Files.readAllBytes(helper), 100));
        assertThat(incomplete(folder.resolve("App.app")))
                .contains(
                        "1 type audited; 4 files not compared",
                        "Watch.app/Watch",
                        "stripped-helper",
                        "x86_64-linux, not arm64-ios",
                        "damaged");
        assertThat(Truesize.run("show", folder.resolve("App.app")).exits(0).text())
                .contains("Thing");
        assertThat(Truesize.run("show", helper).exits(0).text()).contains("struct s");
    }

    @Test
    void aSliceThatNoReaderTakesIsCounted() {
        Path fat = folder.resolve("fat.o");
        Tools.succeed(
                Tools.llvm("llvm-lipo"),
                "-create",
                compile("t.m", CLASS, "phone.o", PHONE),
                compile("t.m", CLASS, "watch.o", WATCH),
                "-output",
                fat);
        assertThat(incomplete(fat)).contains("fat.o (arm64_32)", "1 type audited; 1 file not compared");
    }

    @Test
    void aClassInAStaticLibraryIsRead() {
        Path archive = folder.resolve("lib.a");
        Tools.succeed(
                Tools.llvm("llvm-ar"), "rc", "--format=darwin", archive, compile("t.m", CLASS, "t.o", PHONE, "-g"));
        assertThat(Truesize.run("audit", archive, "--strict").exits(0).text()).contains("0 not compared");
        assertThat(Truesize.offsets(
                        Truesize.run("show", archive, "--format", "json").type("Thing")))
                .containsExactly(0, 8);
    }

    @Test
    void aProgramAndItsDsymMakeUpForEachOther() {
        Path plain = link("plain", compile("t.c", STRUCT, "plain.o", PHONE, "-g"));
        Truesize.run("audit", plain, plain + ".dSYM", "--strict").exits(0);
        Path classes = link("classes", compile("t.m", CLASS + STRUCT + "Thing *thing;", "classes.o", PHONE, "-g"));
        Truesize.run("audit", classes, classes + ".dSYM", "--strict").exits(0);
        assertThat(incomplete(classes + ".dSYM")).contains("Thing", "no true offsets");
    }

    private Path link(String name, Path object) {
        Path library = folder.resolve(name);
        Tools.succeed(
                Tools.llvm("ld64.lld"),
                "-dylib",
                "-arch",
                "arm64",
                "-platform_version",
                "ios",
                "14",
                "14",
                "-undefined",
                "dynamic_lookup",
                object,
                "-o",
                library);
        Tools.succeed(Tools.llvm("dsymutil"), library);
        return library;
    }

    @Test
    void bothLayoutsOfOneClassAreHandedOn() {
        Tools.write(folder.resolve("cursor.hpp"), """
            class Cursor {
            #ifdef CHECKED
                long low, high;
            #endif
                long at;
            };
            """);
        Path both = folder.resolve("both.o");
        String source = "#include \"cursor.hpp\"\nCursor NAME;";
        Tools.succeed(
                Tools.llvm("ld.lld"),
                "-r",
                compile("fast.cpp", source, "fast.o", LINUX, "-g", "-DNAME=fast"),
                compile("slow.cpp", source, "slow.o", LINUX, "-g", "-DNAME=slow", "-DCHECKED"),
                "-o",
                both);
        assertThat(Truesize.objects(
                        Truesize.run("show", both, "--format", "json").target(0), "types"))
                .allSatisfy(type -> assertThat(type.get("file").getAsString() + ":" + type.get("line"))
                        .endsWith("cursor.hpp:1"))
                .map(type -> type.get("size").getAsInt())
                .containsExactly(8, 24);
    }
}
