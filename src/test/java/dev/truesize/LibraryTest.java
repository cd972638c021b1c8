package dev.truesize;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemoryLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest {
    @ParameterizedTest
    @ValueSource(strings = {"arm64-macos", "x86_64-windows", "x86_64-mingw", "i386-linux"})
    void aRecordDeclaredInJavaLiesAsClangLaysItOut(String target) {
        NativeRecord inner =
                NativeRecord.union("u").member("d", NativeType.DOUBLE).member("w", NativeType.WCHAR_T.array(5));
        NativeLayout layout = NativeRecord.struct("s")
                .member("c", NativeType.CHAR)
                .bitField("a", NativeType.SHORT, 3)
                .bitField("b", NativeType.INT, 9)
                .member("l", NativeType.LONG)
                .member("u", inner.asType())
                .member("n", NativeType.SIZE_T)
                .pack(4)
                .on(target);
        String check =
                "union u { double d; __WCHAR_TYPE__ w[5]; };\n#pragma pack(4)\nstruct s { char c; short a : 3; int b : 9; long l; union u u; __SIZE_TYPE__ n; };\n_Static_assert(sizeof(struct s) == %s && __builtin_offsetof(struct s, n) * 8 == %s, \"\");"
                        .formatted(layout.byteSize(), layout.bitOffset("n"));
        assertThat(Header.ofText(check).layout("struct s", target).memoryLayout())
                .isEqualTo(layout.memoryLayout());
    }

    @Test
    void mistakesAreRefusedByName() {
        assertThatThrownBy(() -> NativeRecord.struct("s")
                        .bitField("wide", NativeType.LONG, 40)
                        .on("x86_64-windows"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'wide' of width 40");
        assertThatThrownBy(() -> Header.ofText("struct span { int a; };").layout("struct spam", "arm64-ios"))
                .hasMessageContaining("Did you mean 'struct span'?");
        assertThatThrownBy(() -> LayoutAssertions.assertMatches(
                        MemoryLayout.structLayout(ADDRESS),
                        Header.ofText("struct s { void *p; };"),
                        "struct s",
                        "armv7-linux"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("depends on the host");
    }
}
