package dev.truesize.read.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiled files must give what clang gives for their source. */
class DebugInfoTest {
    static final String SOURCE = """
typedef struct { short x, y; } point;
enum colour { RED };
struct node { char tag; struct node *next; unsigned a : 3, b : 17; point corners[2][2]; enum colour colour;
union { int i; double d; }; void (*call)(int); char rest[]; };
struct __attribute__((packed)) wire { char kind; long long value; };
struct wire wire; struct node *head; point origin;
int main(void) { return head->tag; }
""";

    @TempDir
    Path folder;

    @BeforeEach
    void onLinux() {
        Tools.needLinux();
    }

    private Path source() {
        return Tools.write(folder.resolve("t.c"), SOURCE);
    }

    private Path gcc(String name, Object... flags) {
        Path built = folder.resolve(name);
        Tools.succeed(Tools.program("gcc"), source(), List.of(flags), "-o", built);
        return built;
    }

    static List<String> layouts(Object... input) {
        return Truesize.objects(
                        Truesize.run("show", List.of(input), "--format", "json")
                                .exits(0)
                                .target(0),
                        "types")
                .stream()
                .map(type -> type.get("name") + " " + type.get("size")
                        + Truesize.objects(type, "fields").stream()
                                .map(field ->
                                        field.get("name") + "@" + field.get("bitOffset") + "+" + field.get("bitSize"))
                                .toList())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-gdwarf-2 -gstrict-dwarf",
                "-gdwarf-3",
                "-gdwarf-4",
                "-gdwarf-5",
                "-g -gdwarf64",
                "-g -c",
                "-g -shared -fPIC",
                "-g -gz",
                "-g -gz -c",
                "-g -gz=zlib-gnu",
                "-gdwarf-4 -fdebug-types-section",
                "-g -fdebug-types-section -c",
                "-g -Wl,--compress-debug-sections=zstd"
            })
    void everyFormOfGccs(String flags) {
        assertThat(layouts(gcc("t", (Object[]) flags.split(" ")))).hasSize(3).isEqualTo(layouts(source()));
    }

    @ParameterizedTest
    @CsvSource({
        "arm64-macos, 4",
        "x86_64-macos, 5",
        "i386-linux, 2",
        "armv7-linux, 5",
        "s390x-linux, 3",
        "riscv64-linux, 5",
        "x86_64-mingw, 4"
    })
    void theTargetComesFromTheFile(String name, int version) {
        Tools.needBackEnd(Targets.named(name));
        Path object = folder.resolve("t.o");
        Tools.succeed(
                Tools.clang().executable(),
                "--target=" + Targets.named(name).triple(),
                "-gdwarf-" + version,
                "-c",
                source(),
                "-o",
                object);
        assertThat(Truesize.run("show", object).exits(0).out()).contains("on " + name);
        assertThat(layouts(object)).isEqualTo(layouts(source(), "--target", name));
    }

    @Test
    void anUnknownProcessorsLayoutsAreShownWithoutAdvice() {
        Assumptions.assumeFalse(Tools.isAppleClang(), "Apple's clang has no back end for MIPS");
        Path object = folder.resolve("t.o");
        Tools.succeed(Tools.clang().executable(), "--target=mips64-linux-gnu", "-g", "-c", source(), "-o", object);
        assertThat(layouts(object)).isEqualTo(layouts(source(), "--target", "s390x-linux"));
        assertThat(Truesize.run("audit", object).exits(3).text())
                .contains("no rules for this target", "0 types audited; 3 types not compared")
                .doesNotContain("moved", "gains nothing");
    }

    /** A struct that holds an enum with data, described as rustc would. */
    private Path rustObject() {
        Path object = folder.resolve("rust.o");
        Path module = Tools.write(folder.resolve("rust.ll"), """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !2, emissionKind: FullDebug, retainedTypes: !{!4, !7})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "main.rs", directory: "")
!3 = !DIBasicType(name: "u8", size: 8, encoding: DW_ATE_unsigned)
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", size: 128, align: 64, elements: !{!5})
!5 = !DICompositeType(tag: DW_TAG_variant_part, size: 128, elements: !{})
!6 = !DIDerivedType(tag: DW_TAG_member, name: "shape", baseType: !4, size: 128, offset: 0)
!7 = !DICompositeType(tag: DW_TAG_structure_type, name: "Item", size: 192, align: 64, elements: !{!8, !6})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "flag", baseType: !3, size: 8, offset: 128)
""");
        Tools.succeed(Tools.clang().executable(), "--target=x86_64-linux-gnu", "-c", module, "-o", object);
        return object;
    }

    @Test
    void aTypeOfAnotherLanguageGetsNoBlockAndNoClaimAboutUnreadPadding() {
        Path object = rustObject();

        assertThat(Truesize.run("show", object).exits(0).text())
                .contains(
                        "another language",
                        "variants, not read",
                        "sizeof 16 (padding unknown)",
                        "sizeof 24 (7 lost to padding, or more)",
                        "no allocator known")
                .doesNotContain("glibc", "does not reproduce");
        assertThat(Truesize.objects(
                        Truesize.run("show", object, "--format", "json").target(0), "types"))
                .hasSize(2)
                .allSatisfy(type -> assertThat(type.get("mallocSize")).hasToString("null"))
                .allSatisfy(type -> assertThat(type.get("paddingExact")).hasToString("false"));
    }

    @Test
    void anAuditDoesNotCountTypesForWhichItTriedNoOrder() {
        Path rust = rustObject();
        assertThat(Truesize.run("audit", rust).exits(3).text())
                .contains("the language is not C or C++", "0 types audited; 2 types not compared")
                .doesNotContain("gains nothing");

        Path c = folder.resolve("c.o");
        Tools.succeed(Tools.clang().executable(), "--target=x86_64-linux-gnu", "-g", "-c", source(), "-o", c);
        assertThat(Truesize.run("audit", rust, c).exits(0).text())
                .contains("which may be packed", "2 types audited; 3 types not compared");
        assertThat(Truesize.run("audit", c, "--type", "wire", "--type", "node")
                        .exits(3)
                        .text())
                .contains("INCOMPLETE: 1 type audited; 1 type not compared");
    }

    @Test
    void aDsymIsRead() {
        Path tools = Tools.clang().executable().getParent();
        Path dsymutil = Tools.installed(tools.resolve("dsymutil").toString(), "llvm");
        Path object = folder.resolve("t.o");
        Path library = folder.resolve("t.dylib");
        Tools.succeed(Tools.clang().executable(), "--target=arm64-apple-macos11", "-g", "-c", source(), "-o", object);
        Tools.succeed(
                tools.resolve("ld64.lld"),
                "-dylib",
                "-arch",
                "arm64",
                "-platform_version",
                "macos",
                "11",
                "11",
                object,
                "-o",
                library);
        Tools.succeed(dsymutil, library);
        assertThat(layouts(library + ".dSYM")).isEqualTo(layouts(source(), "--target", "arm64-macos"));
    }

    @Test
    void equalTypesAreOneAndNamesakesAreAllShown() {
        Path other = folder.resolve("other.o");
        Tools.succeed(
                "gcc",
                "-g",
                "-c",
                Tools.write(folder.resolve("other.c"), "struct wire { char only; } second;"),
                "-o",
                other);
        Path archive = folder.resolve("lib.a");
        Tools.succeed(
                Tools.program("ar"),
                "rc",
                archive,
                gcc("one with a rather long name.o", "-g", "-c"),
                gcc("two.o", "-gdwarf-4", "-c"),
                other);
        assertThat(layouts(archive))
                .hasSize(4)
                .filteredOn(type -> type.contains("struct wire"))
                .hasSize(2);
    }

    @Test
    void separateDebugFilesAreFound() {
        Path program = gcc("t", "-g", "-Wl,--build-id=0xabcdef12");
        Path debug = folder.resolve("t.debug");
        Tools.succeed(Tools.program("objcopy"), "--only-keep-debug", program, debug);
        Tools.succeed("objcopy", "--strip-debug", program);
        assertThat(Truesize.run("show", program).refusal()).contains("no debug information", "abcdef12");
        Path linked = folder.resolve("linked");
        Tools.succeed("objcopy", "--add-gnu-debuglink=" + debug, program, linked);
        assertThat(layouts(linked)).isEqualTo(layouts(source()));
        Tools.succeed("install", "-D", debug, folder.resolve("usr/lib/debug/.build-id/ab/cdef12.debug"));
        assertThat(layouts(program)).isEqualTo(layouts(source()));
    }

    @Test
    void aSupplementaryFileIsReadAndMissed() throws IOException {
        Path first = gcc("first", "-g");
        Path shared = folder.resolve("shared.debug");
        Tools.succeed(Tools.program("dwz"), "-m", shared, first, gcc("second", "-g", "-O1"));
        assertThat(layouts(first)).isEqualTo(layouts(source()));
        Files.delete(shared);
        assertThat(Truesize.run("show", first).refusal()).contains("shared.debug", "missing");
    }

    @Test
    void whatIsNotReadSaysWhatToDo() {
        assertThat(Truesize.run("show", Tools.write(folder.resolve("t.pdb"), "Microsoft C/C++ MSF 7.00\r\n"))
                        .refusal())
                .contains("PDB", "Name the source");
        assertThat(Truesize.run("verify", gcc("t", "-g")).refusal()).contains("needs source");
    }

    @Test
    void classesKeepTheirBases() {
        Path object = folder.resolve("t.o");
        Path source = Tools.write(
                folder.resolve("t.cpp"),
                "namespace n { struct B { virtual ~B() {} int i; }; class D : B { char c; } d; }");
        Tools.succeed(Tools.program("g++"), "-g", "-c", source, "-o", object);
        assertThat(layouts(object)).isEqualTo(layouts(source));
        assertThat(Truesize.run("show", object, "--type", "n::D", "--expand").out())
                .contains("(base)", "(vtable pointer)");
    }

    @Test
    void typesCanBeSortedAndSearched() {
        Path program = gcc("t", "-g");
        assertThat(Truesize.run("show", program, "--sort", "size").out())
                .containsSubsequence("struct node ", "struct wire ", "\npoint ");
        assertThat(layouts(program, "--with-holes")).singleElement().asString().contains("struct node");
        assertThat(layouts(program, "--containing", "point"))
                .singleElement()
                .asString()
                .contains("struct node");
        assertThat(Truesize.run("show", program, "--type", "node", "--at", "0x22")
                        .exits(0)
                        .out())
                .contains("corners[1][1].y");
    }

    @Test
    void aBinaryCanBeAuditedAndDecoded() {
        Path program = gcc("t", "-g");
        Path baseline = folder.resolve("layouts.json");
        Truesize.run("audit", source(), "--write-baseline", baseline).exits(0);
        assertThat(Truesize.run("audit", program, "--baseline", baseline)
                        .exits(0)
                        .out())
                .contains("3 types compared with the baseline");
        Truesize.run("audit", gcc("packed", "-g", "-fpack-struct=2"), "--baseline", baseline)
                .exits(1);
        assertThat(Truesize.pipe("0x1000: 0x00070005", "decode", program, "--type", "point", "--dump", "-")
                        .exits(0)
                        .text())
                .contains("x 5", "y 7");
    }

    @ParameterizedTest
    @CsvSource({"JAVA_SHORT, 0", "JAVA_INT, 1"})
    void bindingsAreCheckedAgainstIt(String carrier, int exitCode) {
        Path java = Tools.write(folder.resolve("java/Point.java"), """
import java.lang.foreign.*;
class Point {
static final int LIMIT = 3;
static final MemoryLayout LAYOUT = MemoryLayout.structLayout(ValueLayout.%s.withName("x"), ValueLayout.JAVA_SHORT.withName("y"));
}
""".formatted(carrier));
        Truesize.run("check", gcc("t", "-g"), "-cp", Tools.javac(java.getParent()))
                .exits(exitCode);
    }
}
