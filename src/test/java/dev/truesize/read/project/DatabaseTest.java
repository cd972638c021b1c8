package dev.truesize.read.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.Arrays;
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
            """)
    void layoutFlagsMeanWhatTheyMeanToTheCompiler(String command, String target, String type, int size) {
        Truesize.Run run =
                Truesize.run("show", database(command), "--format", "json").exits(0);

        assertThat(run.target(0).get("target").getAsString()).isEqualTo(target);
        assertThat(run.type(type).get("size").getAsInt()).isEqualTo(size);
        assertThat(run.type(type).get("basis").getAsString()).isEqualTo("model");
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
