package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a pointer in a call points to is compared wherever Java says what it is. */
class PointeeTest {
    private static final String HEADER = """
            #include <stddef.h>
            struct vec { int x, y; };
            struct rec { long long a, b, c; };
            void length(size_t *out);
            void count(int *out);
            void samples(double values[4]);
            void wide(const wchar_t *text);
            void narrow(const char *text);
            void move(struct vec *vec);
            void fill(struct rec *rec);
            void any(void *data);
            void bytes(unsigned char *data);
            const wchar_t *title(void);
            """;

    @TempDir
    Path folder;

    private List<String> findings(String source) {
        Tools.write(folder.resolve("src/Api.java"), source);
        Path classes =
                Tools.javac(folder.resolve("src"), "-cp", Tools.corpus("jna").toString());
        Truesize.Run run = Truesize.run(
                "check",
                Tools.write(folder.resolve("api.h"), HEADER),
                "-cp",
                classes + File.pathSeparator + Tools.corpus("jna"),
                "--target",
                "x86_64-linux",
                "--format",
                "json");
        assertThat(run.json().get("complete").getAsBoolean()).as(run.out()).isTrue();
        return Truesize.objects(run.json(), "findings").stream()
                .map(one ->
                        one.get("layout").getAsString() + " " + one.get("grade").getAsString())
                .toList();
    }

    private List<String> ofJna(String methods) {
        return findings("""
                import com.sun.jna.*;
                import com.sun.jna.ptr.*;
                public interface Api extends Library {
                    @Structure.FieldOrder({"x", "y"}) class Vec extends Structure { public int x, y; }
                    class VecRef extends Vec implements Structure.ByReference {}
                    %s
                }""".formatted(methods));
    }

    @Test
    void rightPointeesGiveNoFinding() {
        assertThat(ofJna("""
                void length(NativeLongByReference out); void count(int[] out); void samples(java.nio.DoubleBuffer values);
                void wide(WString text); void narrow(String text); void narrow(byte[] text); void move(VecRef vec);
                void fill(Pointer rec); void any(Vec data); void bytes(char[] data); WString title();""")).isEmpty();
    }

    @Test
    void jnasWrongPointeesAreFound() {
        assertThat(ofJna("""
                void length(IntByReference out); void count(LongByReference out); void samples(float[] values);
                void wide(String text); void narrow(WString text); void fill(Vec rec); String title();"""))
                .containsExactlyInAnyOrder(
                        "Api#length wrong width",
                        "Api#count differs",
                        "Api#samples wrong width",
                        "Api#wide wrong width",
                        "Api#narrow wrong width",
                        "Api#fill too small",
                        "Api#title wrong width");
    }

    @Test
    void aTargetLayoutIsComparedUnlessItIsBytes() {
        assertThat(findings("""
                import java.lang.foreign.*;
                import java.lang.invoke.*;
                import static java.lang.foreign.ValueLayout.*;
                @SuppressWarnings("restricted") class Api {
                    static MethodHandle link(String name, MemoryLayout target) {
                        return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow(name),
                                FunctionDescriptor.ofVoid(ADDRESS.withTargetLayout(target)));
                    }
                    static final MethodHandle NARROW = link("length", JAVA_INT), RIGHT = link("length", JAVA_LONG),
                            REAL = link("count", JAVA_FLOAT), BYTES = link("fill", MemoryLayout.sequenceLayout(8, JAVA_BYTE));
                }""")).containsExactlyInAnyOrder("Api#NARROW wrong width", "Api#REAL wrong kind");
    }
}
