package dev.truesize.check.styles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Native methods against their C functions. */
class JniTest {
    @TempDir
    Path folder;

    @Test
    void aLongForAJlongIsWrongWhereLongHasFourBytes() {
        Project project = new Project(folder).java("Pool.java", "class Pool { static native int used(long handle); }");
        Path source = project.c("pool.c", """
                #include <jni.h>
                JNIEXPORT jint JNICALL Java_Pool_used(JNIEnv *env, jclass type, long handle) { return 0; }
                """);
        Path oneMachinesHeaders = project.c("linux/jni_md.h", "#error This header is for another target.")
                .resolveSibling("");

        Truesize.Run run = project.check(
                        source,
                        "-I" + oneMachinesHeaders,
                        "--target",
                        "x86_64-linux,arm64-ios,x86_64-windows,i386-windows",
                        "--strict")
                .exits(1);

        assertThat(Project.findings(run, "x86_64-linux")).isEmpty();
        assertThat(Project.findings(run, "arm64-ios")).isEmpty();
        assertThat(Project.findings(run, "x86_64-windows")).containsExactly("Pool#used: error, wrong width");
        assertThat(Project.findings(run, "i386-windows")).containsExactly("Pool#used: error, wrong width");
    }

    @Test
    void whatJavacDeclaresIsRightAndOnlyADefinitionIsEnough() {
        Project project = new Project(folder).java("a_b/Outer.java", """
                package a_b;
                class Outer {
                    native void all(boolean z, byte b, char c, short s, int i, long j, float f, double d);
                    static native String größe(Class<?> type, Exception failure, int[][] rows, boolean[] flags, Object any);
                    native int twice(int[] numbers);
                    native int twice(String text, Inner inner);
                    static class Inner { native char[] with_underscore$(); }
                }
                """);
        Tools.javac(folder.resolve("src"), "-h", folder.resolve("include").toString());
        List<Path> headers = Tools.filesUnder(folder.resolve("include"));

        Truesize.Run run = project.check(headers, "--target", "arm64-ios,i386-windows", "--strict")
                .exits(3);

        assertThat(Project.compared(run, "functions")).hasSize(5);
        assertThat(Project.findings(run, "i386-windows")).hasSize(5).allMatch(one -> one.endsWith("not checked"));
        assertThat(Project.omitted(run)).containsExactly("the definition: the C files that were read only declare it");
    }

    @Test
    void eachKindOfFaultIsFoundAndEachSideSaysWhatItLacks() {
        Project project = new Project(folder).java("N.java", """
                class N {
                    static native void fine(String text, byte[] data);
                    static native void noClass(int number);
                    static native void otherArray(long[] numbers);
                    static native void rawText(String text);
                    static native void real(float number);
                    static native int nothing();
                    static native void hidden();
                    static native void plainConvention(int number);
                    native void receiver();
                    static native void lost();
                }
                """);
        Path source = project.c("n.c", """
                #include <jni.h>
                typedef jbyteArray bytes;
                void JNICALL Java_N_fine(JNIEnv *env, jobject type, const jstring text, bytes data) {}
                void JNICALL Java_N_noClass(JNIEnv *env, jint number) {}
                void JNICALL Java_N_otherArray(JNIEnv *env, jclass type, jintArray numbers) {}
                void JNICALL Java_N_rawText(JNIEnv *env, jclass type, const char *text) {}
                void JNICALL Java_N_real(JNIEnv *env, jclass type, jint number) {}
                void JNICALL Java_N_nothing(JNIEnv *env, jclass type) {}
                static void JNICALL Java_N_hidden(JNIEnv *env, jclass type) {}
                void Java_N_plainConvention(JNIEnv *env, jclass type, jint number) {}
                void JNICALL Java_N_receiver(JNIEnv *env, jclass type) {}
                void JNICALL Java_N_renamed(JNIEnv *env, jclass type) {}
                """);

        Truesize.Run run =
                project.check(source, "--target", "arm64-ios,i386-windows").exits(1);

        assertThat(Project.findings(run, "arm64-ios"))
                .containsExactlyInAnyOrder(
                        "N#noClass: error, wrong count",
                        "N#otherArray: error, wrong kind",
                        "N#rawText: error, wrong kind",
                        "N#real: error, wrong kind",
                        "N#nothing: error, wrong kind",
                        "N#hidden: error, wrong symbol",
                        "N#receiver: warning, differs");
        assertThat(Project.findings(run, "i386-windows")).contains("N#plainConvention: error, wrong convention");
        assertThat(Project.omitted(run))
                .containsExactlyInAnyOrder(
                        "N#lost: the C files have no Java_N_lost, and no table lists it",
                        "Java_N_renamed: C has it, and no native method on the class path leads to it");
    }

