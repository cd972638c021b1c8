package dev.truesize.check.styles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Downcalls and upcalls that are not simply made into a static field. */
class FfmSitesTest {
    private static final String IMPORTS = """
            import java.lang.foreign.*;
            import java.lang.invoke.*;
            import java.util.*;
            import java.util.function.*;
            import static java.lang.foreign.ValueLayout.*;
            import static java.lang.foreign.FunctionDescriptor.*;
            """;

    @TempDir
    Path folder;

    @Test
    void handlesAreFoundWhereverTheyAreKeptOrMade() {
        Project project = new Project(folder).java("Api.java", IMPORTS + """
                class Api {
                    static class Links {
                        static MethodHandle link(String name, MemoryLayout... arguments) {
                            var address = SymbolLookup.loaderLookup().find("lib_" + name).orElseThrow(() -> new Error(name));
                            return Linker.nativeLinker().downcallHandle(address, of(JAVA_INT, arguments));
                        }
                        static Callable lazy(String name) { return () -> link(name, JAVA_INT); }
                    }
                    interface Callable { MethodHandle get(); }
                    record Eager(MethodHandle handle) {}
                    record Lazy(String name, MemoryLayout argument) {
                        MethodHandle resolve() { return Links.link(name, argument); }
                    }
                    static class Kept {
                        static final Object PLAIN = Links.link("object", JAVA_INT);
                        static final Eager EAGER = new Eager(Links.link("eager", JAVA_INT));
                        static final Lazy LAZY = new Lazy("wrapper", JAVA_INT);
                        static final Callable LATER = Links.lazy("lambda");
                        static final Map<String, MethodHandle> MAP = new HashMap<>();
                        static { for (String name : List.of("one", "two")) MAP.put(name, Links.link(name, JAVA_INT)); }
                    }
                    static class Made {
                        private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
                        static int helped(int value) throws Throwable { return (int) Links.link("helped", JAVA_LONG).invoke(value); }
                        static int branched(int value) throws Throwable {
                            return (int) Links.link("branched", WINDOWS ? JAVA_LONG : JAVA_INT).invoke(value);
                        }
                        Object mapped(SymbolLookup lookup, Linker linker) {
                            return lookup.find("lib_mapped").map(address -> linker.downcallHandle(address, of(JAVA_INT, JAVA_INT))).orElse(null);
                        }
                        static MemorySegment on_event(MethodHandle target, Arena arena) {
                            return Linker.nativeLinker().upcallStub(target, ofVoid(JAVA_INT), arena);
                        }
                        static Object chosen(Scanner input) { return Links.link(input.next(), JAVA_INT); }
                    }
                }
                """);
        Path header = project.c("lib.h", """
                int lib_object(int), lib_eager(int), lib_wrapper(int), lib_lambda(int), lib_one(int), lib_two(int);
                int lib_helped(int), lib_branched(int), lib_mapped(int);
                typedef void (*on_event)(int);
                """);

        Truesize.Run run =
                project.check(header, "--target", "arm64-ios,x86_64-windows").exits(1);

        assertThat(Project.compared(run, "functions"))
                .map(pair -> pair.split("=", -1)[1])
                .containsExactlyInAnyOrder(
                        "lib_object",
                        "lib_eager",
                        "lib_wrapper",
                        "lib_lambda",
                        "lib_one",
                        "lib_two",
                        "lib_helped",
                        "lib_branched",
                        "lib_mapped",
                        "on_event");
        assertThat(Project.findings(run, "arm64-ios")).containsExactly("Api$Made#lib_helped: error, wrong width");
        assertThat(Project.findings(run, "x86_64-windows"))
                .containsExactlyInAnyOrder(
                        "Api$Made#lib_helped: error, wrong width", "Api$Made#lib_branched: error, wrong width");
        assertThat(Project.omitted(run))
                .singleElement()
                .asString()
                .startsWith("Api$Made#chosen")
                .contains("known only when it is called");
    }

    @Test
    void aValueThatChangesIsNotTakenForAConstant() {
        Project project = new Project(folder).java("Api.java", IMPORTS + """
                class Api {
                    static MemoryLayout chosen = JAVA_INT;
                    static Object link(String name, MemoryLayout... arguments) {
                        return Linker.nativeLinker().downcallHandle(SymbolLookup.loaderLookup().findOrThrow(name), ofVoid(arguments));
                    }
                    static void widen(MemoryLayout[] arguments) { arguments[0] = JAVA_LONG; }
                    static MemoryLayout[] usual() { return new MemoryLayout[] {JAVA_INT}; }
                    static List<MemoryLayout> usualList() { return new ArrayList<>(List.of(JAVA_INT)); }

                    static void plain() { link("first", usual()); }
                    static void looped() { for (String name : List.of("first", "second")) link(name, JAVA_INT); }
                    static void filled() { MemoryLayout[] all = {JAVA_INT}; widen(all); link("first", all); }
                    static void stored() { MemoryLayout[] all = usual(); all[0] = JAVA_LONG; link("first", all); }
                    static void added() { var all = usualList(); all.add(JAVA_INT); link("first", all.toArray(new MemoryLayout[0])); }
                    static void assigned() { chosen = JAVA_LONG; link("first", chosen); }
                }
                """);

        Truesize.Run run = project.check(project.c("lib.h", "void first(int), second(long);"), "--target", "arm64-ios");

        assertThat(Project.compared(run, "functions")).containsExactly("Api#first=first");
        assertThat(Project.omitted(run))
                .allMatch(one -> one.endsWith("known only when it is called"))
                .map(one -> one.split(":", -1)[0])
                .containsExactlyInAnyOrder("Api#looped", "Api#filled", "Api#stored", "Api#added", "Api#assigned");
    }

