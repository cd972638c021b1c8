package dev.truesize.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No MSVC runs here: which types differ is taken from the reports that the sources name. */
class MsvcDifferencesTest {
    private static final Path HANDLE = Tools.resource("cases/39-msvc-empty-member-in-base.cpp");
    private static final String MARK = "MSVC's may differ";

    @TempDir
    Path folder;

    private static List<String> inexact(JsonObject target) {
        return Truesize.objects(target, "types").stream()
                .filter(type -> !type.get("exact").getAsBoolean())
                .map(type -> type.get("name").getAsString().replace("struct ", ""))
                .toList();
    }

    private static void needTheAttribute() {
        Assumptions.assumeTrue(Tools.clang().major() >= 18, "clang has [[msvc::no_unique_address]] from version 18");
    }

    @Test
    void onlyTheKnownConstructsAreMarkedAndOnlyForMsvc() {
        needTheAttribute();
        Truesize.Run run = Truesize.run(
                        "show",
                        Tools.resource("msvc/differences.cpp"),
                        "--target",
                        "x86_64-windows,arm64-windows,x86_64-mingw",
                        "--format",
                        "json")
                .exits(0);
        assertThat(inexact(run.target(0)))
                .containsExactly("InBase", "HoldsInBase", "Nested", "BesideBase", "PackedBox");
        assertThat(inexact(run.target(1)))
                .containsExactly(
                        "InBase",
                        "HoldsInBase",
                        "Nested",
                        "BesideBase",
                        "AfterPadding",
                        "AfterAlignedMember",
                        "PackedBox");
        assertThat(inexact(run.target(2))).isEmpty();
    }

    @Test
    void anAlignedEmptyBaseIsMarkedOnlyUnderZp() {
        Path source = Tools.write(folder.resolve("zp.cpp"), """
                #pragma pack(push, 16)
                struct alignas(16) Aligned {};
                struct Base : Aligned { long long a[5]; };
                struct Derived : Base { long long derived; };
                #pragma pack(pop)
                """);
        List<Object> show = List.of("show", source, "--target", "x86_64-windows", "--format", "json");
        assertThat(inexact(Truesize.run(show).target(0))).isEmpty();
        assertThat(inexact(Truesize.run(show, "--", "-fpack-struct=8").target(0)))
                .containsExactly("Derived");
        Truesize.run("verify", source, "--target", "x86_64-windows", "--require", "compiled", "--", "-fpack-struct=8")
                .exits(0);
    }

    @Test
    void everyFormatSaysThatTheFiguresAreClangs() {
        needTheAttribute();
        List<Object> input = List.of(HANDLE, "--target", "x86_64-windows");
        JsonObject handle = Truesize.run("show", input, "--format", "json").type("struct Handle");
        assertThat(handle.get("exact").getAsBoolean()).isFalse();
        assertThat(handle.get("inexactBecause").getAsString()).contains(MARK, "llvm/llvm-project#143245");
        assertThat(Truesize.run("show", input).text())
                .containsOnlyOnce("NOT EXACT")
                .contains(MARK);
        assertThat(Truesize.run("show", input, "--format", "html").out()).contains("NOT EXACT", "#143245");
        assertThat(Truesize.run("audit", input, "--strict").exits(3).text()).contains(MARK);
        assertThat(Truesize.run("verify", input, "--strict").exits(3).text()).contains(MARK);
    }
}
