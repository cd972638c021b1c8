package dev.truesize.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Variables, error codes and pointers, against a library that clang builds. */
class GeneratedFeaturesTest {
    @TempDir
    Path folder;

    private String run(String header, String library, String statements, Object... options) {
        Workbench bench = new Workbench(folder);
        Path api = bench.write("api.h", header);
        bench.generate(
                api,
                "--target",
                Workbench.TWO_TARGETS,
                "-l",
                bench.library("#include \"api.h\"\n" + library),
                List.of(options));
        Path classes = bench.compileWith(statements);
        Workbench.check(api, classes, Workbench.TWO_TARGETS);
        return Workbench.run(classes);
    }

    @Test
    void cAndJavaShareGlobalVariables() {
        assertThat(run("""
                struct point { int x, y; };
                struct secret;
                extern long counter;
                extern const double ratio;
                extern const char banner[];
                extern const char *greeting;
                extern short grid[2][3];
                extern struct point origin;
                extern struct secret hidden;
                extern int renamed __asm__("other_name");
                #ifdef _WIN32
                extern int on_windows;
                #endif
                long total(void);
                """, """
                long counter = -5;
                const double ratio = 1.5;
                const char banner[] = "banner";
                const char *greeting = "hello";
                short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
                struct point origin = {7, 8};
                struct secret { char first; } hidden = {42};
                int renamed = 11;
                long total(void) { return counter + grid[1][2] + origin.y; }
                """, """
                print(Api.counter() + " " + Api.ratio() + " " + Api.banner().getString(0) + " " + Api.greeting().getString(0));
                print(Api.grid(4) + " " + Point.x(Api.origin()) + " " + Api.hidden(0) + " " + Api.renamed());
                Api.counter(100);
                Api.grid(5, (short) 20);
                Point.y(Api.origin(), 3);
                print(Api.total() + " " + Api.counter$segment().byteSize() + " " + Api.grid().byteSize());
                attempt(() -> Api.grid(6));
                attempt(() -> Api.ratio$segment().fill((byte) 0));
                attempt(() -> Api.banner().set(ValueLayout.JAVA_BYTE, 0, (byte) 0));
                attempt(Api::on_windows);
                """)).isEqualTo("""
                -5 1.5 banner hello
                5 7 42 11
                123 8 12
                IndexOutOfBoundsException
                IllegalArgumentException
                IllegalArgumentException
                UnsupportedOperationException
                """);
    }

    @Test
    void errnoIsSavedByEveryKindOfCall() {
        assertThat(run("""
                struct pair { long a, b, c; };
                typedef int (*failure)(int callState);
                int fail(int code);
                struct pair fail_with_pair(unsigned char code);
                int fail_with_last(int count, ...);
                failure find(void);
                """, """
                #include <errno.h>
                #include <stdarg.h>
                int fail(int code) { errno = code; return -1; }
                struct pair fail_with_pair(unsigned char code) { errno = code; return (struct pair){1, 2, 3}; }
                int fail_with_last(int count, ...) {
                    va_list more;
                    va_start(more, count);
                    while (count--) errno = va_arg(more, int);
                    va_end(more);
                    return -1;
                }
                failure find(void) { return fail; }
                """, """
                NativeCallState state = NativeCallState.allocate(arena);
                print(Api.fail(state, 17) + " " + Api.fail(99) + " " + state.errno());
                print(Pair.c(Api.fail_with_pair(arena, state, (byte) 200)) + " " + state.errno());
                print(Api.fail_with_last(state, 2, 5, 6) + " " + state.errno());
                print(Failure.invoke(Api.find(), state, 28) + " " + state.errno());
                attempt(state::getLastError);
                """, "--capture-errno", "fail*"))
                .isEqualTo("-1 -1 17\n3 200\n-1 6\n-1 28\nUnsupportedOperationException\n");
    }