    @Test
    void linksThroughAnInterfaceAPointerOrReflectionAreCounted() {
        Project project = new Project(folder).java("Api.java", IMPORTS + """
                class Api {
                    interface Binder { Object bind(String name); }
                    static class Native implements Binder {
                        static final FunctionDescriptor TYPE = ofVoid(JAVA_INT);
                        static final Object FIRST = new Native().bind("first");
                        public Object bind(String name) {
                            return Linker.nativeLinker().downcallHandle(SymbolLookup.loaderLookup().findOrThrow(name), TYPE);
                        }
                    }
                    static class Pointer { static final MethodHandle ANY = Linker.nativeLinker().downcallHandle(Native.TYPE); }
                    static Object later(Binder binder) { return binder.bind("second"); }
                    static Object reflected() throws Exception {
                        return Linker.class.getMethod("downcallHandle", FunctionDescriptor.class, Linker.Option[].class);
                    }
                }
                """);

        Truesize.Run run = project.check(project.c("lib.h", "void first(int), second(long);"), "--target", "arm64-ios");

        assertThat(Project.findings(run, "arm64-ios")).containsExactly("Api#second: error, wrong width");
        assertThat(Project.omitted(run))
                .containsExactlyInAnyOrder(
                        "Api$Pointer#ANY: it is bound to no symbol while its class loads",
                        "Api#reflected: it reaches the FFM linker by reflection");
    }

    @Test
    void layoutsOutsideStaticFieldsAreComparedOrListed() {
        Project project = new Project(folder).java("Api.java", IMPORTS + """
                import static java.lang.foreign.MemoryLayout.*;
                class Api {
                    static final Map<String, MemoryLayout> ALL = Map.of("a", structLayout(JAVA_LONG).withName("mapped"));
                    final MemoryLayout own = structLayout(structLayout(JAVA_INT, JAVA_INT)).withName("owned");
                    static Object local(Arena arena) { return arena.allocate(structLayout(JAVA_INT).withName("local")); }
                    static Object sized(Arena arena, int count) { return arena.allocate(structLayout(sequenceLayout(count, JAVA_INT))); }
                }
                """);
        Path header = project.c("lib.h", """
                struct mapped { long a; };
                struct owned { struct { int x, y; } at; };
                struct local { int a, b; };
                """);

        Truesize.Run run = project.check(header, "--target", "arm64-ios").exits(1);

        assertThat(Project.compared(run, "layouts"))
                .containsExactlyInAnyOrder(
                        "Api#<clinit>=struct mapped", "Api#<init>=struct owned", "Api#local=struct local");
        assertThat(Project.findings(run, "arm64-ios"))
                .filteredOn(one -> one.contains("error"))
                .containsExactly("Api#local: error, too small");
        assertThat(Project.omitted(run)).singleElement().asString().startsWith("Api#sized");
    }

    @Test
    void aCallThatAFailedInitialiserLosesIsCountedOnceWithTheFirstCause() {
        Project project = new Project(folder).java("Api.java", IMPORTS + """
                class Api {
                    static final int PORT = Integer.parseInt("none");
                    static final SymbolLookup LOOKUP = SymbolLookup.loaderLookup();
                    static final ValueLayout C_INT = JAVA_INT;
                    static class start {
                        static final FunctionDescriptor DESC = of(C_INT);
                        static final MethodHandle HANDLE = Linker.nativeLinker().downcallHandle(LOOKUP.findOrThrow("start"), DESC);
                    }
                    static class stop {
                        static final FunctionDescriptor DESC = ofVoid();
                        static final MethodHandle HANDLE = Linker.nativeLinker().downcallHandle(LOOKUP.findOrThrow("stop"), DESC);
                    }
                    static MethodHandle start$handle() { return start.HANDLE; }
                    static MethodHandle stop$handle() { return stop.HANDLE; }
                    static final int MODE = 1;
                }
                """);
        Path header = project.c("lib.h", "int start(void); void stop(void); enum { MODE = 1 };");

        Truesize.Run run = project.check(header, "--target", "arm64-ios");

        assertThat(Project.compared(run, "functions")).containsExactly("Api$stop#stop=stop");
        assertThat(Project.omitted(run))
                .filteredOn(one -> one.startsWith("Api") && !one.startsWith("Api#PORT"))
                .singleElement()
                .asString()
                .startsWith("Api$start#")
                .contains("after Api failed to load: NumberFormatException");
    }

    @Test
    void eachSiteThatAnInitialiserDoesNotReachIsCounted() {
        Project project = new Project(folder).java("Api.java", IMPORTS + """
                class Api {
                    static Object link(String name) {
                        return Linker.nativeLinker().downcallHandle(SymbolLookup.loaderLookup().findOrThrow(name), ofVoid());
                    }
                    static {
                        link("common");
                        if (System.getProperty("os.name").startsWith("Windows")) { link("first"); link("second"); }
                    }
                }
                """);
        Path header = project.c("lib.h", "void common(void), first(void), second(void);");

        project.check(header, "--target", "x86_64-windows", "--strict").exits(0);
        assertThat(Project.omitted(project.check(header, "--target", "arm64-ios", "--strict")
                        .exits(3)))
                .hasSize(2)
                .allMatch(one -> one.endsWith("not reached on this target"));
    }
}