    @Test
    void aFunctionThatNoLibraryWouldExportIsReported() {
        Project project = new Project(folder)
                .java("N.java", "class N { native void marked(); native void bare(); native void inlined(); }");
        Path source = project.c("n.c", """
                #include <jni.h>
                JNIEXPORT void JNICALL Java_N_marked(JNIEnv *env, jobject self);
                inline void JNICALL Java_N_marked(JNIEnv *env, jobject self) {}
                void JNICALL Java_N_bare(JNIEnv *env, jobject self) {}
                inline void JNICALL Java_N_inlined(JNIEnv *env, jobject self) {}
                """);

        Truesize.Run run = project.check(source, "--target", "arm64-ios,x86_64-windows");
        Truesize.Run hidden = project.check(source, "--target", "arm64-ios", "--", "-fvisibility=hidden");

        assertThat(Project.findings(run, "arm64-ios")).containsExactly("N#inlined: error, wrong symbol");
        assertThat(Project.findings(run, "x86_64-windows"))
                .containsExactlyInAnyOrder("N#inlined: error, wrong symbol", "N#bare: warning, differs");
        assertThat(Project.findings(hidden, "arm64-ios"))
                .containsExactlyInAnyOrder("N#inlined: error, wrong symbol", "N#bare: error, wrong symbol");
    }

    @Test
    void tablesAreReadInCAndCpp() {
        Project project = new Project(folder).java("p/Files.java", """
                package p;
                class Files { static native long open(String path); native void close(long handle); native int size(long handle); }
                class Reader { native void init(); }
                class Writer { native void init(); }
                class Exported { static native void mangled(); static native void plain(); }
                """);
        Path c = project.c("files.c", """
                #include <jni.h>
                #define METHOD(name, type) {#name, type, (void *) files_##name}
                static jlong files_open(JNIEnv *env, jclass type, jstring path) { return 0; }
                static void files_close(JNIEnv *env, jobject self, jint handle) {}
                static jint files_size(JNIEnv *env, jobject self, jlong handle) { return 0; }
                static void files_gone(JNIEnv *env, jobject self) {}
                static const JNINativeMethod METHODS[] = {
                    METHOD(open, "(Ljava/lang/" "String;)J"),
                    {.fnPtr = &files_close, .name = "close", .signature = "(J)V"},
                    METHOD(size, "(I)I"),
                    METHOD(gone, "()V"),
                };
                """);
        Path cpp = project.c("reader.cpp", """
                #include <jni.h>
                namespace io { struct Reader { static void init(JNIEnv *, jobject) {} }; }
                extern "C" jint JNI_OnLoad(JavaVM *vm, void *) {
                    JNIEnv *env = nullptr;
                    JNINativeMethod methods[] = {{const_cast<char *>("init"), (char *) "()V", reinterpret_cast<void *>(&io::Reader::init)}};
                    return env->RegisterNatives(env->FindClass("p/Reader"), methods, 1);
                }
                void Java_p_Exported_mangled(JNIEnv *, jclass) {}
                extern "C" { void Java_p_Exported_plain(JNIEnv *, jclass) {} }
                """);

        Truesize.Run run = project.check(c, cpp, "--target", "x86_64-linux").exits(1);

        assertThat(Project.compared(run, "functions"))
                .contains("p.Files#open=files_open", "p.Reader#init=init", "p.Exported#plain=Java_p_Exported_plain");
        assertThat(Project.findings(run, "x86_64-linux"))
                .containsExactlyInAnyOrder(
                        "p.Files#close: error, wrong width",
                        "p.Files#size: error, wrong symbol",
                        "p.Exported#mangled: error, wrong symbol");
        assertThat(Project.omitted(run))
                .map(one -> one.split(":", -1)[0])
                .containsExactlyInAnyOrder("p.Writer#init", "files_gone");
    }
}
