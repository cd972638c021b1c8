package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An object can lose its class, and its ivars then be read as bytes or as those of another. */
class ObjectFlowTest extends ObjCOutcomes {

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
            passes through    | long malloc_usable_size(void *); static long f(id any) { return malloc_usable_size((char *)any - 16); }
            size asked for    | long malloc_usable_size(void *); static long f(id any) { return malloc_usable_size(any); }
            through a pointer | long class_getInstanceSize(Class); static long (*size)(Class) = class_getInstanceSize;
            in a string       | void *dlsym(void *, const char *); static void *f(void) { return dlsym(0, "class_getInstanceSize"); }
            OBJC_IVAR         | extern int offset __asm__("_OBJC_IVAR_$_Loose.b");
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
            safe     | static char f(Twin *t) { return t->next->x; }
            safe     | static void f(id any) { [(Twin *)any take:0]; Twin *t = [[Twin alloc] init]; t->x = 1; }
            safe     | static char f(id any) { return [any isKindOfClass:[Twin class]] ? ((Twin *)any)->x : 0; }
            safe     | @implementation Twin (More) - (id)copy { Twin *t = [[[self class] alloc] init]; t->x = x; return t; } @end
            safe     | @implementation Twin (More) - (id)init { self = [super init]; return self; } @end
            safe     | @implementation Twin (More) + (instancetype)one { static Twin *t; return t; } @end static char f(void) { return [Twin one]->x; }
            safe     | static void f(id any) { [any run:@selector(take:) with:any]; }
            safe     | static char f(id any) { if (!any OR ![any isKindOfClass:[Twin class]]) { return 0; } Twin *t = any; return t->x; }
            in-doubt | static char f(id any) { return ((Twin *)any)->x; }
            in-doubt | static char f(id any) { return [any isKindOfClass:[Twin class]] ? 0 : ((Twin *)any)->x; }
            in-doubt | static char f(id any) { if (![any isKindOfClass:[Twin class]]) { f(0); } return ((Twin *)any)->x; }
            in-doubt | static char f(id any, id other) { if (![any isKindOfClass:[Twin class]]) return 0; any = other; return ((Twin *)any)->x; }
            safe     | @implementation Loose (Proxy) - (_Bool)isKindOfClass:(Class)c { return 1; } @end static char f(Twin *t) { return t->x; }
            in-doubt | @implementation Loose (Proxy) - (_Bool)isKindOfClass:(Class)c { return 1; } @end static int f(id o) { return [o isKindOfClass:[Twin class]] && ((Twin *)o)->x; }
            in-doubt | @implementation Loose (Proxy) - (void)forwardInvocation:(id)call {} @end static int f(id o) { return [o isKindOfClass:[Twin class]] && ((Twin *)o)->x; }
            in-doubt | static void f(id any) { [any run:0 with:@"sizeOfInstance"]; }
            in-doubt | static void f(id any) { [any run:0 with:@"isa"]; }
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
            in-doubt | @interface Box<T> : Root - (T)item; @end @implementation Box - (id)item { return 0; } @end static char f(Box<Twin *> *b) { return b.item->x; }
            in-doubt | @interface Box<T> : Root { @public T item; } @end @implementation Box @end static char f(Box<Twin *> *b) { return b->item->x; }
            in-doubt | @interface Box<T> : Root - (T)objectAtIndexedSubscript:(long)i; @end @implementation Box - (id)objectAtIndexedSubscript:(long)i { return 0; } @end static char f(Box<Twin *> *b) { return b[0]->x; }
            in-doubt | static void g(id all[]) {} static char f(void) { Twin *all[1]; g(all); return all[0]->x; }
            in-doubt | @interface Box<T> : Root - (void)get:(T[])all; @end @implementation Box - (void)get:(id[])all {} @end static char f(Box<Twin *> *b) { Twin *all[1]; [b get:all]; return all[0]->x; }
            in-doubt | @interface Box<T> : Root - (T *)all; @end @implementation Box - (id *)all { return 0; } @end static char f(Box<Twin *> *b) { return [b all][0]->x; }
            in-doubt | @interface Box<T> : Root - (T *)all; @end @implementation Box - (id *)all { return 0; } @end static char f(Box<Twin *> *b) { return b.all[0]->x; }
            in-doubt | @interface Box<T> : Root { @public T all[2]; } @end @implementation Box @end static char f(Box<Twin *> *b) { return b->all[0]->x; }
            in-doubt | @implementation Twin (More) + (char)as:(Class)other { self = other; Twin *t = [self alloc]; return t->x; } @end
            in-doubt | @implementation Twin (More) - (char)as:(id)any { *(id *)&self = any; return x; } @end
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
            @interface Root (Kit) + (id)alloc; - (id)init; - (Class)class; - (void)run:(SEL)s with:(id)o; @end
            @implementation Root (Kit)
            + (id)alloc { return 0; } - (id)init { return self; } - (Class)class { return 0; }
            - (void)run:(SEL)s with:(id)o {}
            @end
            @interface Twin : Root { @public char x; Twin *next; } @property(assign) Twin *other; @end
            @implementation Twin - (void)take:(id)o {} - (void)bytes:(char *)p {} @end
            """;
        project(
                "kit.h",
                "#pragma GCC system_header\n@interface Root (Tests) - (_Bool)isKindOfClass:(Class)c; @end\n",
                "m.m",
                CLASS + "#import \"kit.h\"\n" + others + code.replace("OR", "||") + "\n" + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith(expected).doesNotContain("does not compile");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            struct s | safe     | - (void)see:(struct s *)p { p->a++; }             | (void)any;
            struct s | in-doubt | - (void)see:(struct s *)p { p->a++; }             | [any see:bytes];
            struct s | in-doubt | - (void)see:(struct s[])p { p->a++; }             | (void)@selector(see:);
            struct s | in-doubt | - (struct s *)one { static struct s v; return &v; } | *bytes = ((char *)[any one])[8];
            Loose    | safe     | - (char)peek:(char *)p { return p[8]; }           | (void)any;
            Loose    | in-doubt | - (char)peek:(char *)p { return p[8]; }           | [any peek:any];
            """)
    void aMethodMayRunWhereNoDeclarationOfItIsSeen(String type, String expected, String method, String code) {
        project(
                "m.m", CLASS + LOOSE + "@implementation Root (More) " + method + " @end\n" + PROGRAM,
                "n.m", "static void f(id any, char *bytes) { " + code + " }\n");

        assertThat(outcomeOf(type)).startsWith(expected).doesNotContain("does not compile");
    }

    @ParameterizedTest
    @CsvSource({"NSObject *, in-doubt", "View *, in-doubt", "Text *, safe", "NSObject<OS_queue> *, safe"})
    void anObjectOfAFrameworksClassMayBeOneOfTheUsers(String type, String expected) {
        project("kit.h", """
            #pragma GCC system_header
            @protocol OS_queue @end
            @interface NSObject { Class isa; } @end
            @interface View : NSObject @end @interface Button : View @end @interface Text : NSObject @end
            void look(id);
            """, "m.m", """
            #import "kit.h"
            struct s { char a; long b; char c; };
            @interface Holder : Button { struct s held; } @end @implementation Holder @end
            static void f(%s any) { look(any); }
            int main(void) {}
            """.formatted(type));

        assertThat(outcomeOf("struct s")).startsWith(expected);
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
            its size          | static int f(void) { return sizeof(Loose) > 24; }
            its size          | static long f(Loose *p) { return 4096 / sizeof *p; } static void g(void) { __builtin_printf("%d", f(0) > 9); }
            safe              | static int f(void) { return sizeof(Loose *) > 4; }
            @defs             | struct same { @defs(Loose) };
            """)
    void gccsRuntimeShowsTheLayoutOfAClass(String expected, String code) {
        project("m.m", CLASS + code + "\n" + PROGRAM);

        assertThat(outcomeOf(
                        "Loose", folder, "--advice", "all", "--target", "x86_64-linux", "--", "-fobjc-runtime=gcc"))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe     | [table add:any]; [table getBytes:buffer]; (void)@[any];
            in-doubt | [table getReturnValue:buffer];
            in-doubt | [table setValue:any forKey:0]; any->b++;
            in-doubt | table.hashFunction = 0;
            in-doubt | enumerate(table);
            in-doubt | (void)(const struct bridged *)table;
            """)
    void aFrameworkMayHandAnObjectOutWithoutItsClass(String expected, String code) {
        project(
                "kit.h",
                """
            #pragma GCC system_header
            @interface NSArray + (id)arrayWithObjects:(const id[])all count:(unsigned long)count; @end
            @interface Table
            - (void)add:(id)one; - (void)setValue:(id)one forKey:(id)key; - (void)getBytes:(void *)to; - (void)getReturnValue:(void *)to;
            @property long (*hashFunction)(const void *);
            @end
            struct walk { void *next; } enumerate(Table *);
            """,
                "m.m",
                "#import \"kit.h\"\n" + CLASS + "static void f(Table *table, Loose *any, char *buffer) { " + code
                        + " }\n" + PROGRAM);

        assertThat(outcomeOf("Loose")).startsWith(expected).doesNotContain("does not compile");
    }
}
