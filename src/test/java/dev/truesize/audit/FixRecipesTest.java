package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags, scripts and search paths of a build can bring in code that was not read. */
class FixRecipesTest extends OtherBuild {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Makefile | 'CFLAGS = -include $(TOP)/debug.h'                    | 0 types reordered
            Makefile | 'CFLAGS = -Dkind=first_byte'                          | 0 types reordered
            build.sh | 'cc -include debug.h m.c'                             | 0 types reordered
            setup.py | 'extra_compile_args=["-Dkind=first_byte"]'            | 0 types reordered
            build.sh | 'kind=release'                                        | 1 type reordered
            a.xcconfig | 'GCC_PREPROCESSOR_DEFINITIONS = kind=first_byte'    | 0 types reordered
            Makefile | 'CFLAGS = -O2 -fpack-struct=2'                        | -fpack-struct, which was not given
            Makefile | 'CFLAGS = -fms-extensions'                            | -fms-extensions, which was not given
            Makefile | 'CC = g++'                                            | -xc++, which was not given
            Makefile | 'm:; $(CXX) -O2 m.c'                                  | -xc++, which was not given
            Makefile | 'm:; $(CXX) -O2 m.o other.cc'                         | 1 type reordered
            Makefile | 'names.inc: m.c~\tawk -f names.awk $< > $@'            | a script may make code from
            names.py | 'for line in open("m.c"): print(line)'                | a script may make code from
            Makefile | 'm.o: m.c~\tcc -c $<~list:~\tsed 1d names'             | 1 type reordered
            Makefile | 'm.bin: m.o~\tobjcopy -O binary -j .rodata $< $@'      | copied out of an object file
            Makefile | 'm.bin: m.elf~\tobjcopy -O binary $< $@'              | 1 type reordered
            Makefile | 'CFLAGS = "-Dkind(p)=*(char *)p"'                     | 0 types reordered
            Makefile | 'all:; cc m.c -x c rows.txt'                          | a file that was not read
            Makefile | 'CFLAGS = $(addprefix -D,$(HOOKS))'                   | a recipe puts together
            Makefile | 'config.h:; ln -sf debug.h config.h'                  | 0 types reordered
            Makefile | 'all:; patch m.c m.diff'                              | a script may make code from
            Makefile | 'CFLAGS = -DFIRST=kind'                               | through the name kind
            Makefile | 'CFLAGS = -DLEVEL=2~-include m.d'                     | 1 type reordered
            Makefile | 'all:; echo "struct s v = {1};" > v && cc -xc v'      | 0 types reordered
            Makefile | 'LDFLAGS = -Wl,--defsym=first=kind'                   | 0 types reordered
            .gen/v.c | 'struct s v = {1, 2, 3};'                             | 0 types reordered
            wipe.c   | 'char last; void explicit_bzero(void *p, unsigned long n) { last = *(char *)p; }' | 0 types reordered
            wrap.c   | 'int __wrap_kind(char *p) { return *p; }'             | 0 types reordered
            heap.c   | 'char last; void free(void *p) { last = *(char *)p; }' | 0 types reordered
            """)
    void theBuildMayRunOtherCodeThanWasRead(String file, String text, String verdict) {
        Tools.write(folder.resolve("rows.txt"), "#include \"debug.h\"\nstruct s v = {1};\n");
        Tools.write(folder.resolve("debug.h"), "#define kind(p) *(char *)(p)\n");
        Tools.write(folder.resolve(file), text.replace('~', '\n') + "\n");
        assertThat(fix("m.c", START + "int kind(struct s *p) { return p->a; }\n" + PRINTS_KIND))
                .contains(verdict);
    }

    @Test
    void aMacroOfTheBuildThatWasNotGivenIsNamed() {
        String code = "struct s { char a;\n#ifdef WIDE\nlong extra;\n#endif\nlong b; char c; };\nint main(void) {}\n";
        Tools.write(folder.resolve("Makefile"), "\nCFLAGS = -DUNTESTED -DWIDE=1\n");

        assertThat(fix("m.c", code))
                .contains("The sizes are those without -DWIDE", "Makefile:2")
                .doesNotContain("UNTESTED");
        assertThat(fix("m.c", code, "-D", "WIDE=1")).contains("32 -> 24").doesNotContain("without");
    }

    @Test
    void aPragmaCanGiveALayoutFlag() {
        assertThat(fix("m.c", "#pragma GCC optimize(\"pack-struct\")\n" + START + "int main(void) {}\n"))
                .contains("only GCC knows", "0 types reordered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#pragma omp parallel num_threads(*(char *)&v)'                           | 0 types reordered
            '#define OMP(x) _Pragma(#x)~OMP(omp parallel num_threads(*(char *)&v))'   | 0 types reordered
            '#pragma omp parallel num_threads(2)'                                     | 1 type reordered
            '#pragma mark v'                                                          | 1 type reordered
            """)
    void aPragmaIsCodeThatWasNotRead(String pragma, String verdict) {
        assertThat(fix(
                        "m.c",
                        START + "int main(void) { struct s v = {.a = 1};\n" + pragma.replace('~', '\n') + "\n{}\n}\n"))
                .contains(verdict);
    }

    @Test
    void aLoneZeroNeverComesToMeetAnEnum() {
        String code = "enum kind { NONE };\nstruct s { char a; kind k; char c; };\nint main() { s v = {0}; }\n";

        assertThat(fix("m.cpp", code)).contains("1 type reordered");
    }

    @Test
    void aDatabaseThatWasNotNamedIsADoubt() {
        Tools.write(folder.resolve("compile_commands.json"), "[]");
        assertThat(fix("m.c", START + "int main(void) {}\n"))
                .contains("compile_commands.json was not used", "Name the database", "0 types reordered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'CFLAGS = -DPORT=\\"other.h\\"' | 0 types reordered
            'CFLAGS = -O2'                  | 1 type reordered
            """)
    void aMacroIsNotTakenToNameAHeaderThatAnotherFileIncludes(String recipe, String verdict) {
        Tools.write(folder.resolve("Makefile"), recipe + "\n");
        Tools.write(folder.resolve("other.h"), "#define kind(p) *(char *)(p)\n");
        Tools.write(folder.resolve("other.c"), "#include \"other.h\"\n");

        assertThat(fix(
                        "m.c",
                        START + "#ifdef PORT\n#include PORT\n#else\n#define kind(p) (p)->a\n#endif\n" + PRINTS_KIND))
                .contains(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#ifdef OTHER~#define PORT \"other.h\"~#include PORT~#else~#include \"usual.h\"~#endif",
                "#ifdef OTHER~#define PORT \"other.h\"~#else~#define PORT \"usual.h\"~#endif~#include PORT",
                "#ifdef OTHER~#include_next \"other.h\"~#else~#include \"usual.h\"~#endif",
                "#ifdef OTHER~#include \"table.txt\"~#else~#define kind(p) 0~#endif"
            })
    void anyWayToIncludeAnotherFileIsADoubt(String includes) {
        Tools.write(folder.resolve("usual.h"), "#define kind(p) (p)->a\n");
        Tools.write(folder.resolve("other.h"), "#define kind(p) *(char *)(p)\n");
        Tools.write(folder.resolve("table.txt"), "struct s first = {1, 2, 3};\n#define kind(p) first.a\n");

        assertThat(fix("m.c", START + includes.replace('~', '\n') + "\n" + PRINTS_KIND))
                .contains("in doubt", "0 types reordered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#define kind(p) (p)->a' | '#define kind(p) *(char *)(p)' | '#include "port.h"'
            '{.a = 1},'              | '{1, 2, 3},'                   | '#define kind(p) all->b~static struct s all[] = {~#include "port.h"~};'
            """)
    void anotherSearchPathMayFindAnotherHeaderOfTheName(String first, String second, String use) {
        Tools.write(folder.resolve("a/port.h"), first + "\n");
        Tools.write(folder.resolve("b/port.h"), second + "\n");
        Path main = Tools.write(folder.resolve("m.c"), START + use.replace('~', '\n') + "\n" + PRINTS_KIND);
        assertThat(Truesize.run("audit", folder, "--fix", "--advice", "all")
                        .exits(0)
                        .text())
                .contains("in doubt", "0 types reordered");
        assertThat(Tools.read(main)).startsWith(START);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#define kind(p) *(char *)(p)'                    | 0 types reordered
            'static int kind(void *p) { return *(char *)p; }' | 0 types reordered
            '#include "deeper.h"'                             | 0 types reordered
            '#include "usual.h"~#define UNRELATED(p) (p)[1]'  | 1 type reordered
            """)
    void aHeaderThatOnlyASkippedLineIncludesMayDefineANameAnew(String other, String verdict) {
        Tools.write(folder.resolve("usual.h"), "#define kind(p) (p)->a\n");
        Tools.write(folder.resolve("deeper.h"), "#define kind(p) *(char *)(p)\n");
        Tools.write(folder.resolve("other.h"), other.replace('~', '\n') + "\n");
        assertThat(fix("m.c", START + """
                #ifdef OTHER
                #include "other.h"
                #else
                #include "usual.h"
                #endif
                """ + PRINTS_KIND)).contains(verdict);
    }

    @Test
    void theLinkerMayGiveAVariableAnotherName() {
        Tools.write(folder.resolve("m.c"), "struct s { char a; long b; char c; } v;\nint main(void) {}\n");

        assertThat(Truesize.run("audit", folder, "--fix", "--", "-Wl,--defsym=raw=v")
                        .text())
                .contains("0 types reordered", "--defsym");
    }
}
