package dev.truesize.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.read.binary.swift.SwiftModule;
import dev.truesize.target.Targets;
import dev.truesize.testing.NpmPackages;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code diff} with a compiled file on one side or on both, in C or in another language. */
class DiffBinariesTest extends TwoVersions {
    private static final String HEADER = """
            #include <stdint.h>
            enum state { STATE_READY, STATE_NOT_READY };
            typedef struct {
                uint32_t sensor_id;
                struct { int16_t x, y; } position;
                double value;
                char label[8];
                void *context;
            } reading_t;
            """;

    private Path library(String name, String source, String... flags) {
        Tools.needLinux();
        Path library = folder.resolve(name + ".so");
        Tools.succeed(
                Tools.program("gcc"), "-g", "-shared", "-fPIC", List.of(flags), write(name, source), "-o", library);
        return library;
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2", "-gdwarf-3"})
    void aLibrarysPublicTypesAreThoseThatItsExportsReach(String flag) {
        String source = """
                struct deep { NUMBER a; }; struct argument { struct deep *deep; };
                struct of_variable { NUMBER a; } variable;
                struct of_alias { NUMBER a; };
                struct hidden { NUMBER a; };
                typedef void (*callback)(NUMBER);
                __attribute__((visibility("hidden"))) int inside(struct hidden *h) { return h->a; }
                int use(struct argument *a, callback c) { return a && c; }
                static int aliased(struct of_alias *a) { return a->a + 1; }
                int alias(struct of_alias *) __attribute__((alias("aliased")));
                """;
        Path before = library("old.c", source, flag, "-DNUMBER=int");
        Path after = library("new.c", source, flag, "-DNUMBER=float");
        assertThat(Changes.between(before, after).exits(1).lines())
                .containsExactly(
                        "struct deep: a member-retyped",
                        "struct of_alias: a member-retyped",
                        "struct of_variable: a member-retyped",
                        "typedef callback: signature");
        assertThat(Changes.between(before, after, "--all").lines()).contains("struct hidden: a member-retyped");
    }

    @Test
    void aMachOLibrarysExportsAreInItsDsym() {
        Tools.needLinux();
        Tools.needBackEnd(Targets.ARM64_MACOS);
        Path dsymutil = Tools.llvm("dsymutil");
        Path source = write("a.c", """
                struct open { NUMBER a; }; struct hidden { NUMBER a; };
                __attribute__((visibility("hidden"))) int inside(struct hidden *h) { return h->a; }
                int use(struct open *o) { return o->a; }
                """);
        List<Path> dsyms = List.of("int", "float").stream()
                .map(number -> {
                    Path object = folder.resolve(number + ".o");
                    Path library = folder.resolve(number + ".dylib");
                    Tools.clang(Targets.ARM64_MACOS, "-g", "-c", "-DNUMBER=" + number, source, "-o", object);
                    Tools.clang(Targets.ARM64_MACOS, "-fuse-ld=lld", "-nostdlib", "-dynamiclib", object, "-o", library);
                    Tools.succeed(dsymutil, library);
                    return Path.of(library + ".dSYM");
                })
                .toList();
        assertThat(Changes.between(dsyms.getFirst(), dsyms.getLast()).lines())
                .containsExactly("struct open: a member-retyped");
    }

    @Test
    void anEnumThatNoDeclarationNamesIsComparedOnce() {
        String source = """
                enum { FIRST, SECOND };
                enum { STEADY = 4 };
                typedef enum { LOW = LEVEL } level;
                int use(level l) { return l + A + STEADY; }
                """;
        Path before = library("old.c", source, "-DFIRST=A", "-DSECOND=B", "-DLEVEL=1");
        Path after = library("new.c", source, "-DFIRST=B", "-DSECOND=A", "-DLEVEL=2");
        Changes changes = Changes.between(before, after, "--all");
        assertThat(changes.lines())
                .containsExactly(
                        "enum level: LOW enumerator-value",
                        "enum {A, ...}: A enumerator-value",
                        "enum {A, ...}: B enumerator-value");
        assertThat(changes.compared()).isEqualTo(3);

        Path unused = library("unused.c", source.replace(" + STEADY", ""), "-DFIRST=A", "-DSECOND=B", "-DLEVEL=1");
        assertThat(Changes.between(before, unused, "--all").exits(0).notCompared())
                .singleElement()
                .asString()
                .startsWith("enum {STEADY, ...}: ");
    }

    @Test
    void namesakesArePairedByWhatTheyHold() {
        Path small = write("a.c", "struct context { int count; } first;");
        Path large = write("b.c", "struct context { double sum; } second;");
        Path before = library("old.c", "", small.toString(), large.toString());
        write("a.c", "struct context { double sum; } second;");
        write("b.c", "struct context { float count; } first;");
        assertThat(Changes.between(before, library("new.c", "", small.toString(), large.toString()))
                        .lines())
                .containsExactly("struct context in a.c: count member-retyped");
    }

    @Test
    void aHeaderAgainstTheLibraryThatWasBuiltFromIt() {
        String more = """
                enum big { LOW = -1, HIGH = 2147483647 };
                struct __attribute__((packed)) wire { int a, b; };
                struct table { int (*sort)(const reading_t *, long, ...); void (*old)(); unsigned flag : 1; enum big big; };
                struct __attribute__((packed, aligned(4))) wire4 { long a; } wire4;
                typedef union { int *i; char *c; } either __attribute__((transparent_union));
                struct unused { int a; };
                """;
        Path header = write("api.h", HEADER + more);
        String code = "int use(struct table *t, enum state s, struct wire *w, either e) { return t && w && s; }";
        Changes same =
                Changes.between(header, library("same.c", HEADER + more + code)).exits(0);
        assertThat(same.lines()).isEmpty();
        assertThat(same.compared()).isEqualTo(4);
        assertThat(same.notCompared())
                .satisfiesExactly(
                        union -> assertThat(union).startsWith("either: its debug information lists none"),
                        packed -> assertThat(packed).startsWith("struct wire: its alignment is 1"),
                        packed -> assertThat(packed).startsWith("struct wire4: its alignment is 4"),
                        unused -> assertThat(unused).startsWith("struct unused: no partner"));
        Path stale = library("stale.c", HEADER.replace("double", "int64_t") + more.replace("long,", "int,") + code);
        assertThat(Changes.between(stale, header).exits(1).lines())
                .containsExactly("reading_t: value member-retyped", "struct table: sort signature");
    }

    @Test
    void classesFromGccAgreeWithTheirHeader() {
        String classes = """
                namespace app {
                template <class T> struct Box { T value; };
                struct Base { virtual ~Base(); virtual int first(unsigned long); virtual void second(); };
                class Item : public Base { Box<unsigned long> box; const wchar_t *name; int Base::*member; public: void second() override; };
                }
                """;
        String code =
                "namespace app { Base::~Base() {} int Base::first(unsigned long) { return 0; } void Base::second() {} void Item::second() {} }";
        Path library = library("a.cpp", classes + code);
        Changes same =
                Changes.between(write("a.hpp", classes), library, "--strict").exits(0);
        assertThat(same.compared()).isEqualTo(3);
        String swapped =
                classes.replace("virtual void second(); }", "}").replace("~Base();", "~Base(); virtual void second();");
        assertThat(Changes.between(write("b.hpp", swapped), library).lines())
                .containsExactly(
                        "struct app::Base: second() virtual-moved",
                        "struct app::Base: first(unsigned long) virtual-moved");
    }

    @Test
    void cAgainstRust() {
        Tools.needLinux();
        String rust = """
                #[repr(C)] pub enum State { Ready, NotReady }
                #[repr(C)] pub struct Position { x: i16, y: i16 }
                #[repr(transparent)] pub struct Id(u32);
                #[repr(C)] pub struct Reading { sensor_id: Id, position: Position, value: f64, label: [u8; 8], context: *mut core::ffi::c_void }
                #[repr(C)] pub struct Hooks { run: Option<extern "C" fn(i32)> }
                #[repr(C)] pub enum Tagged { Whole(i32), Real(f32) }
                #[no_mangle] pub extern "C" fn read(_r: &Reading, _s: State, _h: &Hooks, _t: &Tagged) {}
                """;
        Path header = write(
                "api.h",
                HEADER
                        + "struct hooks { void (*run)(int); }; struct tagged { int tag, whole; }; struct only_c { int a; };");
        Changes same = Changes.between(header, rustObject("same", rust)).exits(0);
        assertThat(same.lines()).isEmpty();
        assertThat(same.compared()).isEqualTo(2);
        assertThat(same.notCompared())
                .satisfiesExactly(
                        option -> assertThat(option).startsWith("struct hooks: run has the type"),
                        variants -> assertThat(variants).startsWith("struct tagged: some of its bytes are variants"),
                        unpaired -> assertThat(unpaired).startsWith("struct only_c: no partner"));
        Path wrong = rustObject(
                "wrong", rust.replace("Ready, NotReady", "NotReady, Ready").replace("f64", "u64"));
        assertThat(Changes.between(header, wrong).exits(1).lines())
                .containsExactly(
                        "enum state: STATE_READY enumerator-value",
                        "enum state: STATE_NOT_READY enumerator-value",
                        "reading_t: value member-retyped");
    }

    private Path rustObject(String name, String source) {
        Path object = folder.resolve(name + ".o");
        Tools.succeed(
                Tools.program("rustc"),
                "-g",
                "--crate-type=lib",
                "--crate-name=reading",
                "--emit=obj",
                write(name + ".rs", source),
                "-o",
                object);
        return object;
    }

    /** The first build compiles Go's runtime. */
    @Test
    @Tag("thorough")
    void cAgainstGo() {
        Tools.needLinux();
        Path source = write("main.go", """
                package main

                import "unsafe"

                type Reading struct {
                	SensorID uint32
                	Position struct{ X, Y int16 }
                	Value    float64
                	Label    [8]byte
                	Context  unsafe.Pointer
                }

                var Last Reading

                func main() { println(&Last) }
                """);
        Path program = folder.resolve("program");
        Tools.succeed(Tools.program("go"), "build", "-o", program, source);
        Changes same = Changes.between(write("api.h", HEADER), program, "--type", "Reading")
                .exits(0);
        assertThat(same.lines()).isEmpty();
        assertThat(same.compared()).isEqualTo(1);
        assertThat(Changes.between(
                                write("wrong.h", HEADER.replace("x, y", "y, x") + "struct mutex { char not_gos; };"),
                                program)
                        .exits(1)
                        .lines())
                .containsExactly("reading_t: position.x member-moved", "reading_t: position.y member-moved");
    }

    @Test
    void swiftAgainstSwiftAndAgainstC() {
        Tools.needBackEnd(Targets.ARM64_MACOS);
        Path before = new SwiftModule("App")
                .struct("Reading", "sensorId:Su", "value:Sd", "context:SvSg")
                .struct("Log", "last:{Reading}", "name:SS")
                .enumeration("Event", "open", "close")
                .link(Tools.write(folder.resolve("old/here"), "").getParent());
        Path after = new SwiftModule("App")
                .struct("Reading", "sensorId:Su", "value:Si", "context:SvSg")
                .struct("Log", "last:{Reading}", "name:SS")
                .enumeration("Event", "close", "open")
                .link(Tools.write(folder.resolve("new/here"), "").getParent());
        Changes changes = Changes.between(before, after).exits(1);
        assertThat(changes.lines())
                .containsExactly(
                        "App.Event: open enumerator-value",
                        "App.Event: close enumerator-value",
                        "App.Reading: value member-retyped");
        assertThat(changes.reaches()).containsExactly("App.Reading > App.Log");

        Path header = write("api.h", """
                struct reading { unsigned long sensor_id; double value; void *context; };
                struct log { struct reading last; char name[16]; };
                """);
        Changes same = Changes.between(header, before).exits(0);
        assertThat(same.compared()).isEqualTo(1);
        assertThat(same.notCompared()).singleElement().asString().startsWith("struct log: name has the type");
        assertThat(Changes.between(header, after).exits(1).lines())
                .containsExactly("struct reading: value member-retyped");
    }

    /** Apple's compiler built this program, with some 2,000 Swift types. */
    @Test
    @Tag("thorough")
    void aRealSwiftProgramAgreesWithItsOwnBaseline() {
        Path baseline = folder.resolve("swiftlint.json");
        Truesize.run("audit", NpmPackages.swiftLint(), "--write-baseline", baseline)
                .exits(0);
        Changes changes = Changes.between(baseline, NpmPackages.swiftLint()).exits(0);
        assertThat(changes.lines()).isEmpty();
        assertThat(changes.compared()).isGreaterThan(1000);
    }
}
