package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
