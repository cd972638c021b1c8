package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A block that is too short for its type holds only the members that come first. */
class BlockLengthTest extends Outcomes {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe     | static void *check(void *p) { if (!p) __builtin_trap(); return p; } | check(__builtin_malloc(sizeof *p))
            in-doubt | static void *other(void *p) { __builtin_free(p); return __builtin_malloc(9); } | other(__builtin_malloc(sizeof *p))
            in-doubt | struct head { char n; char rest[]; };                                | __builtin_malloc(__builtin_offsetof(struct head, rest))
            """)
    void aBlockHasToBeShownToHoldTheType(String expected, String declared, String block) {
        project("m.c", LOOSE + declared + "\nint main(void) { struct s *p = " + block + "; p->a = 1; }\n");

        assertThat(outcome(folder)).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe     | void *p = malloc(n); memset(p, 0, n);
            safe     | if (!n) n = 1; void *p = malloc(n); memset(p, 0xaa, n);
            safe     | void *p = calloc(k, n); memset(p, 0xaa, n * k);
            safe     | size_t all = k * n; void *p = malloc(all ? all : 1); memset(p, 0, all);
            safe     | void *p = malloc((n + 15) & ~15); memset(p, 0, n);
            safe     | void *p = memalign(k, n); memset(p, 0, n);
            safe     | void *p = memset(malloc(n), 0, n);
            safe     | size_t *head = malloc(sizeof *head + n); *head = n; void *p = head + 1; memset(p, 0, n);
            in-doubt | void *p = malloc(n); memset(p, 0, k);
            in-doubt | void *p = malloc(n); memset(p, 0, global);
            in-doubt | void *p = calloc(k, n); memset(p, 0xaa, k);
            in-doubt | void *p = malloc(n); n = k; memset(p, 0, n);
            in-doubt | void *p = malloc(n); memset(p, 0, n & ~31);
            in-doubt | void *p = malloc(n); memset(p, 0, sizeof(struct { char a; long b; }));
            in-doubt | void *p = fill(malloc(n), k);
            safe     | void *p = calloc((n + 8 - 1) / 8, 8);
            in-doubt | void *p = malloc(n - k);
            in-doubt | size_t part = n * 3 / 4; void *p = malloc(part);
            in-doubt | n -= k; void *p = malloc(n);
            """)
    void aWrapperAllocatesAndFillsAllThatItIsAskedFor(String expected, String body) {
        project("m.c", LOOSE + """
            typedef __SIZE_TYPE__ size_t;
            void *malloc(size_t), *calloc(size_t, size_t), *memalign(size_t, size_t), *memset(void *, int, size_t);
            static size_t global = 8;
            static void *fill(void *p, size_t n) { memset(p, 0, n); return p; }
            static void *get(size_t k, size_t n) { %s return p; }
            int main(void) { struct s *p = get(8, sizeof *p); p->a = 1; }
            """.formatted(body));

        assertThat(outcome(folder)).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe     | some(32)
            in-doubt | some(sizeof *p)
            in-doubt | __builtin_calloc(sizeof *p, sizeof *p)
            in-doubt | __builtin_malloc(sizeof *p * sizeof *p)
            """)
    void aSizeIsNoCount(String expected, String block) {
        project("m.c", LOOSE + """
            static struct s *some(__SIZE_TYPE__ n) { return __builtin_calloc(n, sizeof(struct s)); }
            int main(void) { struct s *p = %s; p[20].a = 1; }
            """.formatted(block));

        assertThat(outcome(folder)).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe     | size_t n = 4 * sizeof(struct s); struct s *p = malloc(n);
            safe     | size_t n = sizeof(struct list) + 4 * sizeof(struct s); struct list *p = get(n);
            in-doubt | size_t n = sizeof(struct s); struct s *p = malloc(n); struct t *q = malloc(n);
            in-doubt | enum { SLOT = sizeof(struct s) }; struct t *q = get(SLOT);
            in-doubt | struct t *q = malloc(slot());
            in-doubt | struct t *q = malloc(sizeof *q + sizeof(struct s));
            in-doubt | size_t n = sizeof(struct s); char *text = malloc(n);
            in-doubt | void *block = malloc(24); __builtin_memset(block, 1, sizeof(struct s)); long *words = block;
            safe     | struct s *p = get(sizeof *p); put(p, sizeof *p);
            in-doubt | struct t other; zero(&other, sizeof(struct s));
            in-doubt | char *text = bytes(sizeof(struct s));
            in-doubt | void *block = malloc(sizeof(struct s)); __builtin_memset(block, 1, 24);
            """)
    void aSizeIsAllocatedOnlyForItsOwnType(String expected, String code) {
        project("m.c", LOOSE + """
            typedef __SIZE_TYPE__ size_t;
            void *malloc(size_t);
            struct t { long x, y, z; };
            struct list { long n; struct s all[]; };
            static void *get(size_t n) { return malloc(n); }
            static char *bytes(size_t n) { return malloc(n); }
            static void put(void *p, size_t n) { static size_t total; total -= n; __builtin_free(p); }
            static void zero(void *p, size_t n) { __builtin_memset(p, 0, n); }
            static size_t slot(void) { return sizeof(struct s); }
            int main(void) { %s }
            """.formatted(code));

        assertThat(outcome(folder)).startsWith(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"char text[];", "char text[1];", "struct { char text[1]; } tail;"})
    void aTrailingArrayKeepsItsRoomInThePadding(String last) {
        project("m.c", "struct s { char a; long b; int c; long d; short e; " + last + " };\nint main(void) {}\n");

        assertThat(outcome(folder)).startsWith("in-doubt: less of its trailing array");
    }
}
