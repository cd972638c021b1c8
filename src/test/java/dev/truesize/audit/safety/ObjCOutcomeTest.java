package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Truesize;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Objective-C chooses its methods, and can describe its ivars, as the program runs. */
class ObjCOutcomeTest extends ObjCOutcomes {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe                | @property struct s *p;    |                                     | q.p = &v; q.p->b = [q p]->a;
            safe                | - (void)take:(struct s *)p; | - (void)take:(struct s *)p {}     | [q take:&v];
            through void *      | @property void *p;        |                                     | q.p = &v;
            through void *      | - (void)setP:(void *)p;   | - (void)setP:(void *)p {}           | q.p = &v;
            as another type     | @property struct s *p;    |                                     | void *any = q.p;
            of another type     | @property void *p;        |                                     | struct s *p = q.p;
            no parameter        | - (void)take:(int)n, ...; | - (void)take:(int)n, ... {}         | [q take:1, &v];
            no parameter        | + (void)take:(id)o, ...;  | + (void)take:(id)o, ... {}          | [Q take:q, &v];
            was not read        | - (void)take:(struct s *)p; |                                   | [q take:&v];
            that differ         | - (void)take:(struct s *)p; | - (void)take:(void *)p {}         | [q take:&v];
            that differ         | @property struct s *p;    | - (void)setP:(void *)p {}           | q.p = &v;
            ivar has another    | { void *p; } @property struct s *p; | @synthesize p;            | q.p = &v;
            ivar has another    | { void *any; } @property struct s *p; | @synthesize p = any;    | q.p = &v;
            by valueForKey      | { struct s held; } - (id)valueForKey:(id)key; |                 | [q valueForKey:q];
            by performSelector  | - (struct s *)get; - (id)performSelector:(SEL)s; | - (struct s *)get { return 0; } | [q performSelector:@selector(get)];
            by sel_getTypeEncoding | - (struct s *)get;     |                                     | char *sel_getTypeEncoding(SEL); sel_getTypeEncoding(@selector(get));
            by makeObjectsPerformSelector | - (struct s *)get; - (void)makeObjectsPerformSelector:(SEL)s; | | ;
            by the key held     | { struct s _held; } - (void)bind:(id)key; | - (void)bind:(id)key {} | [q bind:@"owner.held"];
            that differ         | - (void)take:(struct s)v; + (void)take:(struct t { char a; })v; | - (void)take:(struct s)v {} | ;
            by forwardingTarget | - (void)take:(struct s)v; | - (void)take:(struct s)v {} - (id)forwardingTargetForSelector:(SEL)s { return 0; } |
            by objc_msg_lookup  | - (struct s *)get;        |                                     | void *objc_msg_lookup(id, SEL);
            branch              | { struct s held; }        | - (void)m {~#ifdef OTHER~clear(&held);~#endif~} |
            """)
    void aStructPassesThroughMethodsOnlyAsItself(String expected, String declared, String defined, String code) {
        project(
                "m.m",
                (LOOSE
                                + "@interface Q %s @end\n@implementation Q %s @end\nint main(void) { Q *q = 0; struct s v; %s }\n")
                        .formatted(declared, Objects.toString(defined, ""), Objects.toString(code, ""))
                        .replace('~', '\n'));

        assertThat(outcomeOf("struct s"))
                .startsWith(expected.equals("safe") ? "safe" : "in-doubt")
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in-doubt    | other.m | void f(Loose *p) { undeclared; }
            in-doubt    | other.m | void f(Class any) { class_copyIvarList(any, undeclared); }
            in-doubt    | other.c | char peek(char *p) { return p[8]; }
            would-break | other.m | @interface Loose { @public Class isa; char first; } @end
            """)
    void anotherFileMayReachAClass(String expected, String file, String code) {
        project(
                "m.m",
                CLASS + PROGRAM + "char peek(id); static char f(id any) { return peek(any); }\n",
                file,
                code + "\n");

        assertThat(outcomeOf("Loose")).startsWith(expected);
    }

    @Test
    void noIvarCrossesALabelThatAMacroGives() {
        project(
                "m.m",
                "#define LABEL @private\n#define HIDDEN LABEL\n" + CLASS.replace("long b;", "HIDDEN long b;")
                        + PROGRAM);

        assertThat(outcomeOf("Loose")).isEqualTo("other: a macro gives a label such as @private");
    }

    @Test
    void aRootClassKeepsItsIsaFirst() {
        String ivars = "Class isa; char a; __int128 b; char c; __int128 d; char e;";
        project("m.m", "@interface Loose { " + ivars + " } @end\n@implementation Loose @end\nint main(void) {}\n");

        assertThat(Truesize.run("audit", folder, "--target", "arm64-macos").text())
                .containsPattern("@interface Loose \\{ (__unsafe_unretained )?Class isa;");
        assertThat(outcomeOf("Loose")).isEqualTo("safe");
        assertThat(folder.resolve("m.m")).content().startsWith("@interface Loose { Class isa;");
    }

