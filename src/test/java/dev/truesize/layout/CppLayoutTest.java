package dev.truesize.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of C++ classes. Every figure here is clang's, and {@code verify} asks clang again. */
class CppLayoutTest {
    @TempDir
    Path folder;

    private static Truesize.Run show(String source, String target, Object... more) {
        return Truesize.pipe(
                        source,
                        "show",
                        "-",
                        "--target",
                        target,
                        List.of(more),
                        "--",
                        "-xc++",
                        "-std=c++20",
                        "-fdeclspec")
                .exits(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x86_64-linux|16|struct S { virtual void f(); int x; };",
                "i386-linux|8|struct S { virtual void f(); int x; };",
                "x86_64-linux|4|struct E {}; struct S : E { int x; };",
                "x86_64-linux|8|struct E {}; struct S : E { E e; int x; };",
                "x86_64-linux|8|struct B { B(); int i; char c; }; struct S : B { char d; };",
                "x86_64-linux|12|struct B { int i; char c; }; struct S : B { char d; };",
                "x86_64-windows|12|struct B { B(); int i; char c; }; struct S : B { char d; };",
                "x86_64-linux|16|struct A { int a; }; struct P { virtual void f(); }; struct S : A, P { int x; };",
                "x86_64-linux|40|struct V { long v; }; struct A : virtual V { long a; }; struct B : virtual V { long b; }; struct S : A, B {};",
                "x86_64-linux|8|struct V { virtual void f(); }; struct S : virtual V {};",
                "x86_64-windows|16|struct V { virtual void f(); }; struct S : virtual V {};",
                "x86_64-windows|24|struct V { virtual void f(); }; struct S : virtual V { S(); void f(); };",
                "x86_64-windows|8|struct E {}; struct F {}; struct S : E, F { int x; };",
                "x86_64-windows|4|struct E {}; struct F {}; struct __declspec(empty_bases) S : E, F { int x; };",
                "x86_64-linux|8|struct B { B(); int i; char c; }; struct S { [[no_unique_address]] B b; char d; };",
                "x86_64-linux|24|struct A {}; struct S { int A::*data; void (A::*call)(); };",
                "x86_64-windows|16|struct A {}; struct S { int A::*data; void (A::*call)(); };",
                "x86_64-linux|32|namespace n { enum { A = 32 }; struct T { alignas(A) char c; }; } struct S { n::T t; };",
                "x86_64-linux|32|struct B { char c; }; struct alignas(32) S : B { S(); };",
                "x86_64-linux|14|_Pragma(\"pack(2)\") struct S { virtual void f(); char c; int x; };"
            })
    void eachRuleIsReproduced(String target, int size, String source) {
        source = source.replace("_Pragma(\"pack(2)\")", "#pragma pack(2)\n");
        JsonObject shown = show(source, target, "--format", "json").type("struct S");
        assertThat(shown.get("size").getAsInt()).isEqualTo(size);
        assertThat(shown.get("basis").getAsString()).isEqualTo("model");
        Truesize.pipe(source, "verify", "-", "--target", target, "--strict", "--", "-xc++", "-std=c++20", "-fdeclspec")
                .exits(0);
    }

    @ParameterizedTest
    @CsvSource({"x86_64-linux, 16, 10", "x86_64-macos, 16, 10", "arm64-macos, 24, 16"})
    void appleSiliconHasItsOwnIdeaOfPlainData(String target, int size, int colour) {
        String source = Tools.read(Tools.resource("cases/24-tail-reuse-apple.cpp"));
        JsonObject tagged = show(source, target, "--format", "json").type("struct Tagged");
        assertThat(tagged.get("size").getAsInt()).isEqualTo(size);
        assertThat(Truesize.offsets(tagged)).containsExactly(colour);
        assertThat(Truesize.find(tagged, "bases", "name", "Entry")
                        .get("bitOffset")
                        .getAsInt())
                .isZero();
        assertThat(show(source, target, "--explain").text())
                .contains(
                        size == 16
                                ? "colour lies in Entry's tail padding, as Entry is not a POD"
                                : "its tail padding is not reused");
    }

