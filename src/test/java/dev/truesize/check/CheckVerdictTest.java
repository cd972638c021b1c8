package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.Header;
import dev.truesize.LayoutAssertions;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.lang.foreign.MemoryLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs of {@code check} that once compared the wrong thing, or nothing. */
class CheckVerdictTest {
    private static final String ITEMS = "struct item { char c; }; typedef struct { long x, y; } item;";
    private static final String FINE = "static final MemoryLayout FINE = structLayout(JAVA_INT.withName(\"a\"));\n";

    @TempDir
    Path folder;

    private Truesize.Run check(String java, Object... args) {
        Tools.write(
                folder.resolve("src/A.java"),
                "import java.lang.foreign.*;\nimport static java.lang.foreign.MemoryLayout.*;\nimport static java.lang.foreign.ValueLayout.*;\nclass A {\n"
                        + java + "}");
        return Truesize.run("check", "--target", "arm64-ios", "-cp", Tools.javac(folder.resolve("src")), List.of(args));
    }

    private Path header(String name, String text) {
        return Tools.write(folder.resolve(name), text);
    }

    @Test
    void tagsAndTypedefsAreSeparateNames() {
        String oneByte = "static final MemoryLayout ITEM = structLayout(JAVA_BYTE).withName(\"item\");";
        Path header = header("items.h", ITEMS);
        assertThat(check(oneByte, header, "--layout", "A#ITEM=item").exits(1).out())
                .contains("it has 1 byte and C has 16");
        check(oneByte, header, "--layout", "A#ITEM=struct item").exits(0);
        assertThat(check(oneByte, header).exits(2).out()).contains("Not paired");
        assertThat(Stream.of("item", "struct item")
                        .map(name ->
                                Header.ofText(ITEMS).layout(name, "arm64-ios").byteSize()))
                .containsExactly(16L, 1L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theOrderOfHeadersChangesNoAnswer(boolean throughOneHeader) {
        header("shared.h", "struct fine { TYPE a; };");
        String form = throughOneHeader ? "#define TYPE %s\n#include \"shared.h\"" : "struct fine { %s a; };";
        List<Path> both = List.of(header("a.h", form.formatted("int")), header("b.h", form.formatted("long")));
        assertThat(check(FINE, both).exits(1).out())
                .contains("defined in different ways")
                .isEqualTo(check(FINE, both.reversed()).out());
        assertThat(Truesize.run("generate", both, "--all").refusal())
                .contains("defined in different ways")
                .isEqualTo(Truesize.run("generate", both.reversed(), "--all").refusal());
    }

    @Test
    void oneDefinitionInTwoHeadersIsNoConflict() {
        List<Path> both = List.of(header("a.h", "struct fine { int a; };"), header("b.h", "struct fine { int a; };"));
        assertThat(check(FINE, both).exits(0).out()).contains("1 comparison ");
        Truesize.run("generate", both).exits(0);
    }

    @Test
    void paddingAloneIsNoPass() {
        Path header = header("a.h", "struct fine { int a; }; struct blank { int a; };");
        String blank = "static final MemoryLayout BLANK = structLayout(structLayout(paddingLayout(4)));";
        assertThat(check(blank, header).exits(2).text()).contains("it is all padding");
        assertThat(check(FINE + blank, header).exits(0).out()).endsWith("; 1 layout not compared.\n");
        check(FINE + blank, header, "--strict").exits(3);
        check(FINE + blank, header, "--layout", "A#FINE=fine", "--layout", "A#BLANK=blank")
                .exits(3);
        assertThatThrownBy(() -> LayoutAssertions.assertMatches(
                        MemoryLayout.structLayout(MemoryLayout.paddingLayout(4)),
                        Header.of(header),
                        "struct blank",
                        "arm64-ios"))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void whatTheUserNamedMustBeCompared() {
        Path header = header("a.h", "struct fine { int a; }; struct other { int a; };");
        String java = FINE
                + "static class B { static final MemoryLayout L = structLayout(JAVA_INT).withName(\"\".substring(1)); }";
        assertThat(check(java, header, "--layout", "A#FINE=fine", "--layout", "A$B#L=other")
                        .exits(3)
                        .text())
                .contains("its initialiser failed", "INCOMPLETE");
        check(
                        java,
                        header,
                        "--config",
                        header("truesize.toml", "ignore = [\"*#L\"]\n[[layout]]\njava = \"A$B#L\"\nc = \"other\"\n"))
                .exits(3);
        assertThat(check(FINE, header, "--type", "fine", "--type", "other")
                        .exits(3)
                        .text())
                .contains("no Java layout was compared with it");
        assertThat(check(FINE, header, "--type", "fine", "--type", "otter").refusal())
                .contains("Did you mean 'other'?");
    }

    @Test
    void aFailedInitialiserAndTheDescriptorThatItLostAreCounted() {
        String java = FINE + """
                static class C {
                    static { if (true) throw new IllegalStateException("no library"); }
                    static final FunctionDescriptor ON_CLOSE = FunctionDescriptor.ofVoid();
                }
                """;
        assertThat(check(java, header("a.h", "struct fine { int a; };"), "--strict")
                        .exits(3)
                        .text())
                .contains("not compared: the initialiser of A$C", "A$C#ON_CLOSE", "no library");
    }

    @Test
    void aHeaderThatGivesNothingIsCounted() {
        List<Path> headers = List.of(header("a.h", "struct fine { int a; };"), header("empty.h", "// nothing"));
        assertThat(check(FINE, headers).exits(0).text()).containsPattern("not compared: \\S*empty.h");
        check(FINE, headers, "--strict").exits(3);
    }
}
