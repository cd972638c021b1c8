package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wrong bindings that look right, each beside a right one. {@code RealCallsTest} makes such calls. */
class FalsePassTest {
    @TempDir
    Path folder;

    @Test
    void aPointerIsNoSmallStructByValue() {
        SmallBinding binding = SmallBinding.ofFfm(folder, """
                struct pt { int x, y; };
                struct handle { void *p; };
                union any { double real; long whole; };
                void move(struct pt to);
                void read_into(struct pt *out);
                void release(struct handle h);
                void open_into(struct handle *h);
                void store(union any value);
                struct big { long a, b, c; };
                void copy(struct big value);
                void halve(_Float16 value);
                """, """
                static final MethodHandle ADDRESS_FOR_VALUE = link("move", ofVoid(ADDRESS)),
                    VALUE_FOR_ADDRESS = link("read_into", ofVoid(structLayout(JAVA_INT, JAVA_INT))),
                    PACKED_BY_HAND = link("move", ofVoid(JAVA_LONG)),
                    UNWRAPPED = link("release", ofVoid(ADDRESS)),
                    ADDRESS_OF_WRAPPER = link("release", ofVoid(ADDRESS.withTargetLayout(structLayout(ADDRESS)))),
                    WRAPPER_FOR_ADDRESS = link("open_into", ofVoid(structLayout(ADDRESS))),
                    WHOLE_UNION = link("store", ofVoid(unionLayout(JAVA_DOUBLE, JAVA_LONG))),
                    OTHER_REGISTER = link("store", ofVoid(unionLayout(JAVA_DOUBLE))),
                    BY_ADDRESS = link("copy", ofVoid(ADDRESS.withTargetLayout(structLayout(JAVA_LONG, JAVA_LONG, JAVA_LONG)))),
                    OTHER_BY_ADDRESS = link("copy", ofVoid(ADDRESS.withTargetLayout(structLayout(JAVA_LONG)))),
                    BITS_OF_HALF = link("halve", ofVoid(JAVA_SHORT));
                """);

        assertThat(binding.findings("arm64-ios"))
                .containsExactlyInAnyOrder(
                        "Api#ADDRESS_FOR_VALUE error wrong kind",
                        "Api#VALUE_FOR_ADDRESS error wrong kind",
                        "Api#PACKED_BY_HAND warning differs",
                        "Api#ADDRESS_OF_WRAPPER error wrong kind",
                        "Api#WRAPPER_FOR_ADDRESS error wrong kind",
                        "Api#OTHER_REGISTER error wrong kind",
                        "Api#BY_ADDRESS warning differs",
                        "Api#OTHER_BY_ADDRESS error too small",
                        "Api#BITS_OF_HALF error wrong kind");
    }

    @Test
    void jnasArraysBooleansAndStringsAreJudgedAsItPassesThem() {
        SmallBinding binding = SmallBinding.ofJna(folder, """
                #include <stddef.h>
                struct pt { int x, y; };
                struct hidden;
                void utf16(unsigned short *text), wide(wchar_t *text), flags(_Bool *flags), ints(int *flags);
                void set(_Bool on), set_byte(_Bool on), set_int(int on);
                void move(struct pt *to), use(struct hidden *handle), use_twice(struct hidden *handle), run(void (*task)(void));
                """, """
                public interface Api extends Library {
                    void utf16(char[] text); void wide(char[] text); void flags(boolean[] flags); void ints(boolean[] flags);
                    void set(boolean on); void set_byte(byte on); void set_int(boolean on);
                    void move(String to); void use(String handle); void use_twice(PointerByReference handle); void run(String task);
                }""");

        assertThat(binding.findings("arm64-ios"))
                .containsExactlyInAnyOrder(
                        "Api#wide error wrong width",
                        "Api#ints error wrong width",
                        "Api#set error wrong width",
                        "Api#move error wrong kind",
                        "Api#use error wrong kind",
                        "Api#use_twice error wrong kind",
                        "Api#run error wrong kind");
    }

    @Test
    void aPlainCallbackIsNoStdcall() {
        Path files = Tools.resource("bindings/34-stdcall-callback");
        Tools.write(folder.resolve("src/Scan.java"), Tools.read(files.resolve("Scan.java")));
        Tools.write(folder.resolve("src/scan_visitor.java"), Tools.read(files.resolve("scan_visitor.java")));
        SmallBinding binding = SmallBinding.ofJna(folder, Tools.read(files.resolve("scan.h")), "");

        assertThat(binding.findings("i386-windows"))
                .containsExactlyInAnyOrder(
                        "Scan#scan_all error wrong convention", "scan_visitor error wrong convention");
        assertThat(binding.findings("x86_64-windows")).isEmpty();
    }

