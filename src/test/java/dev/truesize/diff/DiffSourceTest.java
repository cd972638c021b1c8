package dev.truesize.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of {@code diff} on two versions of some source. */
class DiffSourceTest extends TwoVersions {
    @Test
    void aCauseIsToldOnceAndAHoldersOwnChangeIsNotHiddenByIt() {
        Changes changes = diff("api.h", """
                typedef int id;
                struct point { int x; };
                struct line { char tag; struct point ends[2]; id owner; };
                struct shape { struct line line; int last; };
                struct swapped { struct point point; int a; int b; };
                struct pointer { struct point *point; };
                """, """
                typedef long long id;
                struct point { int x, y; };
                struct line { char tag; struct point ends[2]; id owner; };
                struct shape { struct line line; int last; };
                struct swapped { struct point point; int b; int a; };
                struct pointer { struct point *point; };
                """).exits(1);
        assertThat(changes.lines())
                .containsExactly(
                        "struct point: y member-added",
                        "struct point: size",
                        "struct swapped: a member-moved",
                        "struct swapped: size",
                        "typedef id: type-changed");
        assertThat(changes.reaches())
                .containsExactly(
                        "struct point > struct line",
                        "struct point > struct swapped",
                        "struct point > struct shape",
                        "typedef id > struct line",
                        "typedef id > struct shape");
    }

    @Test
    void whatLeavesTheBytesAloneIsCompatible() {
        assertThat(diff("api.h", """
                        typedef struct { int a; } Tagless;
                        enum mode { ON };
                        union value { long long whole; };
                        struct bits { unsigned used : 1, : 7; };
                        struct flat { int x, y; int mode; void *context; char *text; };
                        """, """
                        typedef struct tagged { int a; } Tagless;
                        enum mode { ON };
                        union value { long long whole; float real; };
                        struct bits { unsigned used : 1, fresh : 2, : 5; };
                        struct pair { int x, y; };
                        struct flat { struct pair at; enum mode mode; struct pair *context; const unsigned char *text; };
                        """, "--strict").exits(0).lines())
                .containsExactlyInAnyOrder(
                        "Tagless: renamed",
                        "union value: real alternative-added",
                        "struct bits: fresh reserved-used",
                        "struct pair: type-added",
                        "struct flat: x renamed",
                        "struct flat: y renamed",
                        "struct flat: mode respelled",
                        "struct flat: context respelled",
                        "struct flat: text respelled");
    }

    @Test
    void whatOnlyLooksHarmlessBreaks() {
        assertThat(diff("api.h", """
                        struct a { int i; }; struct b { float f; }; typedef struct a T;
                        struct hole { char c; int i; };
                        struct spill { char reserved[4]; };
                        struct style { int padding; };
                        struct other { struct a held; struct a *seen; };
                        struct gone { int kept; }; struct user { struct gone *g; };
                        """, """
                        struct a { int i; }; struct b { float f; }; typedef struct b T;
                        struct hole { char c, fresh; int i; };
                        struct spill { char fresh[5]; };
                        struct style { float padding; };
                        struct other { struct b held; struct b *seen; };
                        struct moved { float kept; }; struct user { struct moved *g; };
                        """).exits(1).lines())
                .contains(
                        "typedef T: type-changed",
                        "struct hole: fresh member-added",
                        "struct spill: fresh member-added",
                        "struct style: padding member-retyped",
                        "struct other: held member-retyped",
                        "struct other: seen member-retyped",
                        "struct gone: kept member-retyped");
    }

    @ParameterizedTest
    @CsvSource({
        "__reserved1, 0",
        "dwReserved, 0",
        "st_unused, 0",
        "_pad2, 0",
        "RESERVED, 0",
        "preserved, 1",
        "is_reserved, 1",
        "bytesReserved, 1",
        "_11, 1"
    })
    void onlyANameThatKeepsRoomGivesWay(String name, int exit) {
        diff("api.h", "struct s { int " + name + "; };", "struct s { float fresh; };")
                .exits(exit);
    }

