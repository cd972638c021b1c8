package dev.truesize.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The changes that {@code diff} must find although every named type keeps its size and its offsets. */
class DiffBeyondLayoutTest extends TwoVersions {
    private static final String POINTEES = """
            struct emitter { struct { int references; NUMBER anchor; } *anchors; };
            struct steady { const struct __attribute__((packed)) { char tag; int n; } (*rows)[2]; };
            typedef struct { NUMBER id; } *handle;
            """;

    private Path library(String name, String source, String... flags) {
        Tools.needLinux();
        Path library = folder.resolve(name + ".so");
        Tools.succeed(
                Tools.program(name.endsWith(".c") ? "gcc" : "g++"),
                "-g",
                "-shared",
                "-fPIC",
                List.of(flags),
                write(name, source),
                "-o",
                library);
        return library;
    }

    @Test
    void idStandsOnlyForAnInstanceOfAClass() {
        String source = """
                __attribute__((objc_root_class)) @interface Root { Class isa; } @end
                @implementation Root @end
                @protocol Class @end
                struct plain { int a; };
                struct s { %s a; %s b; %s c; %s d; %s e; %s f; %s g; };
                """;
        Changes changes = Changes.between(
                write("old.m", source.formatted("id", "id", "Class", "id", "id", "id", "id")),
                write(
                        "new.m",
                        source.formatted("SEL", "Class", "SEL", "struct plain *", "int *", "Root *", "id<Class>")),
                "--target",
                "arm64-macos");
        assertThat(changes.exits(1).lines())
                .containsExactly(
                        "struct s: a member-retyped",
                        "struct s: b member-retyped",
                        "struct s: c member-retyped",
                        "struct s: d member-retyped",
                        "struct s: e member-retyped",
                        "struct s: f respelled",
                        "struct s: g respelled");
    }

    @Test
    void anUnnamedStructBehindAPointerIsCompared() {
        Path before = write("old/api.h", POINTEES.replace("NUMBER", "int"));
        Path after = write("new/api.h", POINTEES.replace("NUMBER", "float"));
        List<String> expected =
                List.of("struct {emitter.anchors}: anchor member-retyped", "typeof(handle[0]): id member-retyped");
        assertThat(Changes.between(before, before, "--strict").exits(0).lines()).isEmpty();
        assertThat(Changes.between(before, after).exits(1).lines()).isEqualTo(expected);

        Path baseline = folder.resolve("baseline.json");
        Truesize.run("audit", before, "--write-baseline", baseline).exits(0);
        assertThat(Changes.between(baseline, after).lines()).isEqualTo(expected);

        String use = "int use(struct emitter *e, struct steady *s, handle h) { return e && s && h; }";
        Path built = library("a.c", POINTEES + use, "-DNUMBER=int");
        assertThat(Changes.between(before, built, "--strict").exits(0).lines()).isEmpty();
        assertThat(Changes.between(after, built).lines()).isEqualTo(expected);
    }

    @Test
    void anUnnamedStructMayBeGivenAName() {
        assertThat(Changes.between(
                                write("old/api.h", "struct s { struct { int a; } *p; };"),
                                write("new/api.h", "typedef struct { int a; } item; struct s { item *p; };"),
                                "--strict")
                        .exits(0)
                        .lines())
                .containsExactly("struct {s.p}: renamed");
    }

    @Test
    void anExportedVariableOfAnUnnamedStructIsCompared() {
        String source = """
                struct deep { NUMBER a; };
                struct { NUMBER a; } settings;
                const struct { struct deep *deep; } table[2] = {{0}};
                __attribute__((visibility("hidden"))) struct { NUMBER b; } inside;
                """;
        assertThat(Changes.between(library("old.c", source, "-DNUMBER=int"), library("new.c", source, "-DNUMBER=float"))
                        .exits(1)
                        .lines())
                .containsExactly("struct deep: a member-retyped", "struct {settings}: a member-retyped");
    }

    @Test
    void unnamedEnumsInClassesAndNamespacesAreCompared() {
        String source = """
                namespace n { enum { DEPTH = VALUE }; }
                struct Pool { enum { LIMIT = VALUE }; int used; };
                int use(Pool *pool) { return pool->used + Pool::LIMIT + n::DEPTH; }
                """;
        assertThat(Changes.between(
                                library("old.cpp", source, "-DVALUE=1"),
                                library("new.cpp", source, "-DVALUE=2"),
                                "--all")
                        .exits(1)
                        .lines())
                .containsExactly(
                        "enum {Pool::LIMIT, ...}: LIMIT enumerator-value",
                        "enum {n::DEPTH, ...}: DEPTH enumerator-value");
    }

    @Test
    void aClassThatStopsBeingTrivialIsPassedDifferently() {
        String source = """
                struct Destroyed { int a; GAINS(~Destroyed() {}) };
                struct Copied { int a; GAINS(Copied(const Copied &);) };
                struct Pinned { int a; GAINS(Pinned(const Pinned &) = delete;) };
                struct Holder { Destroyed held; };
                struct Harmless { int a; GAINS(Harmless(); Harmless(Harmless *); ~Harmless() = default;) };
                struct Owner { int a; ~Owner() {} };
                struct Already { Owner owner; GAINS(~Already() {}) };
                int use(Copied *c, Pinned *p, Holder *h, Harmless *l, Already *a) {
                    return c->a + p->a + h->held.a + l->a + a->owner.a;
                }
                """;
        String before = "#define GAINS(members)\n" + source;
        String after = "#define GAINS(members) members\n" + source;
        Path header = write("new/api.hpp", after);
        Path built = library("new.cpp", after);
        for (Changes changes : List.of(
                Changes.between(write("old/api.hpp", before), header),
                Changes.between(library("old.cpp", before), built))) {
            assertThat(changes.exits(1).lines())
                    .containsExactly("struct Copied: passing", "struct Destroyed: passing", "struct Pinned: passing");
            assertThat(changes.reaches()).containsExactly("struct Destroyed > struct Holder");
        }
        assertThat(Changes.between(header, built).exits(0).lines()).isEmpty();
    }
}