    @Test
    void aFunctionPointerIsCalledWhereverItIsFound() {
        assertThat(run("""
                typedef struct { long a, b, c; } triple;
                typedef unsigned (*widen)(unsigned char value);
                typedef struct { triple (*spread)(long); widen by_typedef; union { const char *(*names[2])(void); }; } methods;
                extern int (*hook)(int);
                const methods *table(void);
                double (*halver(void))(double);
                """, """
                static triple spread(long n) { return (triple){n, n + 1, n + 2}; }
                static unsigned same(unsigned char value) { return value; }
                static const char *second(void) { return "second"; }
                static int negate(int n) { return -n; }
                static double half(double n) { return n / 2; }
                int (*hook)(int) = negate;
                const methods *table(void) { static const methods all = {spread, same, {{0, second}}}; return &all; }
                double (*halver(void))(double) { return half; }
                """, """
                MemorySegment table = Api.table();
                print(Triple.c(MethodsSpread.invoke(Methods.spread(table), arena, 5)));
                print(Widen.invoke(Methods.by_typedef(table), (byte) 200));
                print(MethodsNames.invoke(Methods.names(table, 1)).getString(0));
                print(Hook.invoke(Api.hook(), 4) + " " + HalverResult.invoke(Api.halver(), 5));
                Api.hook(Hook.allocate(n -> n * n, arena));
                print(Hook.invoke(Api.hook(), 4));
                attempt(() -> MethodsNames.invoke(Methods.names(table, 0)));
                """)).isEqualTo("7\n200\nsecond\n-4 2.5\n16\nIllegalArgumentException\n");
    }

    @Test
    void aPointerFromCCanBeReadUnlessItIsNull() {
        assertThat(run("""
                struct node { const char *name; struct node *next; };
                struct node *first(void);
                const char *pick(int index, ...);
                void each(void (*visit)(const char *name));
                """, """
                static struct node b = {"b", 0}, a = {"a", &b};
                struct node *first(void) { return &a; }
                const char *pick(int index, ...) { return index ? "picked" : 0; }
                void each(void (*visit)(const char *name)) { visit(a.name); }
                """, """
                print(Node.name(Node.next(Api.first())).getString(0) + " " + Api.pick(1).getString(0));
                Api.each(EachVisit.allocate(name -> print(name.getString(0)), arena));
                print(Api.pick(0).equals(MemorySegment.NULL));
                attempt(() -> Api.pick(0).getString(0));
                attempt(() -> Node.name(Node.next(Node.next(Api.first()))));
                """))
                .isEqualTo("b picked\na\ntrue\nIndexOutOfBoundsException\nIndexOutOfBoundsException\n");
    }

    @Test
    void aRecordsPointerIsStillDecodedWithoutNativeAccess() {
        Workbench bench = new Workbench(folder);
        bench.generate(bench.write("api.h", "struct node { void *next; };"));
        Path classes = bench.compileWith("""
                MemorySegment node = Node.allocate(arena);
                Node.next(node, MemorySegment.ofAddress(64));
                print(Node.next(node).address());
                """);

        assertThat(Tools.succeed(Tools.java(), "--illegal-native-access=deny", "-cp", classes, "Program"))
                .isEqualTo("64\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#define ONE 1\n",
                "struct s { int a; };\nextern int only;\n",
                "typedef void (*only)(void);\n",
                "#define ONE 1\n#ifdef _WIN32\nint only(void);\ntypedef void (*gone)(void);\n#endif\n"
            })
    void aHeaderWithOneKindOfSymbolPassesAStrictCheck(String header) {
        Workbench bench = new Workbench(folder);
        Path api = bench.write("api.h", header);
        bench.generate(api, "--target", "x86_64-linux,x86_64-windows");

        Workbench.check(api, Tools.javac(bench.sources()), "x86_64-linux,x86_64-windows");
    }

    @Test
    void aNameThatCannotCaptureIsRefused() {
        assertThat(Truesize.pipe("int open_it(void);\n#define OPEN 1\n", "generate", "-", "--capture-errno", "OPEN")
                        .refusal())
                .contains("--capture-errno names 'OPEN'");
    }
}
