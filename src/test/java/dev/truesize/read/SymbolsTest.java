package dev.truesize.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Signature;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Symbols;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Functions and constants as the reading service gives them. */
class SymbolsTest {
    private static Symbols read(String source, Target target) {
        ReadRequest request = ReadRequest.of(new Input.Text("t.h", source), List.of())
                .withSelection(Selection.OWN.withSymbols((_, _, own) -> own));
        return Tools.with(toolchain -> new DeclarationReader(request, toolchain, _ -> {})
                .read(target)
                .declarations()
                .symbols());
    }

    private static String describe(Symbols.Value value) {
        return switch (value) {
            case Symbols.Value.Whole whole -> whole.number().toString();
            case Symbols.Value.Real real -> Double.toString(real.number());
            case Symbols.Value.Text text -> text.text();
            case Symbols.Value.Unknown _ -> "?";
        };
    }

    @Test
    void constantsAreWhatTheCompilerMakesOfThem() {
        Symbols symbols = read("""
        struct arg { long a, b; };
        #define IOR(n, type) (0x80000000u | sizeof(type) << 16 | n)
        #define GET IOR(7, struct arg)
        #define OPEN {
        #define MINUS (-3)
        #define EMPTY
        #define ALL 0xffffffffffffffffull
        #define HALF 0.5f
        #define NAME "zip"
        #define WIDE L"zip"
        #define NO_HANDLE ((void *)-1)
        #define PAIR 1, 2
        #define GONE 1
        #undef GONE
        int next(void);
        #define NEXT next()
        typedef enum { RED = -1, GREEN } colour;
        #define GREEN GREEN
        static const short LIMIT = 9;
        """, Targets.X86_64_WINDOWS);
        assertThat(symbols.constants())
                .map(one -> one.name() + "=" + describe(one.value()))
                .containsExactlyInAnyOrder(
                        "GET=2148007943",
                        "OPEN=?",
                        "MINUS=-3",
                        "EMPTY=?",
                        "ALL=18446744073709551615",
                        "HALF=0.5",
                        "NAME=zip",
                        "WIDE=?",
                        "NO_HANDLE=-1",
                        "PAIR=?",
                        "NEXT=?",
                        "RED=-1",
                        "GREEN=0",
                        "LIMIT=9");
        assertThat(symbols.constants())
                .filteredOn(one -> "colour".equals(one.enumeration()))
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"arm64-macos, _open$NEW", "arm64-linux, open$NEW"})
    void prototypesKeepTheirLabelsCallbacksAndEllipses(String target, String label) {
        Symbols symbols = read("""
        typedef unsigned long size;
        typedef int (*compare)(const void *left, size right);
        int open(const char path[], int flags, ...) __asm("%s");
        void sort(compare by, void done(int status));
        static inline int old() { return 0; }
        """.formatted(label), Targets.named(target));
        Symbols.CFunction open = symbols.functions().getFirst();
        assertThat(open.symbol()).isEqualTo("open$NEW");
        assertThat(open.signature().variadic()).isTrue();
        assertThat(open.signature().parameters())
                .map(Signature.Parameter::type)
                .containsExactly(CType.Pointer.PLAIN, Scalar.INT);
        Signature sort = symbols.functions().get(1).signature();
        assertThat(sort.result()).isNull();
        assertThat(sort.parameters())
                .map(one -> one.callback().parameters().getLast().typeName())
                .containsExactly("size", "int");
        assertThat(symbols.functions().getLast().exported()).isFalse();
        assertThat(symbols.callbacks().getFirst().signature().parameters())
                .map(Signature.Parameter::name)
                .containsExactly("left", "right");
    }
}
