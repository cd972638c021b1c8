package dev.truesize.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules of {@code diff} for typedefs and for C++'s aliases. */
class DiffTypedefsTest extends TwoVersions {
    @Test
    void aTypedefIsFollowedWhateverItNames() {
        write("old/detail.h", "struct detail { int a; }; enum level { LOW, HIGH };");
        write("new/detail.h", "struct detail { float a; }; enum level { HIGH, LOW };");
        String start = """
                #include "detail.h"
                typedef struct detail detail_t; typedef enum level level_t; typedef struct opaque kept_t;
                struct s { int a; };
                """;
        String before = start + """
                typedef int word; typedef struct s wide_t; typedef struct s spare_t;
                typedef struct handle gone_t; typedef struct later later_t;
                """;
        String after = start + """
                typedef int word __attribute__((aligned(16))); typedef struct s wide_t __attribute__((aligned(16)));
                typedef struct later { int a; } later_t;
                """;
        Changes changes = diff("api.h", before, after).exits(1);
        assertThat(changes.lines())
                .containsExactlyInAnyOrder(
                        "enum level: LOW enumerator-value",
                        "enum level: HIGH enumerator-value",
                        "typedef word: alignment",
                        "typedef wide_t: alignment",
                        "typedef gone_t: type-removed",
                        "typedef spare_t: renamed",
                        "struct later: type-added");
        assertThat(changes.notCompared()).singleElement().asString().startsWith("typedef detail_t: ");

        Path baseline = folder.resolve("baseline.json");
        Truesize.run("audit", folder.resolve("new/api.h"), "--write-baseline", baseline)
                .exits(0);
        assertThat(Changes.between(folder.resolve("old/api.h"), baseline).lines())
                .isEqualTo(changes.lines());
    }

    @Test
    void aliasesAndSpecialisationsInCpp() {
        String before = """
                struct A { int a; }; struct B { float b; };
                namespace m { using Value = A; } namespace n { using Value = A; }
                class Own { using Hidden = A; int a; };
                template <class T> struct Box { T value; };
                template <> struct Box<char> { int special; };
                using Boxed = Box<int>;
                """;
        Changes changes = diff(
                "api.hpp",
                before,
                before.replace("n { using Value = A", "n { using Value = B")
                        .replace("Hidden = A", "Hidden = B")
                        .replace("Box<int>", "Box<float>"));
        assertThat(changes.lines()).containsExactly("typedef Boxed: type-changed", "typedef n::Value: type-changed");
        assertThat(changes.notCompared()).anyMatch(line -> line.startsWith("template Box: "));
    }

    @Test
    void anAliasTemplateIsCountedAsNotCompared() {
        String before = """
                struct plain { int a; };
                namespace n { template <class T> using Row = T[2]; }
                class Own { template <class T> using Hidden = T *; int a; };
                """;
        assertThat(diff("api.hpp", before, before.replace("[2]", "[3]"), "--strict")
                        .exits(3)
                        .notCompared())
                .singleElement()
                .asString()
                .startsWith("template n::Row: it is an alias template");
    }

    @Test
    void anUnusedTypeIsRenamedWhereOnlyOneNewTypeIsLikeIt() {
        String before = """
                typedef unsigned short port@; typedef void (*visit@)(int);
                struct whole@ { int n; }; struct real@ { float n; };
                struct tag@ {}; struct listener@ { virtual void hear(); };
                """;
        assertThat(diff("api.hpp", before.replace("@", ""), before.replace("@", "2"))
                        .exits(0)
                        .lines())
                .hasSize(6)
                .allMatch(line -> line.endsWith(": renamed"));
        assertThat(diff("api.h", "typedef int a; typedef int b; typedef long c;", "typedef int d; typedef double e;")
                        .exits(1)
                        .lines())
                .contains("typedef a: type-removed", "typedef b: type-removed", "typedef c: type-removed");
    }

    @Test
    void anOpaqueTypedefDoesNotMakeItsRecordPublic() {
        for (String side : List.of("old", "new")) {
            write(
                    side + "/api.h",
                    "typedef struct state state_t; typedef struct self self; struct open { state_t *s; };");
            write(
                    side + "/api.c",
                    "#include \"api.h\"\nstruct state { %1$s a; }; struct self { %1$s a; };"
                            .formatted(side.equals("old") ? "int" : "double"));
        }
        assertThat(Changes.between(folder.resolve("old"), folder.resolve("new"), "--strict")
                        .exits(0)
                        .lines())
                .isEmpty();
    }
}
