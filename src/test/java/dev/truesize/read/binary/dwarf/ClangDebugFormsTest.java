package dev.truesize.read.binary.dwarf;

import static dev.truesize.read.binary.dwarf.DebugInfoTest.layouts;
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

/** With modules or simple template names, clang's objects must give what its plain debug information gives. */
class ClangDebugFormsTest {
    private static final String TEMPLATES = """
        enum class Colour { R, G };
        struct S { int m; };
        typedef long Long;
        int global;
        template <class T, int N> struct Array { T t[N]; };
        template <class... T> struct Pack { int x; };
        template <auto... V> struct Values { int x; };
        template <template <class...> class T> struct Higher { int x; };
        template <class T> struct Outer { struct Inner { Pack<T> p; } i; union { Pack<T *> a; char b; }; };
        Array<const char *, 3> a;
        Pack<> empty;
        Pack<void, Array<Long, 2>, const int &, S &&, int[3], char *const, const volatile int, decltype(nullptr)> types;
        Pack<void (*)(int, ...), void(), int *(S), int S::*, int (S::*)() const, void (S::*)(int) &&, int (&)[2]> functions;
        Values<true, 'a', '\\n', 3U, -4L, ~0ULL, (short)-6, (unsigned char)200, (signed char)-1, L'x', Colour::G> values;
        Values<&global> address;
        Higher<Pack> higher;
        Outer<S> first;
        Outer<Pack<S *>> second;
        Outer<Pack<Colour *>> third;
        """;

    @TempDir
    Path folder;

    private Path compile(Path source, String name, Object... flags) {
        Path object = folder.resolve(name);
        Tools.succeed(Tools.clang().executable(), "-g", List.of(flags), "-c", source, "-o", object);
        return object;
    }

    /** Names, figures and the spelling of each member's type. */
    private static List<String> types(Path object) {
        return Truesize.objects(
                        Truesize.run("show", object, "--format", "json")
                                .exits(0)
                                .target(0),
                        "types")
                .stream()
                .map(Object::toString)
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--target=arm64-apple-macos11", "--target=x86_64-linux-gnu -fdebug-types-section"})
    void simpleTemplateNamesGetTheirArguments(String flags) {
        Path source = Tools.write(folder.resolve("t.cpp"), TEMPLATES);
        List<String> common = List.of((flags + " -std=c++17").split(" "));
        assertThat(layouts(compile(source, "simple.o", common, "-gsimple-template-names")))
                .isEqualTo(layouts(compile(source, "full.o", common, "-gno-simple-template-names")))
                .anyMatch(type -> type.contains("Outer<Pack<Colour *>>::Inner"));
        assertThat(types(folder.resolve("simple.o"))).isEqualTo(types(folder.resolve("full.o")));
    }

    private Path moduleUser() {
        Tools.write(folder.resolve("module.modulemap"), """
            module Top { header "top.h" export * }
            module Deep { header "deep.h" export * }
            """);
        Tools.write(folder.resolve("deep.h"), """
            struct deep { char a; long b; };
            typedef struct { int q; } untagged;
            enum sign { MINUS = -1 };
            struct pointed { short s; };
            """);
        Tools.write(folder.resolve("top.h"), """
            #include "deep.h"
            struct inner { char c; struct deep d; struct pointed *p; };
            struct unused { int z; };
            """);
        return Tools.write(folder.resolve("t.c"), """
            #include "top.h"
            struct outer { char x; struct inner i; untagged u; enum sign s; } o;
            """);
    }

    private List<String> modules() {
        return List.of("-gmodules", "-fmodules", "-fmodules-cache-path=" + folder.resolve("cache"), "-I" + folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--target=arm64-apple-macos11 -gdwarf-4", "--target=x86_64-linux-gnu -gdwarf-5"})
    void theTypesThatAnObjectUsesAreReadFromItsModules(String flags) {
        List<String> common = List.of(flags.split(" "));
        Path object = compile(moduleUser(), "t.o", common, modules());
        assertThat(types(object)).hasSize(5).isEqualTo(types(compile(moduleUser(), "plain.o", common)));
        Truesize.run("audit", object, "--strict").exits(0);
    }

    @Test
    void aMissingModuleIsCountedAndItsUsersAreNotExact() throws IOException {
        Path object = compile(moduleUser(), "t.o", "--target=arm64-apple-macos11", modules());
        Files.move(folder.resolve("cache"), folder.resolve("gone"));
        assertThat(Truesize.run("audit", object, "--strict").exits(3).text())
                .contains("Top-", ".pcm", "missing", "does not describe struct inner");
    }

    @Test
    void modulesThatSplitDwarfDoesNotNameAreCounted() {
        Path object = compile(moduleUser(), "t.o", "--target=x86_64-linux-gnu", "-gsplit-dwarf", modules());
        assertThat(Truesize.run("audit", object, "--strict").exits(3).text()).contains("the types of its modules");
    }

    @Test
    void classesAreReadFromAPrecompiledHeader() {
        Path header = Tools.write(folder.resolve("t.hpp"), """
            namespace n {
            template <class T> struct Box { T t; };
            struct K { Box<int> b; struct In { int i; } in; };
            }
            """);
        Path source = Tools.write(folder.resolve("t.cpp"), "struct U : n::K { n::K::In i; n::Box<char> b; } u;");
        String target = "--target=arm64-apple-macos11";
        Path precompiled = compile(header, "t.pch", target, "-gmodules", "-xc++-header");
        assertThat(layouts(compile(source, "t.o", target, "-gmodules", "-include-pch", precompiled)))
                .hasSize(5)
                .isEqualTo(layouts(compile(source, "plain.o", target, "-include", header)));
    }
}
