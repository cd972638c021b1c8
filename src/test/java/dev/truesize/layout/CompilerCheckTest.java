package dev.truesize.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.verify.random.RandomRecords;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A flag that goes past clang's driver stands for every rule that the model does not know. */
class CompilerCheckTest {
    private static final String SOURCE =
            "struct s { char a; double d; char b; }; struct outer { char c; struct s rows[2]; }; struct fine { char a, b; };";

    private static final List<String> HIDDEN = List.of("--target", "arm64-macos", "--", "-Wp,-fpack-struct=4");

    @TempDir
    Path folder;

    private static Truesize.Run run(String command, Object... options) {
        return Truesize.pipe(SOURCE, command, "-", List.of(options), HIDDEN);
    }

    @Test
    void showGivesTheCompilersFiguresAndSaysSo() {
        Truesize.Run json = run("show", "--format", "json").exits(0);
        assertThat(Truesize.offsets(json.type("struct s"))).containsExactly(0, 4, 12);
        assertThat(Truesize.objects(json.target(0), "types"))
                .map(type -> type.get("size") + " " + type.get("basis").getAsString())
                .containsExactly("16 compiler", "36 compiler", "2 model");
        assertThat(run("show", "--explain").text())
                .contains("These figures are the compiler's", "This offset is the compiler's own")
                .doesNotContain("skips from 1 to 8");
    }

    @Test
    void verifyStillReportsTheMismatch() {
        assertThat(run("verify").exits(1).out()).containsPattern("struct s +sizeof +24 +16");
    }

    @Test
    void auditGivesNoAdviceThatItCannotBack() {
        JsonObject type = run("audit", "--format", "json").exits(0).type("struct s");
        assertThat(type.get("search").getAsString()).isEqualTo("compiler");
        assertThat(type.has("declaration")).isFalse();
    }

    @Test
    void generateCheckAndDecodeUseTheCompilersOffsets() {
        run("generate", "--output", folder.resolve("java")).exits(0);
        Path classes = Tools.javac(folder.resolve("java"));
        assertThat(run("check", "-cp", classes).exits(0).text()).contains("are the compiler's");
        assertThat(Truesize.pipe(SOURCE, "check", "-", "-cp", classes, "--target", "arm64-macos")
                        .exits(1)
                        .out())
                .contains("Java has it at 4, and C at 8");
        Path dump = Tools.write(folder.resolve("dump"), "0x10: 0x00000000 0x00000000 0x3ff80000 0x00000000");
        assertThat(run("decode", "--type", "s", "--dump", dump).exits(0).out()).containsPattern("4 +8 +double +d +1.5");
    }

    @Test
    void aMemberOrAnIvarOfAnotherSizeTakesTheCompilers() {
        String source =
                "struct s { char c; long double d; };\n@interface A : NSObject { long double _d; char _c; } @end";
        Truesize.Run run = Truesize.pipe(
                        source,
                        "show",
                        "-",
                        "--target",
                        "x86_64-macos",
                        "--format",
                        "json",
                        "--",
                        "-Wp,-mlong-double-64")
                .exits(0);
        assertThat(Truesize.offsets(run.type("struct s"))).containsExactly(0, 8);
        assertThat(Truesize.offsets(run.type("A"))).containsExactly(8, 16);
        assertThat(Truesize.objects(run.target(0), "types"))
                .allMatch(type -> type.get("basis").getAsString().equals("compiler"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"arm64-macos", "i386-linux", "x86_64-windows", "x86_64-mingw"})
    void theModelNeedsNoHelpWithRandomRecords(String target) {
        assertThat(Truesize.pipe(
                                new RandomRecords(5, Targets.named(target), Tools.dialect()).source(600),
                                "show",
                                "-",
                                "--target",
                                target,
                                "--format",
                                "json")
                        .exits(0)
                        .out())
                .contains("\"basis\": \"model\"")
                .doesNotContain("\"basis\": \"compiler\"");
    }
}
