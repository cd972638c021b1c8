package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The text that --fix leaves is what a maintainer would have written. */
class FixTextTest {
    @TempDir
    Path folder;

    private Truesize.Run fix(Object... paths) {
        return Truesize.run("audit", List.of(paths), "--fix", "--advice", "all").exits(0);
    }

    private String fixed(String text) {
        Path file = Tools.write(folder.resolve("s.h"), text);
        assertThat(fix(file).text()).contains("1 type reordered");
        Tools.succeed(Tools.clang().executable(), "-fsyntax-only", "-w", file);
        return Tools.read(file);
    }

    private String output(Path... sources) {
        Path program = folder.resolve("program");
        Tools.succeed(Tools.clang().executable(), List.of(sources), "-o", program);
        return Tools.succeed(program);
    }

    @ParameterizedTest
    @ValueSource(strings = {" ///< about", " /**< about", " //!< about", "     // about"})
    void aCommentBelowItsMemberMovesWithIt(String opener) {
        List<String> members = List.of(" short a;", " long b;", " int c;").stream()
                .map(member -> member + "\n" + opener + member + " */\n")
                .toList();
        assertThat(fixed("struct s {\n" + String.join("", members) + "};\n")).contains(members);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void noMemberIsMovedIntoACommentThatEndsInABackslash(String lineBreak) {
        String after = fixed(
                "struct s {\n    short a;\n    long b;\n    int c; // trailing \\\n\n};\n".replace("\n", lineBreak));
        String check = "_Static_assert(sizeof(struct s) == 16, \"\"); struct s v = {.a = 1, .b = 2, .c = 3};";
        Tools.succeed(
                Tools.clang().executable(), "-fsyntax-only", "-w", Tools.write(folder.resolve("c.c"), after + check));
    }

    @ParameterizedTest
    @ValueSource(strings = {" char a;\n long b;\n%s int d;\n", "%s long b;\n char a;\n int d;\n"})
    void macrosBelowAMemberStayWithIt(String members) {
        String flags = " char flags;\n#define DIRTY 1\n#define LOCAL 2 /* not shared */\n";

        assertThat(fixed("struct s {\n" + members.formatted(flags) + "};\n")).contains(flags);
    }

    @ParameterizedTest
    @ValueSource(strings = {"#define KIND_X 1\n#define KIND_Y 2\n", " /* Values of kind */\n#define X 1\n"})
    void macrosAboveAMemberStayWithItIfTheyNameIt(String macros) {
        String kind = macros + " char kind;\n";

        assertThat(fixed("struct s {\n char a;\n long b;\n" + kind + " long d;\n char e;\n};\n"))
                .contains(kind)
                .doesNotContain("long b;\n" + kind + " long d;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " char a;~%s long x;~ char y;~%s long z;~ char w;~",
                " char a;~ long z;~%s long x;~ char y;~%s",
                "%s char y;~ long x;~%s char w;~",
                "%s long x;~ char y;~%s long z;~ char w;~"
            })
    void noOutsiderJoinsAGroupWhereTheSavingAllows(String members) {
        String after = fixed("struct s {\n"
                + members.replace('~', '\n').formatted(" /// @name Pair\n /// @{\n", " /// @}\n") + "};\n");

        assertThat(after.substring(after.indexOf("Pair"), after.indexOf("@}")))
                .contains("long x;", "char y;")
                .doesNotContain("char a;", "char w;", "long z;");
    }

    @Test
    void noMemberCrossesACommentAboutAllThatFollows() {
        String after = fixed(
                "struct s {\n char a;\n long b;\n char c; /* everything below is locked */\n long d;\n char e;\n};\n");

        assertThat(after.substring(after.indexOf("is locked")))
                .contains("long d;", "char e;")
                .hasLineCount(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#define ON _Pragma(\"pack(push, 8)\")~#define OFF _Pragma(\"pack(pop)\")",
                "#ifdef OTHER~#define DO(x) _Pragma(#x)~#else~#define DO(x)~#endif~#define ON DO(push)~#define OFF DO(pop)",
                "#define GROUP_BEGIN~#define GROUP_END"
            })
    void noMemberCrossesTheMacrosAroundARegion(String macros) {
        List<String> marks = macros.contains("GROUP") ? List.of("GROUP_BEGIN", "GROUP_END") : List.of("ON", "OFF");
        String code = macros.replace('~', '\n')
                + "\nstruct s {\n char a;\n %s\n long b;\n %s\n char c;\n};\n".formatted(marks.toArray());
        Path file = Tools.write(folder.resolve("s.h"), code);

        assertThat(fix(file, "--unsafe-fixes").text())
                .contains("0 types reordered", marks.getFirst().replace("BEGIN", ""));
        assertThat(file).hasContent(code);
    }

    @Test
    void aCommentInsideAParagraphIsItsMembersOwn() {
        String member = " // Bytes in use.\n long b; // never negative\n";

        assertThat(fixed("struct s {\n char a;\n" + member + " char c;\n};\n")).contains(member);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/* END saved */",
                "// private: not for callers",
                "// clang-format off",
                "/* The fields below are locked. */"
            })
    void aCommentThatEndsAGroupIsNotCrossed(String mark) {
        assertThat(fixed("struct s {\n char a;\n long b;\n " + mark + "\n char c;\n int d;\n};\n"))
                .contains(mark + "\n char c;\n int d;\n}");
    }

