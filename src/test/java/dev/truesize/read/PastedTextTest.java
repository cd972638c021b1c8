package dev.truesize.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Source as tutorials and questions have it. Sizes are what the same code prints when it is compiled. */
class PastedTextTest {
    private static final String TUTORIAL = """
            int main(void) {
            #pragma pack(1)
                struct s { char c; int i; };
            #pragma pack()
                typedef struct { char c; double d; } pair;
                printf("%zu\\n", sizeof(struct s));
            }
            void other(void) { struct s { long l; char c; } v; }
            """;

    private static Truesize.Run show(String text, Object... more) {
        return Truesize.pipe(text, "show", "-", "--target", "arm64-linux", "--format", "json", List.of(more))
                .exits(0);
    }

    private static int size(Truesize.Run run, String type) {
        return run.type(type).get("size").getAsInt();
    }

    @Test
    void typesInsideFunctionsAreReadAndVerified() {
        Truesize.Run run = show(TUTORIAL);

        assertThat(List.of(size(run, "struct s (in main)"), size(run, "pair"), size(run, "struct s (in other)")))
                .containsExactly(5, 16, 16);
        assertThat(Truesize.pipe(TUTORIAL, "verify", "-", "--target", "arm64-macos", "--verbose")
                        .exits(0)
                        .text())
                .contains("3 types compared", "copies of the types inside functions");
    }

    @Test
    void aBrokenTypeInsideAFunctionIsSkippedAloud() {
        assertThat(show("void f(void) { struct s { missing_t m; }; }\n").out())
                .contains("a type in f does not compile");
    }

    @Test
    void aStructWithAnIsaIsObjectiveC(@TempDir Path folder) {
        String text = "struct Obj { Class isa; int n; };\nNSLog(@\"%zu\", sizeof(struct Obj));\n";

        assertThat(size(show(text), "struct Obj")).isEqualTo(16);
        assertThat(Truesize.run("show", Tools.write(folder.resolve("o.c"), text))
                        .exits(0)
                        .text())
                .contains("sizeof 16", "read as Objective-C", "ignored a statement");
    }

    @Test
    void aStrayStatementIsIgnoredButAnUnknownMacroIsNot() {
        assertThat(size(show("struct s { int a; } v;\nv.a = 1;\nprintf(\"%zu\", sizeof v);\n"), "struct s"))
                .isEqualTo(4);
        assertThat(Truesize.pipe("PACK_BEGIN(\"1\");\nstruct s { char c; int a; };\n", "show", "-")
                        .refusal())
                .contains("<stdin>:1");
    }

    @Test
    void anyTypeCanBeNamed() {
        List<String> names =
                List.of("--type", "long double", "--type", "triple", "--type", "enum e", "--type", "void *");
        String text = "typedef short triple[3];\nenum e { A };\n";

        Truesize.Run run = show(text, names);

        assertThat(Stream.of("long double", "triple", "enum e", "void *").map(name -> size(run, name)))
                .containsExactly(16, 6, 4, 8);
        Truesize.pipe(text, "verify", "-", "--target", "i386-linux", names).exits(0);
        assertThat(Truesize.run("show", "--type", "size_t", "--target", "armv7-linux")
                        .exits(0)
                        .text())
                .contains("sizeof 4");
    }

    @Test
    void anUnavailableStructIsVerified() {
        Truesize.pipe(
                        "struct __attribute__((availability(ios,unavailable))) s { char c; long l; };\n",
                        "verify",
                        "-",
                        "--target",
                        "arm64-ios")
                .exits(0);
    }
}