    @Test
    void aMemberThatJoinsAStructInAUnionIsNoNewAlternative() {
        assertThat(diff("api.h", """
                        union named { struct { char c; int i; } s; long long whole; };
                        union anonymous { struct { char c; int i; }; long long whole; };
                        union grown { long long whole; };
                        """, """
                        union named { struct { char c, fresh; int i; } s; long long whole; };
                        union anonymous { struct { char c, fresh; int i; }; long long whole; };
                        union grown { long long whole; struct { int low, high; }; struct { int a, b; } pair; };
                        """).exits(1).lines())
                .containsExactlyInAnyOrder(
                        "union named: s.fresh member-added",
                        "union anonymous: fresh member-added",
                        "union grown: low alternative-added",
                        "union grown: high alternative-added",
                        "union grown: pair.a alternative-added",
                        "union grown: pair.b alternative-added");
    }

    @Test
    void aPointerToAnImplementedClassKeepsItsClass() {
        String before = """
                __attribute__((objc_root_class)) @interface Root { Class isa; } @end
                @interface Cat : Root { int lives; } @end
                @interface Dog : Root { double weight; } @end
                @interface Home : Root { Cat *pet; } @end
                @implementation Root @end @implementation Cat @end @implementation Dog @end @implementation Home @end
                """;
        assertThat(diff("a.m", before, before.replace("Cat *pet", "Dog *pet"), "--target", "arm64-macos")
                        .lines())
                .containsExactly("Home: pet member-retyped");
    }

    @Test
    void headersThatBothSidesTakeFromOneFolderAreNotCompared() {
        write("old/held.h", "struct held { int a; };");
        Path fresh = write("new/held.h", "struct held { float a; };").getParent();
        String api = "#include <held.h>\nstruct api { struct held held; };";
        assertThat(diff("api.h", api, api, "-I", fresh, "--strict").exits(3).notCompared())
                .singleElement()
                .asString()
                .contains("--old-flag");
        Changes apart = diff("api.h", api, api, "-I", fresh, "--old-flag=-I" + folder.resolve("old"));
        assertThat(apart.lines()).containsExactly("struct held: a member-retyped");
        assertThat(apart.notCompared()).isEmpty();
    }

    @Test
    void aChangeMayHoldOnOneTargetOnly() {
        assertThat(Truesize.run(
                                "diff",
                                write("old.h", "struct s { long count; };"),
                                write("new.h", "struct s { long long count; };"),
                                "--target",
                                "x86_64-linux,x86_64-windows")
                        .exits(1)
                        .text())
                .containsSubsequence(
                        "on x86_64-windows breaking: count grew from 4 bytes to 8 bytes",
                        "on x86_64-linux compatible: count changed from long to long long, with the same bytes");
    }

    @Test
    void virtualFunctionsAndBases() {
        assertThat(diff("api.hpp", """
                        struct Shape { virtual ~Shape(); virtual int area() const; virtual void draw(int); };
                        struct Circle : Shape { int area() const override; virtual void spin(); };
                        struct Square : Shape { void draw(int) override; int area() const override; };
                        struct Grown { virtual void first(); };
                        struct Derived : Grown { virtual void own(); };
                        struct Typed { virtual void set(int); virtual void old(); };
                        struct A { int a; }; struct B { int b; }; struct Both : A, B {};
                        class Holder { enum class Mode : char { on, off } mode; };
                        """, """
                        struct Shape { virtual ~Shape(); virtual void draw(int); virtual int area() const; };
                        struct Circle : Shape { void draw(int) override; virtual void spin(); };
                        struct Square : Shape { int area() const override; void draw(int) override; };
                        struct Grown { virtual void first(); virtual void second(); };
                        struct Derived : Grown { virtual void own(); };
                        struct Typed { virtual void set(long); virtual void fresh(); };
                        struct A { int a; }; struct B { int b; }; struct Both : B, A {};
                        class Holder { enum class Mode : char { off, on } mode; };
                        """, "--target", "x86_64-linux")
                        .exits(1)
                        .lines())
                .containsExactlyInAnyOrder(
                        "struct Shape: area() const virtual-moved",
                        "struct Shape: draw(int) virtual-moved",
                        "struct Grown: second() virtual-added",
                        "struct Typed: set(int) signature",
                        "struct Typed: old() renamed",
                        "struct Both: bases",
                        "struct Both: A:: member-moved",
                        "struct Both: B:: member-moved",
                        "enum Holder::Mode: on enumerator-value",
                        "enum Holder::Mode: off enumerator-value");
    }