    @ParameterizedTest
    @CsvSource({"arm64-macos, 32, cpp", "arm64-macos, 32, mm", "x86_64-linux, 40, cpp"})
    void eachTargetHasItsOwnLibrary(String target, int size, String extension) {
        Tools.needAppleHeaders();
        Tools.needLinux();
        Path file = Tools.write(
                folder.resolve("channel." + extension), Tools.read(Tools.resource("cases/26-std-string-member.cpp")));
        JsonObject channel = Truesize.run("show", file, "--target", target, "--format", "json")
                .exits(0)
                .type("struct Channel");
        assertThat(Truesize.offsets(channel)).containsExactly(0, size - 8);
        assertThat(channel.get("basis").getAsString()).isEqualTo("model");
    }

    @Test
    void theHostsLibraryIsNeverLent() {
        assertThat(Truesize.run("show", Tools.resource("cases/26-std-string-member.cpp"), "--target", "x86_64-windows")
                        .refusal())
                .contains("The C++ library of x86_64-windows was not found");
    }

    @Test
    void nestedLocalAndInstantiatedClassesAreFound() {
        String source = """
namespace db { template <class T> class Cache { T value; char tag; public: struct Slot { T t; }; };
class Outer { struct Inner { virtual ~Inner(); } inner; Cache<int> cache; }; }
void use() { struct Local { Local() {} long x; char c; } local; }
""";
        assertThat(Truesize.objects(
                        show(source, "arm64-linux", "--format", "json").target(0), "types"))
                .extracting(type -> type.get("name").getAsString())
                .contains("class db::Cache<int>", "class db::Outer", "struct db::Outer::Inner", "struct Local");
        assertThat(show(source, "arm64-linux", "--format", "json", "--type", "db::Cache<double>")
                        .type("class db::Cache<double>")
                        .get("size")
                        .getAsInt())
                .isEqualTo(16);
    }

    @Test
    void aTypedefMayAlignAStructWithNoTag() {
        Truesize.pipe(
                        "typedef struct { long a[3]; } buffer __attribute__((aligned(16)));",
                        "verify",
                        "-",
                        "--target",
                        "x86_64-linux",
                        "--",
                        "-xc++")
                .exits(0);
    }

    @Test
    void adviceUsesABasesTailPadding() {
        Truesize.Run run = Truesize.pipe(
                        "struct B { B(); long l; int i; }; struct S : B { long x; int y; };",
                        "audit",
                        "-",
                        "--target",
                        "x86_64-linux",
                        "--format",
                        "json",
                        "--",
                        "-xc++")
                .exits(0);
        assertThat(run.type("struct S").get("bestSize").getAsInt()).isEqualTo(24);
        assertThat(run.type("struct S").get("cautions").toString()).contains("constructed in this order");
    }

    @Test
    void aWrongBaseIsAMismatch() {
        assertThat(Truesize.pipe(
                                "struct A { char c; }; struct B { long l; }; struct S : A, B {};",
                                "verify",
                                "-",
                                "--target",
                                "x86_64-linux",
                                "--cc",
                                Tools.clangWith(folder, "-fpack-struct=2"),
                                "--",
                                "-xc++")
                        .exits(1)
                        .text())
                .contains("base B");
    }

    @Test
    void classesThatUseTheStandardLibraryAreExecuted() {
        Tools.needLinux();
        Truesize.pipe(
                        "#include <iostream>\nstruct S { std::string s; virtual void f() { std::cout << s; } } global;",
                        "verify",
                        "-",
                        "--target",
                        Tools.HOST,
                        "--require",
                        "executed",
                        "--",
                        "-xc++")
                .exits(0);
    }
}
