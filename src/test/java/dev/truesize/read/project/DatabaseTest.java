package dev.truesize.read.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A compilation database means what it means to the compiler. Sizes are gcc's and clang's under the same flags. */
class DatabaseTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeSource() {
        Tools.write(folder.resolve("s.c"), """
                struct s { char c; long l; void *p; };
                struct d { char c; long double d; };
                struct m { char c[SIZE]; };
                """.replace("struct m", "#ifndef SIZE\n#define SIZE 1\n#endif\nstruct m"));
    }

    @Test
    void anOptimisedBuildKeepsItsMacrosAndLosesNoClass() {
        Tools.write(folder.resolve("v.cpp"), """
                struct Base;
                struct Holder { Base *base; };
                struct Base { virtual ~Base(); long x; };
                struct Derived : Base { char c;
                #ifdef __OPTIMIZE__
                    long fast;
                #endif
                };
                static_assert(sizeof(Derived) == 32, "");
                """);
        Truesize.Run run = Truesize.run("show", database("x86_64-linux-gnu-g++ -O2 -c v.cpp"), "--format", "json")
                .exits(0);

        assertThat(Truesize.objects(run.target(0), "skipped")).isEmpty();
        assertThat(run.type("struct Derived").get("exact").getAsBoolean()).isTrue();
        assertThat(run.type("struct Derived").get("size").getAsInt()).isEqualTo(32);
    }

    private Path database(String... commands) {
        return Tools.write(
                folder.resolve("compile_commands.json"),
                new Gson()
                        .toJson(Arrays.stream(commands)
                                .map(command -> Map.of(
                                        "directory",
                                        folder.toString(),
                                        "file",
                                        command.replaceFirst(".* ", ""),
                                        "command",
                                        command))
                                .toList()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x86_64-linux-gnu-gcc -m32 -c s.c                              | i386-linux     | struct s | 12
            ccache /opt/bin/arm-linux-gnueabihf-gcc-12 -c s.c             | armv7-linux    | struct s | 12
            x86_64-w64-mingw32-gcc -c s.c                                 | x86_64-mingw   | struct s | 16
            clang -target arm64-apple-ios12.0 -c s.c                      | arm64-ios      | struct d | 16
            clang -arch x86_64 -c s.c                                     | x86_64-macos   | struct d | 32
            clang -arch arm64 -miphoneos-version-min=12.0 -c s.c          | arm64-ios      | struct s | 24
            clang --target=x86_64-linux-gnu -mlong-double-64 -c s.c       | x86_64-linux   | struct d | 16
            clang --target=i686-linux-gnu -mlong-double-64 -c s.c         | i386-linux     | struct d | 12
            clang --target=x86_64-linux-gnu -Wp,-DSIZE=7,-MD,x.d -c s.c   | x86_64-linux   | struct m | 7
            cl.exe /DSIZE=5 /c s.c                                        | x86_64-windows | struct m | 5
            VC/bin/Hostx64/x86/cl.exe /nologo /W4 /Zp1 /c s.c             | i386-windows   | struct s | 9
            clang-cl -m32 /Zp2 /c -- s.c                                  | i386-windows   | struct s | 10
            clang -target arm64-apple-ios15.0-simulator -c s.c            | arm64-ios      | struct d | 16
            clang -target x86_64-apple-ios15.0-simulator -c s.c           | x86_64-macos   | struct d | 32
            clang -arch x86_64 -mios-simulator-version-min=15 -c s.c      | x86_64-macos   | struct d | 32
            xcrun --sdk iphoneos clang -arch arm64 -c s.c                 | arm64-ios      | struct d | 16
            """)
    void layoutFlagsMeanWhatTheyMeanToTheCompiler(String command, String target, String type, int size) {
        Truesize.Run run =
                Truesize.run("show", database(command), "--format", "json").exits(0);

        assertThat(run.target(0).get("target").getAsString()).isEqualTo(target);
        assertThat(run.type(type).get("size").getAsInt()).isEqualTo(size);
        assertThat(run.type(type).get("basis").getAsString()).isEqualTo("model");
        assertThat(run.type(type).get("exact").getAsBoolean()).isTrue();
    }

    /** With these flags GCC gives {@code struct odd} another size than the two other files' build would. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gcc                 | clang
            gcc -fpack-struct=2 | gcc
            """)
    void aFileThatIsBuiltOtherwiseThanMostIsNotGivenTheirLayouts(String own, String others) {
        Tools.needLinux();
        Path odd = Tools.write(folder.resolve("odd.c"), """
                struct three { char bytes[3]; };
                struct odd { char a; int : 0; char b[5]; int : 0; _Atomic struct three t; char d; };
                int main(void) { return sizeof(struct odd); }
                """);
        Tools.write(folder.resolve("a.c"), "struct a { int i; };");
        Tools.write(folder.resolve("b.c"), "struct b { int i; };");
        List<String> words = List.of(own.split(" ", -1));
        Tools.succeed(Tools.program("gcc"), words.subList(1, words.size()), odd, "-o", folder.resolve("odd"));
        int size = Tools.exec(Host.current(), folder.resolve("odd")).exitCode();

        Truesize.Run run = show(database(own + " -c odd.c", others + " -c a.c", others + " -c b.c"));

        assertThat(run.type("struct odd").get("inexactBecause").getAsString())
                .contains("GCC gives it " + size + " bytes");
        assertThat(run.type("struct three").get("exact").getAsBoolean()).isTrue();
    }

    /** Each condition holds under the real compiler with these flags, and not without them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gcc -fopenmp                                     | _OPENMP == 201511 && defined _REENTRANT
            clang -fopenmp                                   | _OPENMP > 201511
            gcc -ffast-math                                  | __FAST_MATH__
            gcc -Ofast                                       | __FAST_MATH__ && __OPTIMIZE__
            gcc -Ofast -O2                                   | !defined __FAST_MATH__ && __OPTIMIZE__
            gcc -fno-fast-math -Ofast                        | !defined __FAST_MATH__ && __OPTIMIZE__
            gcc -fsanitize=address -fno-sanitize=address     | !defined __SANITIZE_ADDRESS__
            gcc -D__LITTLE_ENDIAN__                          | __LITTLE_ENDIAN__
            gcc --define-macro=A=2 --define-macro B          | A == 2 && B
            gcc -Wp,-DA=2 -DA=1                              | A == 2
            g++                                              | __cplusplus
            clang --driver-mode=g++                          | __cplusplus
            g++ -x c                                         | !defined __cplusplus
            g++ -fno-exceptions -fno-rtti                    | !defined __cpp_exceptions && !defined __cpp_rtti
            gcc -fsanitize=undefined,address                 | __SANITIZE_ADDRESS__
            x86_64-linux-gnu-gcc -fPIC -march=haswell        | !defined __PIE__ && __AVX2__
            CCACHE_DIR=/c env ccache gcc @outer.rsp          | INNER == 3
            CPATH=include gcc -include found.h               | FOUND
            clang -Xclang -include-pch -Xclang include/found.h.pch | FOUND
            clang-cl -imsvc include /FIfound.h /MDd          | FOUND && _DEBUG && _DLL
            cl.exe /external:I .\\include /FI found.h /EHsc /TP | FOUND && _CPPUNWIND && __cplusplus
            clang -target arm64-apple-ios15.0-simulator      | __is_target_environment(simulator)
            clang -fmodules                                  | __has_feature(modules)
            aarch64-linux-android21-clang                    | __ANDROID_API__ == 21
            clang -arch arm64 -Xarch_arm64 -DA=2             | A == 2
            """)
    void aFlagThatDefinesAMacroIsFollowed(String command, String condition) {
        Tools.write(folder.resolve("outer.rsp"), "-Wall\r\n@inner.rsp\r\n");
        Tools.write(folder.resolve("inner.rsp"), "\"-DINNER=(1 + 2)\"");
        Tools.write(folder.resolve("include/found.h"), "#define FOUND 1\n");
        Tools.write(folder.resolve("f.c"), """
                struct f {
                #if %s
                    int holds;
                #endif
                    int always;
                };
                """.formatted(condition));

        Truesize.Run run = show(database(command + " -c f.c"));

        assertThat(run.type("struct f").get("size").getAsInt()).isEqualTo(8);
        assertThat(run.type("struct f").get("exact").getAsBoolean()).isTrue();
        assertThat(Truesize.objects(run.target(0), "skipped")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gcc -fflag-of-tomorrow                           | the flag -fflag-of-tomorrow
            clang++ -target aarch64-linux-gnu -stdlib=libc++ | the flag -stdlib=libc++
            gcc -fplugin=./tool.so                           | the flag -fplugin=./tool.so
            clang -Xclang -load -Xclang tool.so              | the flag -load tool.so
            gcc -specs=hardened                              | the flag -specs=hardened
            gcc -Btools                                      | the flag -Btools
            clang --config=more.cfg                          | the flag --config=more.cfg
            gcc @missing.rsp                                 | the flag @missing.rsp
            gcc @loop.rsp                                    | the flag @loop.rsp
            gcc $CFLAGS                                      | the flag $CFLAGS
            cl /vmg                                          | the flag /vmg
            x86_64-linux-uclibc-gcc                          | the flag --target=x86_64-linux-uclibc
            tcc                                              | the program tcc
            CCC_OVERRIDE_OPTIONS=+-DA clang                  | the variable CCC_OVERRIDE_OPTIONS
            """)
    void whatIsNotRecognisedIsCountedAndMarksTheTypes(String command, String name) {
        Tools.write(folder.resolve("loop.rsp"), "@loop.rsp");

        Truesize.Run run = show(database(command + " -c s.c"));

        assertThat(skipped(run)).containsExactly(name);
        assertThat(run.type("struct s").get("exact").getAsBoolean()).isFalse();
        assertThat(run.type("struct s").get("inexactBecause").getAsString()).contains(name);
    }

    @Test
    void theProgramsOfADatabaseAreNeverRun() {
        Path ran = folder.resolve("ran");
        Path compiler = Tools.script(folder.resolve("tools/gcc"), "touch '" + ran + "'");

        show(database(compiler + " -wrapper " + compiler + " -B tools -c s.c"));

        assertThat(ran).doesNotExist();
    }

    @Test
    void aModuleIsImported() {
        Tools.write(folder.resolve("lib/module.modulemap"), "module Pair { header \"pair.h\" export * }\n");
        Tools.write(folder.resolve("lib/pair.h"), "struct pair { char a; long b; };\n");
        Tools.write(folder.resolve("a.m"), """
                @import Foundation;
                @import Pair;
                @interface Holder : NSObject { struct pair pair; NSInteger count; } @end
                @implementation Holder @end
                """);

        Truesize.Run run = show(database("clang -target arm64-apple-ios15.0 -fmodules -Ilib -c a.m"));

        assertThat(run.type("Holder").get("exact").getAsBoolean()).isTrue();
        assertThat(run.type("Holder").get("instanceSize").getAsInt()).isEqualTo(32);
        assertThat(run.type("struct pair").get("size").getAsInt()).isEqualTo(16);
        assertThat(show(folder, "--compile-commands", folder).out()).contains("\"name\": \"struct pair\"");
    }

    @Test
    void whatADatabaseListsAndIsNotReadIsCounted() {
        Tools.write(folder.resolve("arm.c"), "struct arm { int i; };\n");
        Path database = database(
                "x86_64-linux-gnu-gcc -c s.c", "aarch64-linux-gnu-gcc -c arm.c", "x86_64-linux-gnu-gcc -c start.S");

        assertThat(skipped(show(database, "--target", "x86_64-linux")))
                .containsExactlyInAnyOrder("1 file of other targets", "1 file in other languages");
        assertThat(skipped(show(database, "--target", "arm64-macos")))
                .contains("the build for x86_64-linux-gnu", "the build for aarch64-linux-gnu");
    }

    @Test
    void aHeaderOfACppProjectIsReadAsItsSourcesReadIt() {
        Path header = Tools.write(folder.resolve("h.h"), """
                struct h {
                #if __cplusplus >= 202002L
                    int modern;
                #endif
                    int always;
                };
                """);

        Truesize.Run run = show(header, "--compile-commands", database("g++ -std=c++20 -c main.cpp"));

        assertThat(run.type("struct h").get("size").getAsInt()).isEqualTo(8);
    }

    @Test
    void aSourceThatIsNotListedIsNotExact() {
        Truesize.Run run = show(folder.resolve("s.c"), "--compile-commands", database("gcc -DSIZE=3 -c other.c"));

        assertThat(run.type("struct m").get("inexactBecause").getAsString()).contains("the flags of other.c");
    }

    private static Truesize.Run show(Object... arguments) {
        return Truesize.run("show", "--format", "json", List.of(arguments)).exits(0);
    }

    private static List<String> skipped(Truesize.Run run) {
        return Truesize.objects(run.target(0), "skipped").stream()
                .map(one -> one.get("name").getAsString())
                .toList();
    }

    @Test
    void verifyTakesTheDatabasesTargetToo() {
        Truesize.Run run = Truesize.run("verify", database("x86_64-linux-gnu-gcc -m32 -c s.c"), "--format", "json")
                .exits(0);

        assertThat(Truesize.objects(run.json(), "targets"))
                .extracting(one -> one.get("target").getAsString())
                .containsExactly("i386-linux");
    }

    @Test
    void theSysrootAndTheSystemsVersionAreFollowed() {
        Tools.write(
                folder.resolve("sdk/usr/include/width.h"),
                "#define WIDTH (__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ / 10000)\n");
        Tools.write(folder.resolve("w.c"), "#include <width.h>\nstruct w { char c[WIDTH]; };\n");

        Truesize.Run run = Truesize.run(
                "show", database("clang -target arm64-apple-ios12.0 -isysroot sdk -c w.c"), "--format", "json");

        assertThat(run.type("struct w").get("size").getAsInt()).isEqualTo(12);
    }

    @Test
    void whatIsNotFollowedIsReported() {
        Path database = database("x86_64-linux-gnu-gcc -m32 -malign-double -isysroot /nowhere -c s.c");

        Truesize.Run run = Truesize.run("show", database, "--format", "json").exits(0);

        assertThat(run.out()).contains("the flag -malign-double", "the flag -isysroot /nowhere");
        assertThat(run.type("struct d").get("exact").getAsBoolean()).isFalse();
        Truesize.run("verify", database, "--strict").exits(3);
        assertThat(Truesize.run("show", database("arm-none-eabi-gcc -c s.c")).refusal())
                .contains("builds for arm-none-eabi");
    }

    @Test
    void aHeaderThatIsCompiledInTwoWaysShowsBothForms() {
        Tools.write(folder.resolve("b.h"), "struct b {\n#ifdef BIG\nlong big;\n#endif\nint i; };\n");
        Tools.write(folder.resolve("x.c"), "#include \"b.h\"\n");
        Tools.write(folder.resolve("y.c"), "#include \"b.h\"\n");

        Truesize.Run run = Truesize.run("show", database("cc -DBIG -c x.c", "cc -c y.c"), "--format", "json")
                .exits(0);

        assertThat(Truesize.objects(run.target(0), "types"))
                .extracting(one -> one.get("size").getAsInt() + " "
                        + Path.of(one.getAsJsonArray("seenBy").get(0).getAsString())
                                .getFileName())
                .containsExactly("16 x.c", "4 y.c");
    }

    @Test
    void aRecordingByTheFirstReleaseStillReplays() {
        Tools.write(folder.resolve("s.h"), "struct s { char c; long l; };\n");
        Tools.write(folder.resolve("s.c"), "#include \"s.h\"\nstruct t { struct s s; int i; };\n");

        Truesize.run(
                        "verify",
                        "--compile-commands",
                        database("cc -c s.c"),
                        "--replay",
                        Tools.resource("formats/recording-v1-database.txt"),
                        "--require",
                        "recorded")
                .exits(0);
    }
}