    @Test
    void aMarkerAtTheEndOfASuperclassLeadsIntoItsSubclasses() {
        project("m.m", CLASS.replace("Class isa;", "Class isa; char rest[0];") + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith("in-doubt: it derives from Root, which has a marker");
    }

    @Test
    void aFrameworksMethodMayHaveTheSelector() {
        project(
                "kit.h",
                "#pragma GCC system_header\n@interface Data - (const void *)bytes; @end\n",
                "m.m",
                LOOSE + """
                #import "kit.h"
                @interface Mine : Data @end
                @implementation Mine - (const struct s *)bytes { return 0; } @end
                int main(void) {}
                """);

        assertThat(outcomeOf("struct s")).startsWith("in-doubt: it is in one of two declarations of bytes that differ");
    }

    @Test
    void aClassInAPublicHeaderIsOffered() {
        project("include/Loose.h", CLASS, "m.m", "#import \"include/Loose.h\"\n" + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith("in-doubt: it is defined in a public header");
    }

    @Test
    void theCompilerLaysOutTheStateOfALoop() {
        project("m.m", CLASS + LOOSE + """
            @implementation Root (All) - (long)countByEnumeratingWithState:(struct s *)s objects:(id *)o count:(long)n { return 0; } @end
            """ + PROGRAM);

        assertThat(outcomeOf("struct s")).startsWith("would-break").contains("for-in");
    }

    @Test
    void aSecondInterfaceCountsEvenWithoutIvars() {
        project("m.m", CLASS + PROGRAM, "n.m", "@interface Loose @end\n");

        assertThat(outcomeOf("Loose")).startsWith("would-break: it is defined again");
    }

    @Test
    void aTemplateMayEncodeAnyArgument() {
        project(
                "m.mm",
                CLASS + "template <class T> const char *f() { return @encode(T); } auto code = f<Loose>();\n"
                        + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith("in-doubt").contains("@encode");
    }

    @Test
    void aCastWithoutABridgeShowsThatAFileHasNoArc() {
        project("m.m", CLASS + LOOSE + "static void *f(Root *root) { return (void *)root; }\n" + PROGRAM);

        assertThat(outcomeOf("struct s", folder, "--target", "arm64-macos")).isEqualTo("safe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#include "gone.h"'                  | m.m: gone.h was not found
            static int f(void) { return gone; }  | m.m:1: use of undeclared identifier 'gone'
            """)
    void theReportSaysWhyAFileCountsAsUnread(String line, String cause) {
        project("m.m", line + "\n" + CLASS + PROGRAM);

        assertThat(Truesize.run("audit", folder, "--fix", "--advice", "all", "--target", "arm64-macos")
                        .text())
                .contains("1 file did not compile as written", cause);
    }

    @Test
    void aTrailingArrayStaysLast() {
        project("m.m", CLASS.replace("char c;", "char c; double tail[1];") + PROGRAM);

        assertThat(outcomeOf("Loose")).isEqualTo("safe");
        assertThat(folder.resolve("m.m")).content().contains("double tail[1]; }");
    }

    @Test
    void aPropertyRunsCode() {
        project("m.mm", """
            @interface Counter @property(readonly) int next; @end
            struct s { char a; long b; char c; s(Counter *o) : a(o.next), b(o.next), c(o.next) {} };
            int main() {}
            """);

        assertThat(outcomeOf("struct s")).startsWith("other");
    }

    @Test
    void aFrameworkMayStartAThread() {
        project("m.m", CLASS.replace("char a; long b; char c;", "char a : 1; long b; char c : 1;") + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith("in-doubt").contains("thread");
    }

    @Test
    void aClassWithoutItsImplementationIsInDoubtUnlessItsHeaderIsNamed() {
        project("Loose.h", CLASS, "m.m", LOOSE + "@interface Other @property struct s *p; @end\nint main(void) {}\n");

        assertThat(outcomeOf("struct s"))
                .contains("Other, which leads to it, has an @implementation that was not read");
        assertThat(outcomeOf("Loose", folder.resolve("Loose.h"), "--advice", "all", "--target", "arm64-macos"))
                .isEqualTo("safe");
    }

    @ParameterizedTest
    @CsvSource({
        "extern Ref shared;, &shared",
        "Ref make(void);, make",
        "struct w { Ref any; };, 0",
        "void each(void (*)(Ref));, each"
    })
    void aHeaderMayGiveCAnotherTypeThanAnObject(String declaration, String used) {
        String use = "static int isUsed(void) { return %s != 0; }\n".formatted(used);
        project(
                "ref.h",
                "#ifdef __OBJC__\ntypedef id Ref;\n#else\ntypedef char *Ref;\n#endif\n" + declaration + "\n",
                "m.m",
                "#include \"ref.h\"\n" + CLASS + use + PROGRAM,
                "other.c",
                "#include \"ref.h\"\nRef shared; Ref make(void) { return 0; } void each(void (*f)(Ref)) {}\n");

        assertThat(outcomeOf("Loose")).startsWith("in-doubt").contains("that differ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in-doubt | Kit.podspec                   | s.source_files = "Sources"
            in-doubt | Kit.podspec                   | s.public_header_files = "*.h"
            safe     | Kit.podspec                   | s.public_header_files = "Kit.h"
            in-doubt | Kit.xcodeproj/project.pbxproj | A1 /* Loose.h in Headers */ = {settings = {ATTRIBUTES = (Public, ); }; };
            safe     | Kit.xcodeproj/project.pbxproj | A1 /* Loose.h in Headers */ = {isa = PBXBuildFile; };
            """)
    void aPodOrAFrameworkOffersItsHeaders(String expected, String file, String text) {
        project("Loose.h", CLASS, "m.m", "#import \"Loose.h\"\n" + PROGRAM, file, text + "\n");

        assertThat(outcomeOf("Loose")).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            char     | (&[p first])[16]
            char     | (&p.first)[16]
            struct s | (&[p first])[1].a
            struct s | (&p.first)[1].a
            """)
    void aMethodMayReturnAReferenceToAnIvar(String type, String use) {
        project(
                "m.mm",
                LOOSE + CLASS.replace("char a;", "char z; " + type + " a;") + """
            @implementation Loose (More) - (%s &)first { return a; } @end
            static char f(Loose *p) { return %s; }
            """.formatted(type, use) + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith("in-doubt: it has a member, a, whose address");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enum __attribute__((packed)) { IDLE, BUSY, COUNT } state; | double times[COUNT];
            struct in { char x; } state;                              | struct in *times;
            """)
    void anIvarStaysBelowTheOneThatDefinesItsType(String first, String second) {
        project("m.m", CLASS.replace("char a;", first + second + " char a;") + PROGRAM);

        assertThat(outcomeOf("Loose")).isEqualTo("safe");
        assertThat(folder.resolve("m.m")).content().containsSubsequence(first, second);
    }

    @Test
    void anOrderThatParsesOnlyAfterANewRepairIsRefused() {
        String ivars = "STATE; double times[COUNT]; char a;";
        project("m.m", "#define STATE enum { IDLE, BUSY, COUNT } state\n" + CLASS.replace("char a;", ivars) + PROGRAM);

        assertThat(outcomeOf("Loose"))
                .startsWith("other: in the new order it would not compile")
                .contains("COUNT");
        assertThat(folder.resolve("m.m")).content().containsSubsequence("STATE;", "double times");
    }

    @Test
    void aFrameworksObjectMayBeDeclaredAsBytes() {
        project(
                "kit.h",
                "#pragma GCC system_header\n@protocol Object - (id)self; @end\n",
                "m.m",
                "#import \"kit.h\"\n@protocol Raw - (char *)self; @end\n" + CLASS + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith("in-doubt").contains("declarations of self that differ");
    }

    @Test
    void aStructReleasesItsObjectsInItsTurn() {
        String types = "struct in { __int128 wide; id held; };\nstruct s { id x; struct in a; id y; struct in b; };\n";
        project("m.m", types + "int main(void) {}\n");

        assertThat(outcomeOf("struct s", folder, "--advice", "all", "--target", "arm64-macos"))
                .startsWith("other: its members keep their sequence");
    }

    @Test
    void anIvarMayDependOnItsPlace() {
        project("m.m", CLASS.replace("char a;", "char a[__COUNTER__ + 1];") + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith("in-doubt: it has a macro, __COUNTER__");
    }

    @Test
    void theCompilerFillsAStringLiteralInOrder() {
        project("m.m", CLASS + "static id f(void) { return @\"text\"; }\n" + PROGRAM);

        assertThat(outcomeOf(
                        "Loose",
                        folder,
                        "--advice",
                        "all",
                        "--target",
                        "x86_64-linux",
                        "--",
                        "-fobjc-runtime=gcc",
                        "-fconstant-string-class=Loose"))
                .startsWith("would-break");
    }

    @Test
    void aRecipeMayNameTheClassOfStringLiterals() {
        project("m.m", CLASS + PROGRAM, "Makefile", "OBJCFLAGS = -fconstant-string-class=Loose\n");

        assertThat(outcomeOf("Loose")).startsWith("in-doubt").contains("Makefile:1");
    }

    @ParameterizedTest
    @CsvSource({"typesOf, in-doubt", "sel_getName, safe"})
    void aLibraryMayLearnTheTypesOfASelector(String function, String expected) {
        project(
                "kit.h",
                "#pragma GCC system_header\nconst char *" + function + "(SEL);\n",
                "m.m",
                LOOSE + """
                #import "kit.h"
                @interface Q @end @implementation Q - (void)take:(struct s)v { %s(_cmd); } @end
                int main(void) {}
                """.formatted(function));

        assertThat(outcomeOf("struct s")).startsWith(expected);
    }
}