    @Test
    void aFunctionsConventionComesFromTheMarkerOrTheOption() {
        SmallBinding binding = SmallBinding.ofJna(folder, """
                typedef void (__stdcall *visitor)(int item);
                void __stdcall popped(int a), __stdcall visit(visitor each);
                void plain(int a);
                void __fastcall fast(int a);
                """, """
                public interface Api extends Library {
                    void popped(int a); void plain(int a); void fast(int a);
                    interface Marked extends StdCallLibrary {
                        interface Visitor extends StdCallCallback { void invoke(int item); }
                        void popped(int a); void plain(int a); void visit(Visitor each);
                    }
                    interface ByOption extends Library {
                        ByOption INSTANCE = Native.load("api", ByOption.class, java.util.Map.of(OPTION_CALLING_CONVENTION, Function.ALT_CONVENTION));
                        void popped(int a);
                    }
                }""");

        assertThat(binding.findings("i386-windows"))
                .containsExactlyInAnyOrder(
                        "Api#popped error wrong convention",
                        "Api#fast error wrong convention",
                        "Api$Marked#plain error wrong convention");
    }

    @Test
    void whatTheJdkRefusesToLinkIsAnError() {
        SmallBinding binding = SmallBinding.ofFfm(folder, """
                struct __attribute__((packed)) tight { char tag; int value; };
                int print(int level, ...);
                void take(struct tight value), count(int value);
                """, """
                static final Linker.Option REST = Linker.Option.firstVariadicArg(1);
                static final MethodHandle FLOAT = link("print", of(JAVA_INT, JAVA_INT, JAVA_FLOAT), REST),
                    SHORT = link("print", of(JAVA_INT, JAVA_INT, JAVA_SHORT), REST),
                    PROMOTED = link("print", of(JAVA_INT, JAVA_INT, JAVA_DOUBLE, JAVA_INT), REST),
                    PACKED = link("take", ofVoid(structLayout(JAVA_BYTE, JAVA_INT_UNALIGNED))),
                    SWAPPED = link("count", ofVoid(JAVA_INT.withOrder(java.nio.ByteOrder.BIG_ENDIAN)));
                """);

        assertThat(binding.findings("arm64-ios"))
                .containsExactlyInAnyOrder(
                        "Api#FLOAT error invalid",
                        "Api#SHORT error invalid",
                        "Api#PACKED error invalid",
                        "Api#SWAPPED error invalid");
    }

    @Test
    void aConstantHasToFitItsJavaType() {
        SmallBinding binding = SmallBinding.ofFfm(
                folder,
                "enum { BELOW = -129, LEAST = -128, MOST = 255, FAR = -32769 };",
                "static final byte BELOW = 127, LEAST = -128, MOST = -1; static final short FAR = 32767;");

        assertThat(binding.findings("arm64-ios"))
                .containsExactlyInAnyOrder("Api#BELOW error wrong value", "Api#FAR error wrong value");
    }

    @Test
    void aNameExcusesNoDifference() {
        SmallBinding binding = SmallBinding.ofFfm(folder, """
                struct paint { float fill_color[4]; };
                struct margins { int padding_top[2]; };
                struct spare { float reserved[2]; };
                struct shifted { char tag; int count; };
                int renamed(void) __asm__("renamed_v2");
                """, """
                static final MemoryLayout PAINT = structLayout(JAVA_DOUBLE, JAVA_DOUBLE).withByteAlignment(8),
                    MARGINS = structLayout(JAVA_FLOAT, JAVA_FLOAT),
                    SPARE = structLayout(JAVA_INT, JAVA_INT),
                    SHIFTED = structLayout(paddingLayout(1), JAVA_BYTE.withName("fill"), paddingLayout(2), JAVA_INT.withName("count"));
                static final MethodHandle RENAMED = link("renamed", of(JAVA_INT));
                """);

        assertThat(binding.findings("arm64-ios"))
                .contains(
                        "Api#PAINT error wrong width",
                        "Api#MARGINS error wrong kind",
                        "Api#SPARE error wrong kind",
                        "Api#SHIFTED error misplaced",
                        "Api#RENAMED error wrong symbol");
    }

    @Test
    void errnoReadByASecondCallIsAWarning() {
        Tools.needHeaders(Targets.X86_64_LINUX);
        Path files = Tools.resource("bindings/32-errno-not-captured");
        Tools.write(folder.resolve("src/Dirs.java"), Tools.read(files.resolve("Dirs.java")));
        SmallBinding binding = new SmallBinding(
                files.resolve("sys.h"),
                Tools.javac(folder.resolve("src"), "-Xlint:-restricted").toString());

        assertThat(binding.check("x86_64-linux").exits(0).text())
                .contains("Dirs#ERRNO_AT", "warning: stale errno", "captureCallState(\"errno\")")
                .doesNotContain("Dirs#RMDIR");
    }
}
