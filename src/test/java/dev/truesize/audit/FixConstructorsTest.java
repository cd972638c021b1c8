package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Initialiser lists follow their class. Each program is built with -Werror=reorder, and run, before and after. */
class FixConstructorsTest {
    private static final String MAIN = """
        extern "C" int printf(const char *, ...);
        int main() { s v(7); printf("%d %ld %d\\n", v.a, v.b, v.c); }
        """;

    @TempDir
    Path folder;

    private Truesize.Run fix(Object... paths) {
        return Truesize.run("audit", List.of(paths), "--fix", "--advice", "all").exits(0);
    }

    private String output(Path... sources) {
        Path program = folder.resolve("program");
        Tools.succeed(Tools.clang().executable(), "-std=c++17", "-Werror=reorder", List.of(sources), "-o", program);
        return Tools.succeed(program);
    }

    /** Returns the report. The program has to print what it did before. */
    private String fixProgram(Path main, Object... paths) {
        String before = output(main);
        String report = fix(paths).text();
        assertThat(output(main)).isEqualTo(before);
        return report;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "struct s { char a; long b; char c; s(int n) : a(1), b(n), c{3} {} };",
                "struct s { s(int n); char a; long b; char c; }; s::s(int n) : a(1), b(n + (2, 3)), c(3) {}",
                "struct o { o(int) {} }; struct s : o { char a; long b; char c; s(int n) : o(n), a(1), b(n), c(3) {} };",
                "struct s { char a; long b; char c; template <class T> s(T n) : a(1), b(n), c(3) {} };",
                "template <class T> struct t { char a; T b; char c; t(int); };"
                        + " template <class T> t<T>::t(int n) : a(1), b(n), c(3) {} using s = t<long>; s kept(1);",
                "struct s { char a; union { long b; double d; }; char c; s(int n) : a(1), b(n), c(3) {} };"
            })
    void initialiserListsFollowTheirClass(String source) {
        Path main = Tools.write(folder.resolve("m.cpp"), source + "\n" + MAIN);
        assertThat(fixProgram(main, main)).contains("1 type reordered");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "struct s { char op; int line; long double value; std::vector<s> kids; };",
                "template <class T> struct t { char op; int line; T value; std::vector<t> kids; }; using s = t<long double>;"
            })
    void aNodeThatIsAssignedFromItsChildCopiesItsValuesFirst(String source) {
        Path main = Tools.write(
                folder.resolve("m.cpp"),
                "#include <vector>\n" + source + "\nint main() { s root; root = root.kids.at(0); }\n");
        assertThat(fix(main).text()).contains("1 type reordered");
        assertThat(Tools.read(main)).containsPattern("kids;\\s*};");
    }

    @Test
    void aCastThatThrowsStaysBeforeWhatItGuards() {
        Path main = Tools.write(folder.resolve("m.cpp"), """
            struct node { virtual ~node(); };
            struct number : node { char sign; };
            struct s {
                char a; long b; char c;
                s(node &n, long *p) : a(dynamic_cast<number &>(n).sign), b(*p), c(0) {}
            };
            int main() {}
            """);

        assertThat(fix(main).text()).contains("1 type reordered");
        assertThat(Tools.read(main)).containsPattern("a\\(dynamic_cast.*b\\(\\*p\\)");
    }

    @Test
    void aCallThroughAPointerMayReadTheMembersBeforeIt() {
        Path main = Tools.write(folder.resolve("m.cpp"), """
            struct s { int a; long b; int c; s(long (*f)(int &), int &n) : a(7), b(f(n)), c(n) {} };
            int main() {}
            """);

        assertThat(fix(main).text()).contains("keep their sequence", "0 types reordered");
    }

    @Test
    void aListInAnotherFileKeepsItsShapeAndItsComments() {
        Tools.write(folder.resolve("s.h"), "struct s {\n  s(int n);\n  char a;\n  long b;\n  char c;\n};\n");
        Path main = Tools.write(folder.resolve("m.cpp"), """
            #include "s.h"
            s::s(int n)
                : a(1),  // about a
                  b(n),  // about b
                  c(3) {}  // about c
            """ + MAIN);
        assertThat(fixProgram(main, folder)).contains("1 type reordered in 2 files");
        assertThat(Tools.read(main))
                .containsPattern(
                        "\n    : (\\w)\\(\\w\\),  // about \\1\n      (\\w)\\(\\w\\),  // about \\2\n      (\\w)\\(\\w\\) \\{}  // about \\3\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "has a macro|#define REST b(n), c(3)~s::s(int n) : a(1), REST {}",
                "has a comment|s::s(int n) : a(1), b(n),~// about c~c(3) {}",
                "has an #if|s::s(int n) : a(1), b(n)~#if 1~, c(3)~#endif~{}",
                "outside the files|#include \"s.inc\"",
                "has a comment|s::s(int n) : a(1) // a~, b(n) /* b~ */ , c(3)~{}",
                "has a comment|s::s(int n) : a(1)~// about b~, b(n), c(3) {}"
            })
    void aListThatCannotBeRewrittenKeepsItsMembersInOrder(String reason, String constructor) {
        Tools.write(folder.resolve("s.inc"), "s::s(int n) : a(1), b(n), c(3) {}\n");
        String source =
                "struct s { s(int); char a; long b; char c; };\n" + constructor.replace('~', '\n') + "\n" + MAIN;
        Path main = Tools.write(folder.resolve("m.cpp"), source);
        assertThat(fixProgram(main, main)).contains(reason, "-Wreorder");
        assertThat(main).hasContent(source);
    }

    @Test
    void theSequenceThatIsInTheWayIsNamedAndAPrecautionIsNotCalledABreak() {
        Path main = Tools.write(folder.resolve("m.cpp"), """
            int next();
            struct s {
                char a;
                char copy = a;
                long b = next();
                char c = next();
                s() : a(next()) {}
            };
            int next() { return 1; }
            int main() { s v; }
            """);

        assertThat(fix(main).text())
                .contains("keep their sequence", "0 types reordered")
                .doesNotContain("would break", "depends on a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            struct o { int *p; o(int &n) : p(&n) {} }; struct s { o at; | at(n)  | ++*at.p
            struct o { int *p; o(int &n) : p(&n) {} }; struct s : o {   | o(n)   | ++*p
            struct s { int *p;                                          | p(&n)  | ++*p
            struct s { int &r;                                          | r(n)   | ++r
            """)
    void aParameterThatIsLentMayChangeLater(String head, String loan, String change) {
        String source =
                "%s char a; long b; char c; s(int n) : %s, a(n), b(%s), c(n) {} };\n".formatted(head, loan, change);
        Path main = Tools.write(folder.resolve("m.cpp"), source + MAIN);
        assertThat(fixProgram(main, main)).contains("0 types reordered");
    }

    @Test
    void aClassThatGccLaysOutDifferentlyWaitsForTheCompilerToBeNamed() {
        Path main = Tools.write(
                folder.resolve("m.cpp"),
                "struct o { o() = default; long x; char y; }; struct s : o { char a; long b; char c; };\nint main() {}\n");
        List<String> flags = List.of("--target", "x86_64-linux", "--", "-std=c++20");

        assertThat(Truesize.run("audit", main, "--fix", "--advice", "all", flags)
                        .text())
                .contains("0 types reordered", "sizeof is 32, not 40", "--compiler");
        assertThat(Truesize.run("audit", main, "--fix", "--advice", "all", "--compiler", "gcc", flags)
                        .text())
                .contains("1 type reordered", "32 -> 24");
    }

    @Test
    void aMoveFromAParameterThatIsLentKeepsItsTurn() {
        Tools.needHeaders(Targets.X86_64_LINUX);
        Path main = Tools.write(folder.resolve("m.cpp"), """
            #include <string>
            struct s {
                char a; std::string b; char c;
                s(std::string text, const char *p) : a(*(p = text.data())), b(std::move(text)), c(p[0]) {}
            };
            int main() {}
            """);

        assertThat(fix(main).text()).contains("0 types reordered", "runs code");
    }

    @Test
    void anInitialiserMayTellItsOwnLine() {
        Path main = Tools.write(
                folder.resolve("m.cpp"),
                "struct s { char a; long b; char c; s(int) :\na(1),\nb(__builtin_LINE()),\nc(3) {} };\n" + MAIN);
        assertThat(fixProgram(main, main)).contains("0 types reordered", "depends on its place");
    }
}