    @Test
    void manyVirtualFunctionsThatMoveAreToldAfterTheirCauseInOneLine() {
        String rest = "virtual void a(int); virtual void b(); virtual void c(); virtual void d(); };";
        assertThat(Truesize.run(
                                "diff",
                                write("old.hpp", "struct V { " + rest),
                                write("new.hpp", "struct V { virtual void first(); " + rest))
                        .exits(1)
                        .text())
                .containsSubsequence("virtual first() was added in slot 0", "4 virtual functions moved: a, b, c");
    }

    @Test
    void overloadsOnConstAndTheArgumentsOfTemplates() {
        String before = """
                template <class T> struct List { T *items; };
                struct Bag { List<int> list; };
                struct Get { virtual int get(); virtual int get() const; };
                struct A { enum { limit = 1 }; int a; }; struct B { enum { limit = 2 }; int b; };
                """;
        String after = """
                template <class T> struct List { T *items; };
                struct Bag { List<float> list; };
                struct Get { virtual int get() const; virtual int get(); };
                struct B { enum { limit = 2 }; int b; }; struct A { enum { limit = 3 }; int a; };
                """;
        assertThat(diff("api.hpp", before, after).exits(1).lines())
                .containsExactly(
                        "enum {A::limit, ...}: limit enumerator-value",
                        "struct Bag: list member-retyped",
                        "struct Get: get() virtual-moved",
                        "struct Get: get() const virtual-moved");
    }

    @Test
    void constantsMayMoveBetweenUnnamedEnums() {
        String before = "enum { A, B }; enum { C = 7 }; enum { D = 8 };";
        assertThat(diff("api.h", before, "enum { A, C = 7, D }; enum { B = 1 };")
                        .exits(0)
                        .lines())
                .noneMatch(line -> line.contains("enumerator"));
        assertThat(diff("api.h", before, "enum { A, B, C, D = 8 };").exits(1).lines())
                .containsExactly("enum {C, ...}: C enumerator-value");
    }

    @Test
    void objectiveCClasses() {
        Tools.needAppleHeaders();
        String start =
                "#import <Foundation/Foundation.h>\n@interface Base : NSObject @end\n@implementation Base @end\n";
        assertThat(diff(
                                "a.m",
                                start + "@interface A : NSObject { int n; NSString *s; } @end\n@implementation A @end",
                                start + "@interface A : Base { float n; NSArray *s; } @end\n@implementation A @end")
                        .exits(1)
                        .lines())
                .containsExactly("A: n member-retyped", "A: s member-retyped", "A: bases");
    }

    @Test
    void thePublicTypesAreThoseOfTheHeadersAndWhatTheyHold() {
        write("old/detail.h", "struct held { int a; }; struct apart { int a; }; enum level { LOW, HIGH };");
        write(
                "new/detail.h",
                "struct held { float a; }; struct apart { float a; }; enum level { HIGH, LOW }; struct moved { int m; };");
        String api = "#include \"detail.h\"\nstruct api { struct held held; enum level level; };\n";
        String before = api + "struct moved { int m; };";
        assertThat(diff("api.h", before, api).lines())
                .containsExactly(
                        "enum level: LOW enumerator-value",
                        "enum level: HIGH enumerator-value",
                        "struct held: a member-retyped");
        assertThat(diff("api.h", before, api, "--all").lines()).contains("struct apart: a member-retyped");
        assertThat(diff("api.h", before, api, "--type", "apart").lines())
                .containsExactly("struct apart: a member-retyped");
        assertThat(diff("api.h", before, api, "--type", "nowhere").run().refusal())
                .contains("nowhere");
    }

