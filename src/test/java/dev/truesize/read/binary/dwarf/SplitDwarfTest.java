package dev.truesize.read.binary.dwarf;

import static dev.truesize.read.binary.dwarf.DebugInfoTest.layouts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types that lie in type units, .dwo files or a .dwp package must be those of a plain build by the same compiler. */
class SplitDwarfTest {
    private static final String SHARED = """
        namespace n {
        struct Base { virtual ~Base() {} int i; virtual void key(); struct Inner { char c; } inner; };
        template <class T> struct Box { char tag; T value; };
        }
        """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeSources() {
        Tools.needLinux();
        Tools.write(folder.resolve("shared.hpp"), SHARED);
        Tools.write(folder.resolve("one.cpp"), """
            #include "shared.hpp"
            void n::Base::key() {}
            n::Box<short> small;
            """);
        Tools.write(folder.resolve("two.cpp"), """
            #include "shared.hpp"
            struct Derived : n::Base { enum Kind { A } kind; n::Box<double> box; } derived;
            """);
    }

    private Path object(String compiler, String flags, String name) {
        Path object = folder.resolve(name + ".o");
        Tools.succeed(
                compiler.equals("clang") ? Tools.clang().executable() : Tools.program(compiler),
                List.of(flags.split(" ")),
                "-fPIC",
                "-c",
                folder.resolve(name + ".cpp"),
                "-o",
                object);
        return object;
    }

    private Path library(String compiler, String flags) {
        Path library = folder.resolve("lib.so");
        Tools.succeed(
                Tools.program("gcc"),
                "-shared",
                object(compiler, flags, "one"),
                object(compiler, flags, "two"),
                "-o",
                library);
        return library;
    }

    private static List<String> places(Path file) {
        return Truesize.objects(Truesize.run("show", file, "--format", "json").target(0), "types").stream()
                .map(type -> type.get("name") + " " + type.get("file") + type.get("line"))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "g++, -gdwarf-4 -fdebug-types-section,",
        "g++, -gdwarf-5 -fdebug-types-section,",
        "clang, -gdwarf-5 -fdebug-types-section -gsimple-template-names,",
        "g++, -gdwarf-4 -gsplit-dwarf, dwp",
        "g++, -gdwarf-4 -gsplit-dwarf -fdebug-types-section, dwp",
        "g++, -gdwarf-5 -gsplit-dwarf, llvm-dwp",
        "g++, -gdwarf-5 -gsplit-dwarf -fdebug-types-section,",
        "clang, -gdwarf-4 -gsplit-dwarf -fdebug-types-section, llvm-dwp",
        "clang, -gdwarf-5 -gsplit-dwarf -fdebug-types-section, llvm-dwp",
        "clang, -gdwarf-5 -gsplit-dwarf -gz -fsplit-dwarf-inlining, llvm-dwp",
        "clang, -gdwarf-5 -gsplit-dwarf=single,"
    })
    void givesThePlainBuildsTypes(String compiler, String flags, String packager) throws IOException {
        Path plain = Files.move(library(compiler, "-g"), folder.resolve("plain.so"));
        Path library = library(compiler, flags);
        assertThat(layouts(library)).hasSize(5).isEqualTo(layouts(plain));
        assertThat(places(library)).isEqualTo(places(plain)).anyMatch(place -> place.contains("shared.hpp"));
        if (packager != null) {
            List<Path> split = List.of(folder.resolve("one.dwo"), folder.resolve("two.dwo"));
            Tools.succeed(
                    packager.equals("dwp") ? Tools.program("dwp") : Tools.llvm(packager),
                    split,
                    "-o",
                    library + ".dwp");
            for (Path file : split) {
                Files.delete(file);
            }
            assertThat(layouts(library)).isEqualTo(layouts(plain));
            assertThat(places(library)).isEqualTo(places(plain));
            assertThat(layouts(library + ".dwp")).isEqualTo(layouts(plain));
        }
        Truesize.run("audit", library, "--strict").exits(0);
    }

    @ParameterizedTest
    @CsvSource({"g++, -gdwarf-4 -gsplit-dwarf", "clang, -gdwarf-5 -gsplit-dwarf"})
    void aStaleOrMissingFileIsCounted(String compiler, String flags) throws IOException {
        Path library = library(compiler, flags);
        Tools.write(folder.resolve("two.cpp"), "struct Newer { int i; } newer;");
        object(compiler, flags, "two");
        assertThat(Truesize.run("audit", library, "--strict").exits(3).text())
                .contains("two.dwo", "from another build", "3 types audited; 1 file not compared");
        Files.delete(folder.resolve("two.dwo"));
        assertThat(Truesize.run("audit", library, "--strict").exits(3).text())
                .contains("two.dwo", "missing", "3 types audited; 1 file not compared");
    }

    @Test
    void aMovedBuildFindsItsFilesBesideIt() throws IOException {
        Path library = library("clang", "-g -gsplit-dwarf");
        List<String> before = layouts(library);
        Path moved = Files.createDirectory(folder.resolve("moved build"));
        for (String name : List.of("lib.so", "one.dwo", "two.dwo")) {
            Files.move(folder.resolve(name), moved.resolve(name));
        }
        assertThat(layouts(moved.resolve("lib.so"))).isEqualTo(before);
    }
}
