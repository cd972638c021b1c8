package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Truesize;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Objective-C chooses its methods, and can describe its ivars, as the program runs. */
class ObjCOutcomeTest extends Outcomes {
    private static final String CLASS = """
            @interface Root { Class isa; } @end
            @interface Loose : Root { @public char a; long b; char c; } @end
            """;
    private static final String PROGRAM = "@implementation Root @end\n@implementation Loose @end\nint main(void) {}\n";

    private String outcomeOf(String name) {
        return outcomeOf(name, folder, "--advice", "all", "--target", "arm64-macos", "--", "-fno-objc-arc", "-w");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe     | static long f(Holder *h) { return h->held.b; }
            in-doubt: Holder, which holds it, passes | static char f(Holder *h) { return ((char *)h)[16]; }
            in-doubt: Holder, which holds it, passes | static long f(Holder *h) { return (long)h; }
            in-doubt: Holder, which holds it, passes | static Holder *f(long *words) { return (Holder *)words; }
            in-doubt: Holder, which holds it, may be the object | static char f(id any) { return ((char *)any)[16]; }
            in-doubt: Child, which holds it, passes | @interface Child : Holder @end @implementation Child @end static long f(Child *c) { return ((long *)c)[2]; }
            in-doubt: it may be reached as the program | void *class_copyIvarList(Class, unsigned *); static void f(Class c) { class_copyIvarList(c, 0); }
            """)
    void anObjectIsAHolder(String outcome, String code) {
        String holder = "@interface Holder { @public Class isa; struct s held; } @end @implementation Holder @end\n";
        assertThat(outcome(project("m.m", LOOSE + holder + code + "\n"), "--", "-fno-objc-arc"))
                .startsWith(outcome);
    }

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
            by performSelector  | - (struct s *)get;        | - (struct s *)get { return 0; }     | [q performSelector:@selector(get)];
            by sel_getTypeEncoding | - (struct s *)get;     |                                     | char *sel_getTypeEncoding(SEL); sel_getTypeEncoding(@selector(get));
            by makeObjectsPerformSelector | - (struct s *)get; - (void)makeObjectsPerformSelector:(SEL)s; | | ;
            by the key held     | { struct s _held; } - (void)bind:(id)key; | - (void)bind:(id)key {} | [q bind:@"owner.held"];
            that differ         | - (void)take:(struct s)v; + (void)take:(struct t { char a; })v; | - (void)take:(struct s)v {} | ;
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
            safe              | static long f(Loose *p) { Root *root = p; return ((Loose *)root)->b; }
            unrelated classes | @interface Twin : Root { @public char a; } @end static char f(Loose *p) { return ((Twin *)p)->a; }
            derives from Root | @implementation Root (More) - (char)byte { return ((char *)self)[8]; } @end
            may be the object | static long f(id any) { return (long)any; }
            may be the object | union u { id any; char *bytes; }; static union u both;
            may be the object | static char f(id any) { return **(char **)&any; }
            may be the object | static void f(id any, char *bytes) { __builtin_memcpy(&bytes, &any, sizeof any); }
            may be the object | static void take(int n, ...) {} static void f(id any) { take(1, any); }
            may be the object | long class_getInstanceSize(Class); static int f(Class c) { return class_getInstanceSize(c) > 24; }
            safe              | long class_getInstanceSize(Class); int printf(const char *, ...); static void f(Class c) { printf("%ld", class_getInstanceSize(c)); }
            branch            | typedef Loose Alias;~#ifdef OTHER~const char *code = @encode(Alias);~#endif
            spelled out       | static const char *f(void) { return @encode(Loose); }
            @encode           | static const char *f(Loose *p) { return @encode(__typeof__(*p)); }
            that differ       | @interface Root (Raw) - (char *)raw; @end @implementation Root (Raw) - (id)raw { return self; } @end
            that differ       | @implementation Root (A) - (void)take:(id)o {} @end @implementation Loose (B) - (void)take:(void *)p {} @end
            cast from char *  | static char f(id any) { char *p; *(id *)&p = any; return p[8]; }
            new memory        | static char f(id any) { char *p; void *place = &p; *(id *)place = any; return p[8]; }
            safe              | static id *f(void) { return __builtin_malloc(4 * sizeof(id)); }
            safe              | @interface Elsewhere : Root @end
            read from text    | int sscanf(const char *, const char *, ...); static char f(char *text) { char *p; sscanf(text, "%p", &p); return p[8]; }
            branch            | static void f(void) {~#ifdef OTHER~show(((char *)[[Store all] lastObject])[8]);~#endif~}
            from a number     | static char f(unsigned long hash) { return ((char *)hash)[8]; }
            by isa            | @implementation Root (More) - (void)become:(Class)other { isa = other; } @end
            that differ       | @protocol Raw - (char *)shared; @end @implementation Root (More) + (Loose *)shared { return 0; } @end
            leads to it       | struct w { id any; }; static char f(struct w *p) { return **(char **)p; }
            leads to it       | struct w { Root *any; }; static char f(struct w *p) { return **(char **)p; }
            is cast from      | static char g(char *p) { return p[8]; } static char f(id any) { return ((char (*)(id))g)(any); }
            that differ       | @interface Root (Raw) - (void)m:(id)o; @end @implementation Root (Raw) - (void)m:(long)n {} @end
            that differ       | @interface Root (Raw) - (void)m:(id *)o; @end @implementation Root (Raw) - (void)m:(char **)n {} @end
            branch            | @compatibility_alias Alias Loose;~#ifdef OTHER~const char *code = @encode(Alias);~#endif
            was not read      | int find(id, const char *); static int f(Loose *p) { return find(p, "a"); }
            safe              | id NSStringFromClass(Class); static id f(Class c) { return NSStringFromClass(c); }
            class_copyIvarList | void *class_copyIvarList(); static void *(*list)() = class_copyIvarList;
            branch            | @implementation Loose (More) - (void)m {~#ifdef OTHER~wipe(self);~#endif~} @end
            branch            | @implementation Loose (More) - (void)m {~#ifdef OTHER~memset(&a, 0, 16);~#endif~} @end
            branch            | static void f(Loose *p) {~#ifdef OTHER~wipe(p);~#endif~}
            """)
    void anObjectIsReachedOnlyAsItsClass(String expected, String code) {
        project("m.m", CLASS + code.replace('~', '\n') + "\n" + PROGRAM);

        assertThat(outcomeOf("Loose"))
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

        assertThat(outcomeOf("Loose")).startsWith("other: it would not compile");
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


    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe     | static char f(Twin *t) { return t->next->x; }
            safe     | static void f(id any) { [(Twin *)any take:0]; Twin *t = [[Twin alloc] init]; t->x = 1; }
            safe     | static char f(id any) { return [any isKindOfClass:[Twin class]] ? ((Twin *)any)->x : 0; }
            safe     | @implementation Twin (More) - (id)copy { Twin *t = [[[self class] alloc] init]; t->x = x; return t; } @end
            safe     | @implementation Twin (More) - (id)init { self = [super init]; return self; } @end
            safe     | @implementation Twin (More) + (instancetype)one { static Twin *t; return t; } @end static char f(void) { return [Twin one]->x; }
            safe     | static void f(id any) { [any run:@selector(take:) with:any]; }
            in-doubt | static char f(id any) { return ((Twin *)any)->x; }
            in-doubt | static char f(Root *root) { Twin *t = (Twin *)root; return t->x; }
            in-doubt | static char f(id any) { return [any isKindOfClass:[Root class]] ? ((Twin *)any)->x : 0; }
            in-doubt | static char f(Twin *t, id any) { t.other = any; return t.other->x; }
            in-doubt | static char f(id any) { return (*(Twin **)&any)->x; }
            in-doubt | static char f(id any) { Twin *t; __builtin_memcpy(&t, &any, sizeof t); return t->x; }
            in-doubt | static char f(id any) { union { id any; Twin *t; } u = {any}; return u.t->x; }
            in-doubt | static char f(id all) { for (Twin *t in all) { return t->x; } return 0; }
            in-doubt | static id f(void) { return ^(Twin *t) { return t->x; }; }
            in-doubt | static char g(Twin *t) { return t->x; } static char f(id any) { return ((char (*)(id))g)(any); }
            in-doubt | static char f(int n, ...) { __builtin_va_list all; __builtin_va_start(all, n); return __builtin_va_arg(all, Twin *)->x; }
            in-doubt | @interface Box<T> : Root - (T)item; @end @implementation Box - (id)item { return 0; } @end static char f(Box<Twin *> *b) { return [b item]->x; }
            in-doubt | @implementation Twin (More) - (char)as:(id)any { self = any; return x; } @end
            in-doubt | @implementation Twin (More) - (id)init { return [Loose alloc]; } @end static char f(void) { return [[Twin alloc] init]->x; }
            in-doubt | @implementation Root (More) - (id)init { return [Loose alloc]; } @end static char f(void) { return [[Twin alloc] init]->x; }
            in-doubt | @protocol Any - (void)see:(id)o; @end @implementation Twin (More) - (void)see:(Twin *)t { t->x = 1; } @end
            in-doubt | @implementation Twin (More) - (void)see:(Twin *)t { t->x = 1; } @end static SEL f(void) { return @selector(see:); }
            in-doubt | static void f(id any) { [any run:@selector(bytes:) with:any]; }
            in-doubt | SEL sel_registerName(const char *); static SEL f(char *name) { return sel_registerName(name); }
            in-doubt | static void f(id any, Class other) { any->isa = other; }
            """)
    void anObjectMayNotBeTakenForAnother(String expected, String code) {
        String others = """
            @interface Root (Kit) + (id)alloc; - (id)init; - (Class)class; - (BOOL)isKindOfClass:(Class)c; - (void)run:(SEL)s with:(id)o; @end
            @implementation Root (Kit)
            + (id)alloc { return 0; } - (id)init { return self; } - (Class)class { return 0; }
            - (BOOL)isKindOfClass:(Class)c { return 0; } - (void)run:(SEL)s with:(id)o {}
            @end
            @interface Twin : Root { @public char x; Twin *next; } @property(assign) Twin *other; @end
            @implementation Twin - (void)take:(id)o {} - (void)bytes:(char *)p {} @end
            """.replace("BOOL", "_Bool");
        project("m.m", CLASS + others + code + "\n" + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith(expected).doesNotContain("does not compile");
    }
}
