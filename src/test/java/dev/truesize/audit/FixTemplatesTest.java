package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** C++ can notice a new order while it compiles, and choose other code. These may cast doubt on any type, so each has a file of its own. */
class FixTemplatesTest {
    @TempDir
    Path folder;

    private String output(Path main) {
        Path program = folder.resolve("program");
        Tools.succeed(Tools.clang().executable(), "-std=c++20", "-w", main, "-o", program);
        return Tools.succeed(program);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            template <class T, long N = __builtin_offsetof(T, c)> long at() { return N; } | at<s>()
            template <long N> struct n { enum { value = N }; }; template <class T> using at = n<__builtin_offsetof(T, c)>; | at<s>::value
            template <long N> struct n { enum { value = N }; }; template <class T> constexpr long o = __builtin_offsetof(T, c); struct at : n<o<s>> {}; | at::value
            template <class T> auto make(int) -> decltype(T{"x"}, 1) { return 1; } template <class T> int make(long) { return 0; } | make<s>(0)
            template <class T> void put(T *t) noexcept(sizeof *t <= 16) {} | noexcept(put((s *)0))
            template <class T> constexpr bool small = sizeof(T) <= 16; template <class T> void put() noexcept(small<T>) {} | noexcept(put<s>())
            '#define QUIET_IF(x) noexcept(x)~template <class T> void put(T *) QUIET_IF(sizeof(T) <= 16) {}' | noexcept(put((s *)0))
            '#define QUIET noexcept(sizeof *t <= 16)~void put(auto *t) QUIET {}' | noexcept(put((s *)0))
            struct any { template <class T> explicit(sizeof(T) > 16) any(T) {} }; | __is_convertible(s, any)
            void put() noexcept(sizeof(s) <= 16) {} | noexcept(put())
            struct alignas(sizeof(s) > 16 ? 64 : 8) slot {}; | alignof(slot)
            template <class T> struct alignas(sizeof(T) > 16 ? 64 : 8) slot {}; | alignof(slot<s>)
            struct key { const char *name; }; int add(const s &, int) { return 1; } int add(const key &, long) { return 0; } | add({"x"}, 1)
            struct text { text(const char *) {} }; int add(const s &, int) { return 1; } int add(text, double) { return 0; } | add({"x"}, 1)
            """)
    void theProgramPrintsWhatItDid(String declarations, String value) {
        Path main = Tools.write(folder.resolve("m.cpp"), """
                extern "C" int printf(const char *, ...);
                struct s { char a; const char *b; char c; };
                %s
                int main() { printf("%%ld", (long)%s); }
                """.formatted(declarations.replace('~', '\n'), value));
        String before = output(main);

        assertThat(Truesize.run("audit", folder, "--fix", "--advice", "all", "--", "-std=c++20")
                        .exits(0)
                        .text())
                .contains("0 types reordered");
        assertThat(output(main)).isEqualTo(before);
    }

    @Test
    void theAlignmentOfAnAtomicRestsOnTheSize() {
        String code =
                "#include <atomic>\nstruct s { char a; int b; char c; };\nint main() { return alignof(std::atomic<s>); }\n";
        Tools.write(folder.resolve("m.cpp"), code);

        assertThat(Truesize.run("audit", folder, "--fix", "--advice", "all")
                        .exits(0)
                        .text())
                .contains("atomically", "0 types reordered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            using same = decltype(a); | sizeof(s::same)
            static constexpr int width = sizeof(a); | s::width
            """)
    void aMemberStaysBeforeADeclarationThatNamesIt(String declaration, String value) {
        Path main = Tools.write(folder.resolve("m.cpp"), """
                extern "C" int printf(const char *, ...);
                long a;
                struct s { char a; %s double b; char c; };
                int main() { printf("%%ld", (long)%s); }
                """.formatted(declaration, value));

        assertThat(Truesize.run("audit", folder, "--fix", "--advice", "all")
                        .exits(0)
                        .text())
                .contains("1 type reordered");
        assertThat(output(main)).isEqualTo("1");
    }
}
