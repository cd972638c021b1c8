package dev.truesize.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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

/** Every result is compiled by clang, with its warnings as errors. */
class FixTest {
    private static final String LOOSE = "struct s { char a; long b; char c; };\n";

    @TempDir
    Path folder;

    private Truesize.Run audit(Path file, Object... more) {
        return Truesize.run("audit", file, "--target", "arm64-macos", List.of(more));
    }

    /** The text after --fix, which has to compile, and which a second run must leave as it is. */
    private String fixed(String name, String text, Object... more) {
        Path file = Tools.write(folder.resolve(name), text);
        audit(file, "--fix", List.of(more)).exits(0);
        String once = Tools.read(file);
        List<String> standard = name.endsWith(".cpp") ? List.of("-std=c++17") : List.of();
        Tools.succeed(Tools.clang().executable(), standard, "-fsyntax-only", "-Werror=reorder", file);
        audit(file, "--fix", List.of(more)).exits(0);
        assertThat(Tools.read(file)).isEqualTo(once);
        return once;
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void aMemberTakesItsCommentsAndAttributesAlong(String lineBreak) {
        String head = "\uFEFF#define ODD __attribute__((deprecated))\nstruct s {\n    long first;\n    char a; // 标记\n";
        String wide = "\n    /** The key. */\n    long b;\n";
        String narrow = """
    /* Two lines,

       with a gap. */
    ODD char c; /* trailing,
                   and continued */
    char d; // one
            // two
""";
        String before = head + wide + narrow + "};\n";
        assertThat(fixed("s.h", before.replace("\n", lineBreak)))
                .isEqualTo((head + "\n" + narrow + wide.substring(1) + "};\n").replace("\n", lineBreak));
    }

    @Test
    void whatIsDeclaredTogetherMovesTogether() {
        String after = fixed("s.c", """
#define PAIR(n) char n##1; char n##2;
struct s {
    PAIR(p)
    long b;
#ifdef WIDE
    short w;
#else
    char n;
#endif
    long e;
    char x, y;
    long f;
};
""");
        assertThat(after)
                .contains(
                        "\n    PAIR(p)\n",
                        "\n#ifdef WIDE\n    short w;\n#else\n    char n;\n#endif\n",
                        "\n    char x, y;\n");
        assertThat(Truesize.pipe(after, "show", "-", "--target", "arm64-macos").text())
                .contains("sizeof 32 ");
    }

    @Test
    void membersOnOneLineStayThere() {
        assertThat(fixed("s.h", LOOSE))
                .matches("struct s \\{( \\w+ \\w;){3} };\n")
                .isNotEqualTo(LOOSE);
    }

    @Test
    void aCppMemberKeepsItsAccess() {
        String after = fixed("s.cpp", """
class s {
public:
    char a;
    long b;
    void f() { c = 1; }

private:
    char c;
};
template <class T> auto reaches(T t) -> decltype(t.c);
int reaches(...);
static_assert(sizeof(reaches(s())) == sizeof(int) && sizeof(s().a) + sizeof(s().b) > 0, "");
""");
        assertThat(Truesize.pipe(after, "show", "-", "--target", "arm64-macos").text())
                .contains("sizeof 16 ");
    }

    @Test
    void anIvarKeepsItsAccess() {
        Path file = Tools.write(
                folder.resolve("A.m"),
                "@interface A : NSObject {\n    char a;\n    long b;\n@private\n    char c;\n    long d;\n@public\n    char e;\n}\n@end\n@implementation A\n@end\n");
        assertThat(audit(file, "--fix").exits(0).text()).contains("A 48 -> 32");
        assertThat(Tools.read(file))
                .containsPattern("@private[^@]*char c;")
                .containsPattern("@public[^@]*char e;")
                .containsPattern("(\\{|@protected)[^@]*char a;");
    }

    @Test
    void noLabelIsLeftWithoutAMember() {
        String ivars =
                "@public\n char a;\n@private\n double b;\n@protected\n char c;\n@public\n double d;\n@package\n char e;\n";

        assertThat(fixed("A.m", "@interface A {\n Class isa;\n" + ivars + "}\n@end\n@implementation A\n@end\n"))
                .doesNotContain(ivars)
                .doesNotContainPattern("@p\\w+\\s*[@}]");
    }

    @Test
    void aTypeWaitsForThoseInsideIt() {
        String after = fixed("s.h", LOOSE + "struct outer {\n    char x;\n    struct s in[2];\n    char y;\n};\n");
        assertThat(Truesize.pipe(after, "show", "-", "--target", "arm64-macos", "--type", "outer")
                        .text())
                .contains("sizeof 40 ");
    }

    @Test
    void pinnedTypesAndOtherFilesAreNeverTouched() {
        Path other = Tools.write(folder.resolve("other.h"), LOOSE.replace("struct s", "struct other"));
        Path file = Tools.write(folder.resolve("s.c"), "#include \"other.h\"\n" + LOOSE);
        String before = Tools.read(other) + Tools.read(file);
        Path config = Tools.write(folder.resolve("truesize.toml"), "pinned = [\"struct s\"]");
        assertThat(audit(file, "--fix", "--all", "--config", config).exits(0).text())
                .contains("pins it", "not in the files that were given");
        assertThat(Tools.read(other) + Tools.read(file)).isEqualTo(before);
    }

    @Test
    void thePatchIsWhatFixWouldDo() throws IOException {
        byte[] latin = "/* caf\u00e9 */\r\nstruct s {\r\n  char a; /* \u00e9 */\r\n  long b;\r\n  char c;\r\n};"
                .getBytes(ISO_8859_1);
        Path file = Files.write(folder.resolve("a b.h"), latin);
        Path patch = folder.resolve("p.diff");
        audit(file, "--format", "diff", "--output", patch).exits(0);
        assertThat(file).hasBinaryContent(latin);
        Tools.succeed(Tools.program("patch"), "--binary", "-d", "/", "-p1", "-i", patch);
        byte[] patched = Files.readAllBytes(file);
        audit(Files.write(file, latin), "--fix").exits(0);
        assertThat(patched).isNotEqualTo(latin).isEqualTo(Files.readAllBytes(file));
    }

    @Test
    void oneOrderServesEveryTarget() {
        String after = fixed(
                "s.h",
                "struct s {\n  char a;\n  void *p;\n#ifdef _WIN32\n  short w;\n#endif\n  long long q;\n  char c;\n};\n",
                "--target",
                "x86_64-windows");
        assertThat(Truesize.pipe(after, "show", "-", "--target", "arm64-macos,x86_64-windows")
                        .text())
                .doesNotContain("sizeof 32")
                .contains("sizeof 24");
    }

    @Test
    void aFailedAssertionIsNoErrorToMend() {
        assertThat(Truesize.pipe("struct s { char c; };\n_Static_assert(sizeof(struct s) == 2, \"\");", "show", "-")
                        .refusal())
                .contains("<stdin>:2", "assert");
    }

    @Test
    void zerosInBracesAreOnlyADoubt() {
        Path file =
                Tools.write(folder.resolve("m.c"), "static struct s { char a; long b[2]; char c; } v = {0, {0}, 0};\n");

        assertThat(audit(file, "--fix", "--advice", "all").text()).contains("only in doubt", "an initialiser of zeros");
    }
}
