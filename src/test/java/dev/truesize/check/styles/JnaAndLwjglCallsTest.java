package dev.truesize.check.styles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls whose class does not say by itself what it binds. */
class JnaAndLwjglCallsTest {
    @TempDir
    Path folder;

    @Test
    void anInterfaceIsComparedWithItsMapperOrNotAtAll() {
        Project project = new Project(folder, List.of(Tools.corpus("jna"))).java("Api.java", """
                import com.sun.jna.*;
                import java.util.*;
                class Api {
                    static final Map<String, Object> OPTIONS = Map.of(Library.OPTION_FUNCTION_MAPPER, (FunctionMapper) (library, method) -> "wide");
                    interface Later extends Library { int narrow(int size); }
                    interface Chosen extends Library { int narrow(int size); }
                    interface Plain extends Library { int narrow(int size); }
                    static Later later() { return Native.load("lib", Later.class, OPTIONS); }
                    static Chosen chosen(String path) { return Native.load(path, Chosen.class, OPTIONS); }
                    static Plain plain(String path) { return Native.load(path, Plain.class); }
                }
                """);

        Truesize.Run run = project.check(project.c("lib.h", "int narrow(int), wide(long);"), "--target", "arm64-linux");

        assertThat(Project.compared(run, "functions"))
                .containsExactlyInAnyOrder("Api$Later#narrow=wide", "Api$Plain#narrow=narrow");
        assertThat(Project.omitted(run))
                .singleElement()
                .asString()
                .startsWith("Api$Chosen#narrow")
                .contains("mappers");
    }

    @Test
    void whatDeclaresNoTypeIsListedAndAStructureMayTakeOnlyItsAddress() {
        Project project = new Project(folder, List.of(Tools.corpus("jna"))).java("Api.java", """
                import com.sun.jna.*;
                class Api {
                    interface Loose extends Library { int scale(Object... arguments); }
                    static Pointer variable(NativeLibrary library) { return library.getGlobalVariableAddress("count"); }
                    @Structure.FieldOrder("x")
                    public static class Point extends Structure { public int x; public Point(Pointer at) { super(at); read(); } }
                }
                """);
        Path header = project.c("lib.h", "int scale(double); extern int count; struct point { int x; };");

        Truesize.Run run = project.check(header, "--target", "arm64-linux").exits(0);

        assertThat(Project.compared(run, "layouts")).containsExactly("Api$Point=struct point");
        assertThat(Project.omitted(run))
                .containsExactlyInAnyOrder(
                        "Api#variable: it takes the address of a global variable, which declares no type",
                        "argument 1: its type is whatever the caller passes");
    }

    @Test
    void aClassThatAnotherRegistersIsJnasAndTheRestAreJnis() {
        Project project = new Project(folder, List.of(Tools.corpus("jna"))).java("Api.java", """
                import com.sun.jna.*;
                import java.util.*;
                class Api {
                    static class Direct { static native int narrow(int size); }
                    static class Listed { native int listed(int size); }
                    static class Mapped { static native void mapped(boolean on); }
                    static class Other { static native int narrow(int size); }
                    static class Loader { static void load(List<Class<?>> types) { types.forEach(type -> Native.register(type, "lib")); } }
                    static class Relay { Relay(List<Class<?>> types) { Loader.load(types); } }
                    static class Start { Start(String unused) { new Relay(List.of(Listed.class)); } }
                    static class Setup {
                        static void direct(String path) { Native.register(Direct.class, path); }
                        static void mapped() {
                            DefaultTypeMapper mapper = new DefaultTypeMapper();
                            mapper.addToNativeConverter(boolean.class, new ToNativeConverter() {
                                public Object toNative(Object on, ToNativeContext context) { return (Boolean) on ? 1L : 0L; }
                                public Class<?> nativeType() { return Long.class; }
                            });
                            Native.register(Mapped.class, NativeLibrary.getInstance("lib", Map.of(Library.OPTION_TYPE_MAPPER, mapper)));
                        }
                    }
                    static int untyped(Function function) { return function.invokeInt(new Object[0]); }
                }
                """);
        Path header = project.c("lib.h", "int narrow(long size), listed(int size); void mapped(long on);");

        Truesize.Run run = project.check(header, "--target", "arm64-linux").exits(1);

        assertThat(Project.compared(run, "functions"))
                .containsExactlyInAnyOrder(
                        "Api$Direct#narrow=narrow", "Api$Listed#listed=listed", "Api$Mapped#mapped=mapped");
        assertThat(Project.findings(run, "arm64-linux")).containsExactly("Api$Direct#narrow: error, wrong width");
        assertThat(Project.omitted(run))
                .map(one -> one.split(":", -1)[0])
                .containsExactlyInAnyOrder("Api$Other#narrow", "Api#untyped");
    }

    @Test
    void lwjglsCallsAndCallbacksAreReadFromTheirBytecode() {
        Project project = new Project(folder, List.of(Tools.corpus("lwjgl"))).java("Api.java", """
                import org.lwjgl.system.*;
                import org.lwjgl.system.libffi.*;
                class Api {
                    static SharedLibrary library;
                    static class Functions {
                        static final long Fill = APIUtil.apiGetFunctionAddress(library, "lib_fill");
                        static final long Seek = APIUtil.apiGetFunctionAddress(library, "lib_seek");
                    }
                    static class ApiCapabilities { long lib_clear; }
                    static long fill(long data, long size) { long address = Functions.Fill; return JNI.invokePPP(data, size, address); }
                    static long seek(long offset) { return JNI.invokeNN(offset, Functions.Seek); }
                    static void clear(ApiCapabilities capabilities, int mask) { JNI.callV(mask, capabilities.lib_clear); }
                    static void any(long address) { JNI.invokeV(address); }
                    interface on_data extends CallbackI {
                        FFICIF CIF = APIUtil.apiCreateCIF(LibFFI.ffi_type_void, LibFFI.ffi_type_pointer, LibFFI.ffi_type_uint32);
                        void invoke(long data, int size);
                    }
                }
                """);
        Path header = project.c("lib.h", """
                void *lib_fill(void *data, __SIZE_TYPE__ size);
                long long lib_seek(long long offset);
                void lib_clear(unsigned mask);
                typedef void (*on_data)(void *data, __SIZE_TYPE__ size);
                """);
        Path scope = project.c("truesize.toml", "ignore = [\"org.lwjgl.*\"]");

        Truesize.Run run = project.check(header, "--config", scope, "--target", "arm64-linux,x86_64-windows")
                .exits(1);

        assertThat(Project.compared(run, "functions"))
                .containsExactlyInAnyOrder(
                        "Api#fill=lib_fill", "Api#seek=lib_seek", "Api#clear=lib_clear", "Api$on_data=on_data");
        assertThat(Project.findings(run, "arm64-linux")).containsExactly("Api$on_data: error, wrong width");
        assertThat(Project.findings(run, "x86_64-windows")).contains("Api#seek: error, wrong width");
        assertThat(Project.omitted(run))
                .containsExactly("Api#any: it calls an address that is known only when it runs");
    }
}
