package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Branches and macros that this build does not take. */
class FixOtherBuildsTest extends OtherBuild {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#ifdef OTHER~{1, 2, 3},~#endif'              | static struct s all[2] = {~#include "part.h"~};~int main(void) { printf("%ld", all[0].b); }
            '{1, 2, 3},'                                  | static struct s all[2] = {~#ifdef OTHER~#include "part.h"~#endif~};~int main(void) { printf("%ld", all[0].b); }
            '#ifdef OTHER~printf(f, *(char *)&v);~#endif' | int main(void) { struct s v = {.a = 1, .b = 2}; const char *f = "%d";~#include "part.h"~}
            '#ifdef OTHER~#define KIND(p) *(char *)(p)~#else~#define KIND(p) 0~#endif' | #include "part.h"~static struct s v = {.a = 1, .b = 2};~int main(void) { printf("%d", KIND(&v)); }
            """)
    void aBranchInAnIncludedFileReachesTheCodeAroundIt(String part, String main) {
        Tools.write(folder.resolve("part.h"), part.replace('~', '\n') + "\n");
        assertThat(fix("m.c", START + main.replace('~', '\n') + "\n"))
                .contains("0 types reordered")
                .containsAnyOf("branch that was not read", "another build may expand");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#ifdef OTHER~typedef char tail[];~#else~typedef char tail;~#endif~#define LAST tail t",
                "#ifdef OTHER~#define LAST char t[]~#else~#define LAST char t~#endif",
                "struct tail { char n;~#ifdef OTHER~char text[];~#endif~};~#define LAST struct tail t"
            })
    void aMemberThatAnotherBuildMayLeaveOpenStaysLast(String last) {
        fix("m.c", last.replace('~', '\n') + "\nstruct s { int a; long b;\nLAST;\n};\nint main(void) {}\n");

        assertThat(Tools.read(folder.resolve("m.c"))).containsPattern("LAST;\\s*};");
    }

    @Test
    void membersThatOnlySomeFilesSeeStayLast() {
        assertThat(
                        fix(
                                "m.c",
                                "struct s {\n int a;\n long b;\n char c;\n#ifdef OTHER\n long secret;\n#endif\n};\nint main(void) {}\n"))
                .contains("1 type reordered");
        assertThat(Tools.read(folder.resolve("m.c"))).contains("#endif\n};");
    }

    @Test
    void anArrayInALastBranchStaysLast() {
        assertThat(fix("m.c", """
                struct s {
                    char a;
                    long b;
                    char c;
                #ifdef OTHER
                    char name[];
                #endif
                };
                int main(void) { static struct s v; return v.a; }
                """)).contains("1 type reordered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#ifdef OTHER~#define DEBUG(x) x~#else~#define DEBUG(x)~#endif'                          | DEBUG(first(&v));
            '#define DROP(...)~#ifdef OTHER~#define DEBUG(x) x~#else~#define DEBUG(x) DROP(x)~#endif' | DEBUG(first(&v));
            '#ifndef OTHER~#define first(p) ((void)0)~#endif'                                        | first(&v);
            '#ifndef OTHER~#define first(p) #p~#endif'                                               | void *p = &v; first(p);
            '#ifdef OTHER~void show(const void *);~#else~static void show(const void *p) {}~#endif'  | show(&v);
            """)
    void aStubMayStandForCodeThatLooksAtTheBytes(String stub, String call) {
        String source = START + """
                static void first(const void *p) { printf("%%d", *(const char *)p); }
                %s
                int main(void) { struct s v = {.a = 1, .b = 2}; %s }
                """.formatted(stub.replace('~', '\n'), call);
        Path other = Tools.write(folder.resolve("show.h"), "void show(const void *p) { first(p); }\n");
        assertThat(fix("m.c", source + "#ifdef OTHER\n#include \"" + other.getFileName() + "\"\n#endif\n"))
                .contains("in doubt", "0 types reordered");
    }

    @Test
    void aStubThatIsGivenOnlyValuesIsHarmless() {
        assertThat(fix("m.c", START + """
                #ifdef OTHER
                #define DEBUG(x) x
                #else
                #define DEBUG(x)
                #endif
                int main(void) { struct s v = {.a = 1, .b = 2}; DEBUG(printf("%d", v.a)); }
                """)).contains("1 type reordered");
    }

    @Test
    void aZeroFromAMacroStaysWithItsMember() {
        assertThat(fix("m.c", START + """
                #ifndef OTHER
                #define OTHER 0
                #endif
                int main(void) { struct s v = {OTHER}; printf("%d", v.a); }
                """)).contains("1 type reordered");
    }

    @ParameterizedTest
    @ValueSource(strings = {"enum { LENGTH = 3 } kind;", "#define LENGTH 3"})
    void aMemberStaysBeforeWhatHidesANameThatItUses(String hiding) {
        assertThat(fix("m.c", """
                int printf(const char *, ...);
                enum { LENGTH = 1 };
                int main(void) {
                    struct s {
                        char a[LENGTH];
                        long b;
                        %s
                        char c;
                    } v;
                    printf("%%d", (int)sizeof v.a);
                }
                """.formatted(hiding))).contains("struct s");
    }

    @Test
    void membersThatOnlyOneFileSeesAreADoubt() {
        Tools.write(folder.resolve("s.h"), """
                struct s {
                    int a;
                    long b;
                #ifdef PRIVATE
                    int c;
                #endif
                };
                """);
        Tools.write(folder.resolve("first.c"), "#include \"s.h\"\nstatic int first(struct s *p) { return p->a; }\n");
        assertThat(fix("m.c", "#define PRIVATE\n#include \"s.h\"\nint main(void) {}\n"))
                .contains("not every file sees the same members", "0 types reordered");
    }

    @Test
    void aPackedTypeWithPaddingIsNamed() {
        assertThat(fix("m.c", "#pragma pack(4)\n" + START + "int main(void) {}\n"))
                .contains("it is packed", "0 types reordered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#ifdef OTHER~#define APART _Alignas(64)~#else~#define APART~#endif~struct s { char a; APART long b; char c; };' | another build may expand
            '/* Generated by mkdefs. DO NOT EDIT. */~struct s { char a; long b; char c; };' | says it is generated
            'struct s { char a; long b; char c; }; void first(struct s *p) { __asm__("nop"); }' | through a register
            'struct s { unsigned a : 4; long b; unsigned c : 4; }; int take_lock(void);' | would be written together
            'struct s { char a; long b; char c; }; void first(struct s *p) {~#ifdef OTHER~__asm__("nop");~#endif~}' | branch that was not read
            '#include <stdlib.h>~struct s { char a; long b[2]; char c; }; void get(void) { free(aligned_alloc(32, sizeof(struct s))); }' | a multiple of a number
            '#include <stdlib.h>~struct s { char a; long b[2]; char c; }; void get(void) { struct s *p = aligned_alloc(32, (sizeof *p + 31) & -32); free(p); }' | 1 type reordered
            'struct s { char a; long b; char c; }; long malloc_size(void *); static long room(struct s *p) { return malloc_size(p); }' | size asked for
            'struct s { char a; long b; char c; }; void by(void *p) {} void as(struct s *p) {} void f(struct s *p) { _Generic(1L, long: as, default: by)(p); }' | branch of _Generic
            '#include <stdlib.h>~struct s { char a; long b[2]; char c; }; void get(struct s *p) { posix_memalign((void **)&p, sizeof *p, 64); }' | as an alignment
            '#include <dlfcn.h>~struct s { char a; long b; char c; } plug; void *find(void *in, char *name) { return dlsym(in, name); }' | made as the program runs
            '#pragma redefine_extname plug plug2~struct s { char a; long b; char c; } plug;' | through the name plug
            'struct s { char a; /* 0x00 */~long b; /* 0x08 */~char c; };' | give its offsets
            'struct s { char a; long b; char c; } v = {0, .c = 1};' | 1 type reordered
            '#ifdef OTHER~#define WIRE __attribute__((packed))~#else~#define WIRE~#endif~struct s { char a; long b; char c; } WIRE;' | another build may expand
            '#define LINE 64~struct s { char a; long b; char c; }; _Alignas(LINE) struct s v;' | 1 type reordered
            'struct s { char a; long b[2]; char c; }; enum { N = sizeof(struct s) }; _Alignas(N) char v;' | through the name N
            '#ifdef OTHER~#define BIT : 1~#else~#define BIT~#endif~struct s { unsigned a BIT; long b; unsigned c BIT; };' | another build may expand
            'struct s { unsigned a : 4; long b; unsigned c : 4; };' | 1 type reordered
            'struct s { char a; long b; unsigned c : 4, d : 4; }; int take_lock(void);' | 1 type reordered
            """)
    void whatThisRunDoesNotShowIsStillADoubt(String declarations, String verdict) {
        assertThat(fix("m.c", declarations.replace('~', '\n') + "\nint main(void) {}\n")
                        .replaceAll("\\s+", " "))
                .contains(verdict);
    }

    @Test
    void aMemberOfAnotherBuildMayBeBuiltInItsTurn() {
        assertThat(fix("m.cpp", """
                extern "C" int printf(const char *, ...);
                template <class T> struct loud { T value; loud() { printf("%d", T(1) / 2 > 0); } };
                struct s {
                    char a;
                #ifdef OTHER
                    loud<char> trace;
                #endif
                    loud<double> b;
                    char c;
                };
                int main() { s v; }
                """)).contains("in doubt", "0 types reordered");
    }

    @Test
    void aMacroThatCountsInAConstructorsListIsADoubt() {
        assertThat(fix("m.cpp", """
                #define NEXT __COUNTER__
                struct s { char a; long b; char c; s(); };
                s::s() : a(NEXT), b(NEXT), c(NEXT) {}
                int main() { return s().a; }
                """)).contains("in doubt", "depends on its place");
    }

    @Test
    void aMacroThatCountsMembersIsADoubt() {
        assertThat(fix("m.c", """
                #define FIELD(type, name) type name; enum { ID_##name = __COUNTER__ }
                struct s {
                    FIELD(char, a);
                    FIELD(long, b);
                    FIELD(char, c);
                };
                int main(void) { return ID_a; }
                """)).contains("in doubt", "depends on its place");
    }

    @Test
    void aFlagCanReplaceADefaultInitialiser() {
        assertThat(fix("m.c", START + """
                #ifndef FIRST
                #define FIRST {.a = 1}
                #endif
                int main(void) { struct s v = FIRST; printf("%d", v.a); }
                """)).contains("in doubt", "0 types reordered");
    }

    @Test
    void aValueThatDependsOnItsPlaceStays() {
        assertThat(fix("m.cpp", """
                struct s { char a = __COUNTER__; long b = __COUNTER__; char c = __COUNTER__; };
                int main() { return s().a; }
                """)).contains("depends on its place");
    }

    @Test
    void aLibraryMayTakeMoreThanAnArrayOfNumbers() {
        Path system = Tools.write(
                folder.resolve("vector.h"),
                "#pragma GCC system_header\nstatic float fourth(const float *p) { return p[3]; }\n");
        assertThat(fix("m.c", "#include \"" + system.getFileName() + "\"\n" + """
                struct s { char a; long b; float three[3]; float next; char c; };
                int main(void) { static struct s v = {.c = 1}; return fourth(v.three); }
                """))
                .contains("three, whose address");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            float a   | {0.0f}
            char a    | {'\\0'}
            char a[2] | {{0}}
            char a[2] | {""}
            """)
    void aZeroThatSuitsOnlyTheFirstMemberKeepsItFirst(String first, String zero) {
        assertThat(fix(
                        "m.c",
                        "struct s { %s; void *b; char c; };\nint main(void) { struct s v = %s; return v.c; }\n"
                                .formatted(first, zero)))
                .contains("1 type reordered");
        assertThat(Tools.read(folder.resolve("m.c"))).startsWith("struct s { " + first);
    }

    @Test
    void aLoneZeroKeepsAScalarFirst() {
        assertThat(fix("m.cpp", """
                struct s { char a; long range[2]; char c; };
                int main() { s all[] = {{0}, {0}}; return all[1].c; }
                """)).contains("1 type reordered");
    }

    @Test
    void aRequirementCanTestTheOrder() {
        assertThat(fix("m.cpp", """
                struct s { char a; const char *b; char c; };
                template <class T> constexpr bool tagged = requires { T{'a', "text"}; };
                int main() { return !tagged<s>; }
                """, "-std=c++20"))
                .contains("0 types reordered", "would break", "does not name its members");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#define INIT {VALUES}'              | struct s v = INIT; return printf("%ld", v.b) < 0;
            '#define MAKE() (struct s){VALUES}'  | return printf("%ld", MAKE().b) < 0;
            '#define LIST(...) {__VA_ARGS__}'    | struct s v = LIST(VALUES); return printf("%ld", v.b) < 0;
            '#define V0 0~#define V1 1, 2~#define J(a, b) a##b~#define JOIN(a, b) J(a, b)' | struct s v = {JOIN(V, LEVEL)}; return printf("%ld", v.b) < 0;
            '#define FIRST KIND(p)'              | struct s v = {.a = 1}; return ({ __auto_type p = &v; printf("%d", FIRST) < 0; });
            """)
    void aMacroThatAnotherBuildChangesMayBeUsedThroughASecond(String second, String body) {
        String first = """
            #ifdef OTHER
            #define LEVEL 1
            #define VALUES 1, 2, 3
            #define KIND(p) *(char *)(p)
            #else
            #define LEVEL 0
            #define VALUES .a = 1, .b = 2, .c = 3
            #define KIND(p) (p)->a
            #endif
            """;

        assertThat(fix("m.c", START + first + second.replace('~', '\n') + "\nint main(void) { " + body + " }\n"))
                .contains("0 types reordered", "another build may expand");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            m.c   | struct s { char a; long b; char c; };                                           | struct s v = {.a = next(), .b = next()};
            m.cpp | struct s { char a; long b; char c; s() : a(next()), b(next()), c(next()) {} };  | s v;
            m.cpp | struct s { char a = next(); long b = next(); char c = next(); };                | s v;
            """)
    void aStubMayBeAFunctionWithEffects(String name, String type, String variable) {
        String code = """
            #include <stdio.h>
            #ifdef OTHER
            static char next(void) { static char n; return ++n; }
            #else
            #define next() 0
            #endif
            %s
            int main(void) { %s printf("%%d %%ld", v.a, v.b); }
            """.formatted(type, variable);

        assertThat(fix(name, code)).contains("0 types reordered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 types reordered | struct s {~#ifdef OTHER~unsigned~#endif~char a; long b; char c; };~static struct s v = {.a = 127, .b = -1};
            0 types reordered | struct s { char a; long b; char c; };~static struct s v = {~#ifndef OTHER~.b =~#endif~3};
            1 type reordered  | ~#ifdef __cplusplus~extern "C" {~#endif~int f(void);~#ifdef __cplusplus~}~#endif~struct s { char a; long b; char c; };~static struct s v;
            """)
    void aBranchMayHoldAPartOfADeclaration(String verdict, String code) {
        String main = "\nint printf(const char *, ...);\nint main(void) { printf(\"%d %d\", v.a, v.b < 0); }\n";

        assertThat(fix("m.c", code.replace('~', '\n') + main)).contains(verdict);
    }

    @Test
    void aSystemHeaderOfTheProjectIsCodeThatWasNotRead() {
        Tools.write(
                folder.resolve("part.h"),
                "#pragma GCC system_header\nstatic long second(void) { struct s v = {1, 2, 3}; return v.b; }\n");

        assertThat(fix("m.c", START + "#include \"part.h\"\nint main(void) { printf(\"%ld\", second()); }\n"))
                .contains("is used in a system header");
    }

    @Test
    void twoAnonymousMembersKeepTheTurnsOfTheirValues() {
        assertThat(fix("m.c", """
            int printf(const char *, ...);
            struct s { char a; union { long b; double bd; }; union { char c; _Bool cb; }; long d; char e; };
            static int next(void) { static int n; return ++n; }
            int main(void) { struct s v = {.b = next(), .c = next()}; printf("%ld %d", v.b, v.c); }
            """)).contains("1 type reordered");
    }

    @Test
    void aTypeThatDependsOnTheCompilerWaitsForItsName() {
        Path file = Tools.write(
                folder.resolve("m.c"),
                "struct s { char a;\n#ifndef __clang__\nlong x;\n#endif\nlong b; char c; };\nint main(void) {}\n");

        assertThat(Truesize.run("audit", file, "--fix", "--target", "x86_64-linux")
                        .text())
                .contains("0 types reordered", "32 bytes", "--compiler");
        assertThat(Truesize.run("audit", file, "--fix", "--target", "x86_64-linux", "--compiler", "clang")
                        .text())
                .contains("1 type reordered");
    }
}
