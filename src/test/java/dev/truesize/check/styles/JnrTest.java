package dev.truesize.check.styles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JNR-FFI's interfaces and structs. */
class JnrTest {
    private static final String IMPORTS = """
            import jnr.ffi.*;
            import jnr.ffi.Runtime;
            import jnr.ffi.annotations.*;
            import jnr.ffi.byref.*;
            import jnr.ffi.types.*;
            """;

    @TempDir
    Path folder;

    @Test
    void typesFollowTheirAnnotationsOnEachTarget() {
        Project project = new Project(folder, Tools.jnr()).java("Lib.java", IMPORTS + """
                public interface Lib {
                    Lib INSTANCE = LibraryLoader.create(Lib.class).map("renamed", "sized").load("lib");
                    enum Mode { ON, OFF }
                    interface visitor { @Delegate int visit(Pointer item, @size_t long size); }
                    @size_t long sized(@size_t long size);
                    @size_t long renamed(@size_t long size);
                    void wide(long value);
                    void exact(@LongLong long value, @u_int8_t byte small, Mode mode, String text, double[] reals);
                    void count(IntByReference result);
                    void walk(visitor each);
                    int print(String format, Object... arguments);
                    Variable<Integer> level();
                }
                """);
        Path header = project.c("lib.h", """
                typedef __SIZE_TYPE__ size_t;
                typedef int (*visitor)(void *item, size_t size);
                size_t sized(size_t size);
                void wide(long long value);
                void exact(long long value, unsigned char small, int mode, const char *text, double *reals);
                void count(size_t *result);
                void walk(visitor each);
                int print(const char *format, ...);
                """);

        Truesize.Run run =
                project.check(header, "--target", "arm64-linux,x86_64-windows").exits(1);

        assertThat(Project.compared(run, "functions")).hasSize(8).contains("Lib#renamed=sized", "Lib$visitor=visitor");
        assertThat(Project.findings(run, "arm64-linux")).containsExactly("Lib#count: error, wrong width");
        assertThat(Project.findings(run, "x86_64-windows"))
                .containsExactly("Lib#count: error, wrong width", "Lib#wide: error, wrong width");
        assertThat(Project.omitted(run)).containsExactly("Lib#level: it binds a global variable");
    }

    @Test
    void structsAreLaidOutByJnrForEachTarget() {
        Project project = new Project(folder, Tools.jnr()).java("Types.java", IMPORTS + """
                @SuppressWarnings("this-escape")
                public class Types {
                    public static class point extends Struct {
                        public point(Runtime runtime) { super(runtime); }
                        final Signed32 x = new Signed32(), y = new Signed32();
                    }
                    public static class value extends Union {
                        public value(Runtime runtime) { super(runtime); }
                        final Unsigned8[] bytes = array(new Unsigned8[8]);
                        final Double real = new Double();
                    }
                    public static class shape extends Struct {
                        public shape(Runtime runtime) { super(runtime); }
                        final Boolean closed = new Boolean();
                        final AsciiString name = new AsciiString(5);
                        final point[] corners = array(new point[2]);
                        final UTF8StringRef label = new UTF8StringRef();
                        final value weight = inner(new value(getRuntime()));
                        final size_t count = new size_t();
                        final Signed16 tag = new Signed16();
                    }
                    public static class stamp extends StructLayout {
                        public stamp(Runtime runtime) { super(runtime); }
                        final SignedLong seconds = new SignedLong();
                    }
                    public static class sized extends Struct {
                        public sized(Runtime runtime, int length) { super(runtime); text = new AsciiString(length); }
                        final AsciiString text;
                    }
                }
                """);
        Path header = project.c("types.h", """
                struct point { int x, y; };
                union value { double real; unsigned char bytes[8]; };
                struct shape { _Bool closed; char name[5]; struct point corners[2]; char *label; union value weight; __SIZE_TYPE__ count; short tag; };
                struct stamp { long long seconds; };
                struct sized { char text[4]; };
                """);

        Truesize.Run run =
                project.check(header, "--target", "arm64-linux,i386-linux").exits(1);

        assertThat(Project.compared(run, "layouts")).hasSize(4);
        assertThat(Project.findings(run, "arm64-linux")).containsExactly("Types$sized: warning, not checked");
        assertThat(Project.findings(run, "i386-linux"))
                .contains("Types$stamp: error, wrong width")
                .allMatch(one -> one.startsWith("Types$s") && !one.contains("shape"));
    }

    @Test
    void aLibraryWhoseMappersCannotBeLearntIsNotCompared() {
        Project project = new Project(folder, Tools.jnr()).java("Lib.java", IMPORTS + """
                public interface Lib {
                    int LIMIT = 1;
                    static Lib load(String symbol) { return LibraryLoader.create(Lib.class).map("first", symbol).load("lib"); }
                    int first();
                    int second();
                }
                """);

        Truesize.Run run = project.check(
                        project.c("lib.h", "#define LIMIT 1\nint first(void), second(void);"),
                        "--target",
                        "arm64-linux",
                        "--strict")
                .exits(3);

        assertThat(Project.omitted(run)).hasSize(2).allMatch(one -> one.contains("Lib may register it with mappers"));
    }
}