    @Test
    void aMemberWhoseCommentRefersBackStaysBelowTheOther() {
        String pair = " long end;\n char unit; /* unit of the above */\n";

        assertThat(fixed("struct s {\n char mode;\n" + pair + "};\n")).contains(pair);
    }

    @Test
    void linesThatEndInACarriageReturnAloneAreNamed() {
        String text = "struct s {\r char a;\r long b;\r char c;\r};\r";
        Path file = Tools.write(folder.resolve("s.h"), text);

        assertThat(fix(file).text()).contains("carriage return", "0 types reordered");
        assertThat(Tools.read(file)).isEqualTo(text);
    }

    @Test
    void aStraySemicolonStaysOnItsLine() {
        assertThat(fixed("struct s {\n char a;\n long b;\n char c;;\n};\n"))
                .contains(" char a;\n", " long b;\n", " char c;;\n");
    }

    @Test
    void theRestOfALineThatIsSplitKeepsItsIndent() {
        assertThat(fixed("""
                struct s {
                    char a;
                    long b;

                    char c; int d; // two
                    char e;
                    ///< about e
                    long f;
                    char g;
                };
                """).lines().filter(line -> line.matches(".*\\w;.*")))
                .allMatch(line -> line.matches(" {4}\\w.*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s; /* %1$s */", "/* %s */ %1$s;"})
    void membersThatShareALineKeepTheirComments(String style) {
        List<String> members =
                Stream.of("char a", "long b", "char c").map(style::formatted).toList();
        assertThat(fixed("struct s { " + String.join(" ", members) + " };\n")).contains(members);
    }

    @Test
    void aMemberThatGetsItsOwnLineIsIndented() {
        assertThat(fixed("struct s { char a; // one\n  long b; char c; // two\n};\n"))
                .contains("\n  char a; // one\n");
        assertThat(fixed("struct s {char a; long b; char c;};\n")).endsWith(";};\n");
    }

    @Test
    void noLabelIsLeftWithNothingUnderIt() {
        Path file = Tools.write(
                folder.resolve("s.hpp"),
                "class s {\npublic:\n  char a;\nprivate:\n  long b;\nprotected:\n  char c;\n};\n");
        assertThat(fix(file).text()).contains("1 type reordered");
        assertThat(Tools.read(file)).doesNotContainPattern(":\\s*(}|\\w+:)");
    }

    @Test
    void noLabelIsLeftEmptyOnASharedLine() {
        Path file = Tools.write(
                folder.resolve("s.hpp"), "class s { public: char a; private: long b; protected: char c; };\n");
        assertThat(fix(file).text()).contains("1 type reordered");
        assertThat(Tools.read(file)).doesNotContainPattern(":\\s*(}|\\w+:)");
    }

    @Test
    void aCommentThatEndsOnTheNextMembersLineStaysWhole() {
        assertThat(fixed("struct s {\n  char a; /* one\n  two */ long b;\n  char c;\n};\n"))
                .contains("char a; /* one\n  two */");
    }

    @Test
    void noLabelRepeatsTheOneBefore() {
        Path file = Tools.write(
                folder.resolve("s.hpp"),
                "class s {\npublic:\n  char a;\nprotected:\n  long b;\nprivate:\n  char c;\npublic:\n  void f();\n};\n");
        assertThat(fix(file).text()).contains("1 type reordered");
        assertThat(Tools.read(file)).contains("public:\n  char a;\n  void f();");
    }

    @Test
    void aCommentBelowALabelBelongsToTheMember() {
        List<String> members = Stream.of("char a;", "long b;", "char c;")
                .map(member -> "  /// About " + member + "\n  " + member + "\n")
                .toList();
        Path file = Tools.write(folder.resolve("s.hpp"), "class s {\n private:\n" + String.join("", members) + "};\n");
        assertThat(fix(file).text()).contains("1 type reordered");
        assertThat(Tools.read(file)).contains(members);
    }

    @Test
    void membersStayInTheirParagraphWhereThatSavesAsMuch() {
        String after = fixed("""
            struct s {
                /* Reading */
                int in_flags;
                long in_count;
                int in_state;

                /* Writing */
                int out_flags;
                long out_count;
                int out_state;
            };
            """);
        assertThat(after).matches("""
            struct s \\{
                /\\* Reading \\*/
                int in_flags;
            (    \\w+ in_\\w+;
            ){2}
                /\\* Writing \\*/
                int out_flags;
            (    \\w+ out_\\w+;
            ){2}};
            """);
    }

    @Test
    void aLargeTypeTakesOneMoveForEachPairOfHoles() {
        String members = IntStream.range(0, 60)
                .mapToObj(
                        "    int lone%d;\n    long a%1$d;\n    int x%1$d;\n    int y%1$d;\n    long b%1$d;\n"
                                ::formatted)
                .collect(Collectors.joining());
        Path file = Tools.write(folder.resolve("s.h"), "struct s {\n" + members + "};\n");
        assertThat(fix(file, "--target", "arm64-macos").text()).contains("1920 -> 1680", " 30 members");
    }

    @Test
    void theMarksOfADocumentedGroupStayAroundItsMembers() {
        String after = fixed("""
            struct s {
                /** @name Reading */
                /** @{ */
                int in_flags;
                long in_count;
                int in_state;
                /** @} */
                /** @name Writing
                 *  @{ */
                /** The flags. */
                int out_flags;
                long out_count;
                int out_state;
                /** @} */
            };
            """);
        assertThat(after)
                .containsPattern("Reading \\*/\n    /\\*\\* @\\{ \\*/\n(    \\w+ in_\\w+;\n){3}    /\\*\\* @} \\*/\n")
                .containsPattern("Writing\n     \\*  @\\{ \\*/\n(.*(out_|The flags).*\n){4}    /\\*\\* @} \\*/\n};")
                .contains("    /** The flags. */\n    int out_flags;\n");
    }

    @Test
    void aMemberThatIsAParagraphStaysOne() {
        List<String> members =
                List.of("    /// A.\n    char a;\n", "    /// B.\n    long b;\n", "    /// C.\n    char c;\n");
        String after = fixed("struct s {\n" + String.join("\n", members) + "};\n");
        assertThat(after.substring("struct s {\n".length(), after.length() - "};\n".length())
                        .split("(?<=\n)\n"))
                .containsExactlyInAnyOrderElementsOf(members);
    }

    @Test
    void theSizeBeforeIsThatOfTheSourceAsItWas() {
        String source = "struct in { char a; long b; char c; };\nstruct out { char x; struct in in; char y; };\n";
        String main = "int printf(const char *, ...); int main(void) { printf(\"%zu\", sizeof(struct out)); }\n";
        Path file = Tools.write(folder.resolve("m.c"), source + main);
        String before = output(file);
        assertThat(fix(file).text()).contains("struct out " + before + " -> " + output(file) + " ");
    }
}