    @Test
    void inAFolderTheTypesOfSourceFilesArePrivate() {
        write("old/api.h", "struct open { int a; }; struct hidden { int h; };");
        write("new/api.h", "struct open { int a; }; struct hidden;");
        write("old/api.c", "#include \"api.h\"\nstruct state { int a; };");
        write("new/api.c", "#include \"api.h\"\nstruct state { long long a; }; struct hidden { int h; };");
        assertThat(Changes.between(folder.resolve("old"), folder.resolve("new"))
                        .exits(1)
                        .lines())
                .containsExactly("struct hidden: type-changed");
        assertThat(Changes.between(folder.resolve("old"), folder.resolve("new"), "--all")
                        .lines())
                .contains("struct state: a member-resized");
    }

    @Test
    void twoBuildsOfOneHeader() {
        Path header = write("api.h", "struct s { int a;\n#ifdef DEBUG\nint line;\n#endif\n};");
        assertThat(Changes.between(header, header, "--new-flag=-DDEBUG")
                        .exits(1)
                        .lines())
                .containsExactly("struct s: line member-added", "struct s: size");
    }

    @Test
    void aTypeWithNoCaseOrNoExactLayoutIsNeverPassed() {
        String header = "struct plain { int a; }; struct odd { void (__attribute__((preserve_most)) *call)(void); };";
        Changes odd = diff("api.h", header, header).exits(0);
        assertThat(odd.compared()).isEqualTo(1);
        assertThat(odd.notCompared())
                .singleElement()
                .asString()
                .startsWith("struct odd: call depends on the calling convention");
        diff("api.h", header, header, "--strict").exits(3);
        diff("api.h", header, header, "--type", "odd").exits(3);

        Tools.needAppleHeaders();
        String start = "#import <Foundation/Foundation.h>\nstruct plain { int a; };\n";
        String guessed = start + "struct s { NotDeclared a; };";
        assertThat(diff("a.m", guessed, guessed).exits(0).notCompared())
                .singleElement()
                .asString()
                .startsWith("struct s: it is not exact");
        assertThat(diff("a.m", start + "struct s { long a; };", guessed)
                        .exits(3)
                        .lines())
                .isEmpty();
    }

    @Test
    void aTemplateIsNotComparedUntilItIsInstantiated() {
        String before = "struct plain { int a; }; namespace n { template <class T> struct Box { T value; }; }";
        String after = before.replace("T value;", "char tag; T value;");
        assertThat(diff("a.hpp", before, after).exits(0).notCompared())
                .singleElement()
                .asString()
                .startsWith("template n::Box: ");
        assertThat(diff("a.hpp", before, after, "--type", "n::Box<int>")
                        .exits(1)
                        .lines())
                .contains("struct n::Box<int>: tag member-added");
    }

    @Test
    void aTypeCannotEscapeByBreakingItsFile() {
        write("old/a.h", "struct a { int a; };");
        write("new/a.h", "struct a { int a; };");
        write("old/b.h", "struct b { int b; };");
        write("new/b.h", "struct b { int b");
        assertThat(Changes.between(folder.resolve("old"), folder.resolve("new"))
                        .exits(3)
                        .notCompared())
                .anyMatch(line -> line.startsWith("struct b: it is gone, and may be in a file that was skipped"));
    }

    @Test
    void badInputIsRefusedAndNothingToCompareIsNoPass() {
        Path header = write("a.h", "int only_a_function(void);");
        assertThat(Truesize.run("diff", header).refusal()).contains("two paths");
        assertThat(Truesize.run("diff", header, folder.resolve("absent.h")).refusal())
                .contains("absent.h");
        assertThat(Truesize.run("diff", header, write("b.h", "struct s {\nint")).refusal())
                .contains("b.h:2");
        assertThat(Truesize.run("diff", header, header, "--allocator", "glibc").refusal())
                .contains("no effect");
        Truesize.run("diff", header, header).exits(3);
    }
}
