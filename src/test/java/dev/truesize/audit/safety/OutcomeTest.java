package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The uses that one running program cannot show: those in other files, other languages and other people's programs. */
class OutcomeTest extends Outcomes {
    private static final String MAIN = "#include \"s.h\"\nint main(void) { struct s v = {0}; return v.a; }\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c   | would-break | lies at a fixed address | struct s *const device = (struct s *)0x40001000;
            c   | would-break | static assertion | _Static_assert(__builtin_offsetof(struct s, b) == 8, "");
            c   | would-break | array of bytes | union u { struct s s; unsigned char raw[24]; };
            c   | would-break | starts like another | union u { char a; struct s s; };
            c   | would-break | no multiple of its sizeof | static void f(struct s *p) { __builtin_memset(p, 0, __builtin_offsetof(struct s, c)); }
            c   | in-doubt | shared with get, whose definition was not read | long get(struct s *); static long f(struct s *p) { return get(p); }
            c   | in-doubt | shared with table | extern struct s table[]; static long f(void) { return table[0].b; }
            c   | in-doubt | member, b, whose address is passed to code | void get(long *); static void f(struct s *p) { get(&p->b); }
            c   | in-doubt | may not be new memory | void *mmap(void *, long, int, int, int, long); static struct s *f(void) { return mmap(0, 99, 1, 1, 3, 0); }
            c   | in-doubt | only in part | static struct s *f(void) { return __builtin_malloc(16); }
            c   | in-doubt | only in part | static struct s *f(int all) { return __builtin_malloc(all ? sizeof(struct s) : 1); }
            c   | in-doubt | only in part | static struct s *f(int n) { return __builtin_malloc(16 + n); }
            c   | in-doubt | only in part | static struct s *f(void) { void *p = __builtin_malloc(16); return p; }
            c   | in-doubt | only in part | static void *get(void) { return __builtin_malloc(16); } static struct s *f(void) { return get(); }
            c   | in-doubt | only in part | static struct s *f(int n) { void *p = n ? __builtin_malloc(24) : __builtin_malloc(16); return p; }
            c   | in-doubt | only in part | static struct s *f(int n) { return __builtin_malloc(2 * sizeof(struct s) - n); }
            c   | in-doubt | only in part | int posix_memalign(void **, unsigned long, unsigned long); static void f(void) { struct s *p; posix_memalign((void **)&p, 1, 16); }
            c   | in-doubt | something else | static long *f(void) { void *p = __builtin_malloc(sizeof(struct s)); return p; }
            c   | in-doubt | only in part | static struct s *f(int all) { long n = sizeof(struct s); if (!all) n = 1; return __builtin_malloc(n); }
            c   | in-doubt | assembly | static void f(struct s *p) { __asm__("" : : "r"(p)); }
            c   | in-doubt | with the attribute section | static struct s v __attribute__((section("__DATA,table")));
            c   | in-doubt | the name v in a string | static struct s v; __asm__(".data\\n\\t.quad _v + 8");
            c   | in-doubt | the name v in a string | static struct s v; extern char raw[24] __asm__("v");
            c   | in-doubt | the name v in a string | void *dlsym(void *, const char *); static struct s v; static char *f(void) { return dlsym(0, "v"); }
            c   | in-doubt | code that was not read | _Pragma("omp declare reduction(sum : struct s : f()) initializer(omp_priv = {0, 1, 0})")
            c   | in-doubt | code that was not read | static struct s v; static int f(char (*p)[24]) { return _Generic(p, char (*)[sizeof v]: 1, default: 0); }
            c   | in-doubt | returned by gmtime | struct s *gmtime(const long *); static long f(long t) { return gmtime(&t)->b; }
            cpp | in-doubt | leads to it | struct b { char v; }; struct d : b { s in; }; struct w { b *p; }; static char f(w *p) { return **(char **)p; }
            c   | in-doubt | GCC check an offset | typedef long wide __attribute__((warn_if_not_aligned(8)));
            c   | in-doubt | no case for | static int f(struct s *p) { return __builtin_types_compatible_p(struct s, int); }
            c   | in-doubt | offered to other programs through f | long f(struct s *p) { return p->b; }
            c   | in-doubt | size passed to code that was not read | void note(unsigned long); static void f(void) { note(sizeof(struct s)); }
            cpp | in-doubt | tested by __has_unique_object | template <class T> bool dense() { return __has_unique_object_representations(T); }
            cpp | in-doubt | tested by __is_constructible | template <class T> bool takes() { return __is_constructible(T, char, const char *); }
            cpp | in-doubt | template that nothing instantiates | template <class T> s make(T b) { return s{1, b, 3}; }
            cpp | in-doubt | may be a base class | struct d : s { d(); }; static void f(d *p) { __builtin_memset(p, 0, sizeof *p); }
            cpp | in-doubt | may be a base class | struct d : s { d(); }; struct h { [[no_unique_address]] d in; char z; }; static void f(h *p) { __builtin_memset(&p->in, 0, sizeof p->in); }
            cpp | would-break | in their order | static s v = {.a = 1, .b = 2, .c = 3};
            """)
    void theFirstReasonIsGivenWithItsLine(String extension, String outcome, String reason, String code) {
        String name = "s." + extension;
        assertThat(outcome(project(name, LOOSE + code + "\n")))
                .startsWith(outcome)
                .contains(reason)
                .endsWith("(" + name + ":2)");
        assertThat(folder.resolve(name)).hasContent(LOOSE + code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            other.S     | ; s has b at 8
            other.S     | call _first
            App.swift   | let v = Holder()
            broken.c    | #include "absent.h"~struct s v = {1, 2, 3};
            broken.c    | void f(void) { JOIN(Hol, der) h = {undeclared}; }
            make.sh     | echo '#include "s.h"' > t.c~echo 'struct s v = {1, 2, 3};' >> t.c
            write.c     | const char *text = "#include <s.h>" "struct s v = {1, 2, 3};";
            broken.c    | void f(void) { MAKE(undeclared); }
            binding.rs  | extern "C" { fn first() -> *const u8; }
            """)
    void aTypeThatAnUnreadFileCanNameIsInDoubt(String file, String text) {
        String header = LOOSE
                + "typedef struct { struct s *p; } Holder;\nstruct s *first(void);\n#define MAKE(n) struct s n = {1, 2, 3}\n#define JOIN(x, y) x##y\n";
        assertThat(outcome(project("s.h", header, "m.c", MAIN, file, text.replace('~', '\n'))))
                .startsWith("in-doubt")
                .contains((file.equals("broken.c") ? "does not compile here (" : "was not read (") + file);
    }

    @Test
    void anAssertionCountsThoughTheBuildDropsIt() {
        String code = LOOSE + """
                #include <assert.h>
                int main(void) { assert(sizeof(struct s) == 24); }
                """;
        assertThat(outcome(project("m.c", code), "--", "-DNDEBUG"))
                .startsWith("in-doubt")
                .endsWith("m.c:3)");
    }

    @Test
    void whatTwoDefinitionsPointToIsInDoubt() {
        project("m.c", LOOSE + """
                struct box { struct s *p; };
                long peek(struct box *);
                int main(void) { struct s v = {0}; struct box b = {&v}; return peek(&b); }
                """, "o.c", """
                struct box { long *p; };
                long peek(struct box *b) { return b->p[1]; }
                """);
        assertThat(outcome(folder)).startsWith("in-doubt: struct box, which leads to it, is defined twice");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            void save() { write(1, this, 9); } | char a; T b; char c;
            char a; T b; char c;               | void save() { write(1, this, 9); }
            """)
    void aTemplateAndTheTemplateItDerivesFromAreOneObject(String base, String derived) {
        String code = """
                extern "C" long write(int, const void *, unsigned long);
                template <class T> struct Base { %s };
                template <class T> struct Derived : Base<T> { %s };
                int main() { static Derived<long> one; one.save(); }
                """.formatted(base, derived);
        Truesize.run("audit", project("m.cpp", code), "--fix").exits(0);
        assertThat(folder.resolve("m.cpp")).hasContent(code);
        String harmless = code.replace("write(1, this, 9);", "");
        Truesize.run("audit", project("m.cpp", harmless), "--fix").exits(0);
        assertThat(folder.resolve("m.cpp")).content().isNotEqualTo(harmless);
    }

    @Test
    void twoProgramsDoNotShareTheirVariables() {
        project("s.h", LOOSE, "a.c", """
                #include "s.h"
                int main(void) { struct s *p = __builtin_malloc(sizeof *p); __builtin_free(p); }
                """, "b.c", """
                int main(int count, char **words) { char *a = *words, *b = a, *c = b; return a[count] + b[count] + c[count]; }
                """);
        assertThat(outcome(folder)).isEqualTo("safe");
    }

    @Test
    void aCommentCanAskForTheOrder() {
        assertThat(outcome(project("m.c", "/* Do not reorder: the shader has a copy. */\n" + LOOSE)))
                .startsWith("in-doubt: it has a comment about its order");
        assertThat(outcome(project("m.c", "struct s { char a; /* must be first */ long b; char c; };\n")))
                .isEqualTo("safe");
        assertThat(folder.resolve("m.c")).content().startsWith("struct s { char a;");
    }

    @Test
    void bitFieldsUnderTwoLocksStayApart() {
        String code = """
                typedef struct { long word; } mutex;
                struct s { unsigned x : 1; mutex first; unsigned y : 1; mutex second; };
                """;
        outcome(project("m.c", code), "--advice", "all");
        assertThat(folder.resolve("m.c")).hasContent(code);
    }

    @Test
    void anAccessLabelGoesWithItsLastMember() {
        String code = """
                struct s {
                    long first;
                    char a;
                    long b;
                    long c;
                private:
                    char d;
                };
                """;
        assertThat(outcome(project("m.cpp", code))).isEqualTo("safe");
        assertThat(folder.resolve("m.cpp")).content().doesNotContainPattern(":\\s*(}|\\w+:)");
    }

    @Test
    void proseAndExcludedFoldersDiffer() {
        project(
                "s.h",
                LOOSE,
                "m.c",
                MAIN,
                "README.md",
                "struct s",
                "old/o.c",
                "#include \"../s.h\"\nstatic struct s v;\n");
        assertThat(outcome(folder, "--exclude", folder.resolve("old")))
                .startsWith("in-doubt")
                .contains("old/o.c:2");
        assertThat(outcome(folder)).isEqualTo("safe");
    }

    @Test
    void aFileThatTheDatabaseLacksIsNotRead() {
        project("src/s.h", LOOSE, "src/m.c", MAIN, "tools/dump.c", "struct s v = {1, 2, 3};\n");
        JsonObject entry = new JsonObject();
        entry.addProperty("directory", folder.toString());
        entry.addProperty("file", "src/m.c");
        entry.addProperty("command", "cc -c src/m.c");
        assertThat(outcome(Tools.write(folder.resolve("compile_commands.json"), "[" + entry + "]")))
                .startsWith("in-doubt")
                .contains("tools/dump.c:1");
    }

    @Test
    void aBranchThatAnotherFileOrTargetTakesWasRead() {
        project(
                "s.h",
                        "#ifndef S\n#define S\n" + LOOSE
                                + "#ifdef _WIN32\nstatic struct s v;\n#endif\n#endif\nextern int guardless;\n",
                "m.c", "#include \"s.h\"\n" + MAIN);
        assertThat(outcome(folder, "--target", "arm64-macos"))
                .startsWith("in-doubt")
                .endsWith("(s.h:5)");
        assertThat(outcome(folder, "--target", "arm64-macos,x86_64-windows")).isEqualTo("safe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            include/s.h | m.c           | all:                        | in-doubt: it is defined in a public header
            s.h         | m.c           | install: s.h                | in-doubt: it is defined in a public header
            s.h         | tests/check.c | all:                        | in-doubt: it is offered to other programs through get
            s.h         | m.c           | m.o: s.h~install: m         | safe
            s.h         | m.c           | 'H = s.h~install: $(H)'     | in-doubt: it is defined in a public header
            s.h         | m.c           | 'install:~\tcp *.h $(DIR)'  | in-doubt: it is defined in a public header
            s.h         | m.c           | kit_HEADER_FILES = s.h      | in-doubt: it is defined in a public header
            """)
    void whatALibraryOffersIsInDoubt(String header, String program, String makefile, String expected) {
        project(
                header,
                LOOSE + "long get(struct s *);\n",
                "lib.c",
                "#include \"s.h\"\nlong get(struct s *p) { return p->b; }\n",
                program,
                "#include \"s.h\"\nint main(void) { return get(0); }\n",
                "Makefile",
                makefile.replace('~', '\n'));
        assertThat(outcome(folder)).startsWith(expected);
    }

    @Test
    void aTypeBehindAnOpaquePointerIsNotOffered() {
        project(
                "include/lib.h",
                "struct s;\nlong get(struct s *);\n",
                "lib.c",
                "#include \"lib.h\"\n" + LOOSE + "long get(struct s *p) { return p->b; }\n");
        assertThat(outcome(folder)).isEqualTo("safe");
    }

    @Test
    void aNamedHeaderIsTheUsersToVouchFor() {
        project("s.h", LOOSE + "long get(struct s *);\n");
        assertThat(outcome(folder)).startsWith("in-doubt").contains("in a header that no source here includes");
        assertThat(Truesize.run("audit", folder.resolve("s.h"), "--fix")
                        .exits(0)
                        .text())
                .contains("1 type reordered", "No use of struct s was seen");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "template <s v> struct base {}; struct derived : base<{1, 2, 3}> {};",
                "template <long n> struct number {}; template <class T> using of = number<T{1, 2, 3}.b>; of<s> v;",
                "template <long n> struct number {}; template <class T> struct of : number<T(1, 2, 3).b> {}; of<s> v;"
            })
    void valuesForATypeThatLibclangDoesNotShowMayBeForAnyAggregate(String use) {
        project("m.cpp", LOOSE + use + "\nint main() {}\n");
        assertThat(outcome(folder, "--", "-std=c++20")).startsWith("in-doubt: it may be used in a constant expression");
    }

    @Test
    void aTypeThatIsDefinedTwiceChangesInNeitherFile() {
        project(
                "m.c",
                LOOSE + "void fill(struct s *);\nint main(void) { struct s v; fill(&v); return v.a; }\n",
                "o.c",
                LOOSE + "void fill(struct s *p) { p->a = 0; }\n");
        assertThat(outcome(folder, "--unsafe-fixes").lines())
                .isNotEmpty()
                .allMatch(line -> line.startsWith("would-break: it is defined again"));
    }

    @Test
    void declarationsThatDisagreeAreADoubt() {
        project(
                "m.c",
                LOOSE + "void fill(struct s *);\nint main(void) { struct s v; fill(&v); return v.a; }\n",
                "o.c",
                "void fill(char *p) { p[8] = 0; }\n");
        assertThat(outcome(folder)).startsWith("in-doubt: it is in one of two declarations of fill that differ");
    }

    @Test
    void soAreDefinitionsThatDisagree() {
        project(
                "m.c",
                LOOSE + "__attribute__((weak)) void hook(struct s *p) {}\nint main(void) { struct s v; hook(&v); }\n",
                "o.c",
                "void hook(char *p) { p[8] = 0; }\n");
        assertThat(outcome(folder)).startsWith("in-doubt: it is in one of two declarations of hook that differ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int main(void) { return sizeof(struct s); }",
                "long malloc_size(void *); static long room(void *p) { return malloc_size(p); } int main(void) { struct s *p = 0; return room(p) > 16; }",
                "static _Atomic struct s v; int main(void) { struct s copy = v; }",
                "static struct s v, copy; int main(void) { __atomic_load(&v, &copy, 0); }"
            })
    void codeThatCouldNoticeTheSizeIsADoubt(String code) {
        assertThat(outcome(project("m.c", LOOSE + code))).startsWith("in-doubt");
    }

    @Test
    void aTrailingArrayKeepsItsRoomInThePadding() {
        project("m.c", "struct s { char a; long b; char c[6]; long d; char e; char rest[]; };\nint main(void) {}\n");
        assertThat(outcome(folder)).startsWith("in-doubt: less of its trailing array");
    }

    @Test
    void aTextThatDefinesTwoTypesHasTheWorseOutcome() {
        project(
                "box.h",
                "struct NAME { char a; long b; char c; };\n#undef NAME\n",
                "m.c",
                "#define NAME s\n#include \"box.h\"\n#define NAME t\n#include \"box.h\"\nstruct t v = {1, 2, 3};\nint main(void) {}\n");
        assertThat(outcome(folder)).startsWith("would-break");
    }

    @Test
    void wrappersAreFollowedIntoOtherFiles() {
        project(
                "m.c",
                LOOSE + "void *get(int); void put(void *);\nint main(void) { struct s *p = get(sizeof *p); put(p); }\n",
                "o.c",
                "void *get(int n) { return __builtin_malloc(n); }\nvoid put(void *p) { __builtin_free(p); }\n");
        assertThat(outcome(folder.resolve("m.c"))).startsWith("in-doubt");
        assertThat(outcome(folder)).isEqualTo("safe");
    }

    @Test
    void whatAPinnedTypeHoldsStaysToo() {
        project("s.h", LOOSE + "struct wire { struct s in; };\n", "truesize.toml", "pinned = [\"struct wire\"]");
        assertThat(outcome(folder.resolve("s.h"), "--config", folder.resolve("truesize.toml")))
                .startsWith("would-break: struct wire, which holds it, is pinned");
    }

    @Test
    void unsafeFixesTakeADoubtAndNeverABreak() {
        String broken = "struct t { char a; long b; char c; } v = {1, 2, 3};\n";
        Path file = project("m.c", LOOSE + broken + "void *any;\nint main(void) { static struct s w; any = &w; }\n")
                .resolve("m.c");
        assertThat(Truesize.run("audit", file, "--fix").exits(0).text())
                .contains("--unsafe-fixes reorders these too", "2 left alone, 1 of them only in doubt");
        assertThat(Truesize.run("audit", file, "--fix", "--unsafe-fixes")
                        .exits(0)
                        .text())
                .contains("In doubt, and reordered all the same", "passes through void *");
        assertThat(Tools.read(file)).contains(broken).doesNotContain(LOOSE);
        assertThat(Truesize.run("audit", file, "--unsafe-fixes").refusal()).contains("goes with --fix");
    }

    @Test
    void theFirstMemberCanDecideWhetherAClassWithABaseHasStandardLayout() {
        String test =
                "#include <type_traits>\nstatic bool isFast() { return std::is_standard_layout_v<s>; }\nint main() {}\n";

        assertThat(outcome(project("m.cpp", "struct e {}; struct s : e { e a; long b; char c; };\n" + test)))
                .startsWith("in-doubt: it may have its layout tested by is_standard_layout_v");
        assertThat(outcome(project("m.cpp", LOOSE + test))).isEqualTo("safe");
    }

    @Test
    void aWildcardInstallsOnlyTheHeadersBelowItsRecipe() {
        project(
                "s.h",
                LOOSE,
                "m.c",
                "#include \"s.h\"\nint main(void) {}\n",
                "lib/Makefile",
                "install:; cp *.h $(DIR)\n");

        assertThat(outcome(folder)).isEqualTo("safe");
    }
}
