package dev.truesize.profile;

import static dev.truesize.profile.Programs.instances;
import static dev.truesize.profile.Programs.profile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs in which the nearest evidence points to a type that the blocks do not hold. */
class LookalikesTest {
    @TempDir
    Path folder;

    private Map<String, Long> typesOf(String name, String level, String source) {
        Path program = new Programs(folder).build("gcc", Tools.write(folder.resolve(name), source), level);
        return instances(profile("--", program).exits(0));
    }

    @Test
    void callsThatTheOptimiserMergedNameNeitherType() {
        String source = """
                #include <stdlib.h>
                struct fig { long a[4]; };
                struct lime { long b[4]; };
                struct pear { long c[5]; } *volatile pear;
                void *volatile kept;
                __attribute__((noinline)) void either(int which) {
                    pear = malloc(sizeof *pear);
                    if (which) {
                        struct fig *fruit = malloc(sizeof *fruit);
                        kept = fruit;
                    } else {
                        struct lime *fruit = malloc(sizeof *fruit);
                        kept = fruit;
                    }
                }
                int main(int count, char **arguments) { for (int i = 0; i < 100 * count; i++) either(i % 4); }
                """;
        assertThat(typesOf("merged.c", "-O0", source))
                .isEqualTo(Map.of("struct pear", 100L, "struct fig", 75L, "struct lime", 25L));
        assertThat(typesOf("merged.c", "-O2", source)).isEqualTo(Map.of("struct pear", 100L));
    }

    @Test
    void functionsThatTheOptimiserFoldedKeepTheirTypes() {
        assertThat(typesOf("folded.c", "-O2", """
                #include <stdlib.h>
                #define MAKER __attribute__((noinline)) static
                struct apple { long a[3]; };
                struct plum { long b[3]; };
                void *volatile kept;
                MAKER struct apple *new_apple(void) { struct apple *made = malloc(sizeof *made); if (!made) abort(); return made; }
                MAKER struct plum *new_plum(void) { struct plum *made = malloc(sizeof *made); if (!made) abort(); return made; }
                int main(void) { for (int i = 0; i < 100; i++) { kept = new_apple(); kept = new_plum(); kept = new_plum(); } }
                """)).isEqualTo(Map.of("struct apple", 100L, "struct plum", 200L));
    }

    @Test
    void aBaseAHeaderOrTheOnlyDescribedTypeIsNotTakenForTheWhole() {
        assertThat(typesOf("partial.c", "-O0", """
                #include <stdlib.h>
                struct base { int kind, references; };
                struct header { size_t size, mark; };
                struct described { long a[3]; } *described;
                struct undescribed { long b[3]; };
                void *tracked(size_t size) {
                    struct header *header = malloc(sizeof *header + size);
                    return header + 1;
                }
                int main(void) {
                    static const size_t sizes[] = {8, 24, 40};
                    for (int i = 0; i < 9; i++) {
                        struct base *object = malloc(sizes[i % 3]);
                        char *text = tracked(i + 1);
                        void *either = malloc(i % 2 ? sizeof(struct described) : sizeof(struct undescribed));
                    }
                }
                """)).isEmpty();
    }

    @Test
    void aNamesakeInAnotherScopeOrInstanceIsNotTaken() {
        assertThat(typesOf("namesakes.cpp", "-O0", """
                namespace one { struct Node { long a[7]; } *node; }
                namespace two { struct Node { int b[14]; }; }
                template <class T> struct Box { T parts[4]; };
                Box<double> *doubles;
                Box<unsigned long> *longs;
                int main() {
                    void *kept = new two::Node;
                    kept = new Box<long>;
                    kept = new Box<unsigned long>;
                }
                """)).isEqualTo(Map.of("struct Box<long unsigned int>", 1L));
    }
}
