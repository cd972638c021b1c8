package dev.truesize.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** truesize under the stand-in for Apple's clang, which lacks back ends and defaults to an old C++. */
class AppleClangTest {
    private static final String POINT = "struct point { char tag; double x; };";

    /** The size is the year of the standard. */
    private static final String DATED = "struct dated { char year[__cplusplus / 100]; };";

    @TempDir
    static Path folder;

    private static Path standIn;
    private static Host host;

    @BeforeAll
    static void makeTheStandIn() {
        Tools.needLinux();
        // In the build's folder, the links to the real installation trouble no one who deletes it.
        standIn = Path.of(
                Tools.succeed("verify-scripts/stand-in-clang.sh", Tools.clang().executable(), "target/apple-clang-test")
                        .strip());
        host = Truesize.hostWith("TRUESIZE_CLANG", standIn);
    }

    @Test
    void theStandInHasApplesLimits() {
        Path source = Tools.write(folder.resolve("t.cpp"), "template <class T> struct box { T t; }; box<int> b;");
        assertThat(Tools.succeed(standIn, "-E", "-dM", source)).contains("__cplusplus 199711L");
        assertThat(Tools.succeed(standIn, "-g", "-S", "-emit-llvm", "-o", "-", source))
                .contains("name: \"box\"");
        assertThat(Tools.exec(host, standIn, "--target=s390x-linux-gnu", "-S", "-o", "-", source)
                        .errors())
                .contains("unable to create target");
    }

    @Test
    void theAnswerAboutEachBackEndIsWhatCompilingShows() {
        Path source = Tools.write(folder.resolve("t.c"), "int i;");
        for (Host one : List.of(Host.current(), host)) {
            Tools.with(one, toolchain -> {
                for (Target target : Targets.ALL) {
                    assertThat(toolchain.hasBackEnd(target))
                            .as(target.name())
                            .isEqualTo(Tools.exec(
                                            one,
                                            toolchain.clang().executable(),
                                            "--target=" + target.triple(),
                                            "-S",
                                            "-o",
                                            "-",
                                            source)
                                    .succeeded());
                }
                return toolchain;
            });
        }
    }

    @Test
    void aTargetWithoutABackEndIsCountedAndTheOthersAreVerified() {
        Truesize.Run run = Truesize.run(
                        host, POINT, "verify", "-", "--target", "riscv64-linux,arm64-macos", "--format", "json")
                .exits(3);
        assertThat(run.json().get("account").toString()).contains("has no back end for riscv64");
        assertThat(run.evidence(1, "compiled").get("compared").getAsInt()).isPositive();
    }

    @Test
    void doctorTellsWhichBackEndsAreMissing() {
        JsonObject doctor =
                Truesize.run(host, "", "doctor", "--format", "json").exits(0).json();
        JsonObject s390x = Truesize.find(doctor, "targets", "target", "s390x-linux");
        assertThat(s390x.get("evidence").toString()).isEqualTo("[\"ffm\"]");
        assertThat(s390x.get("execution").getAsString()).isEqualTo("this clang has no back end for s390x");
        assertThat(doctor.get("remedies").toString()).contains("TRUESIZE_CLANG");
    }

    @ParameterizedTest
    @CsvSource({
        "arm64-macos, -DNONE, 2017",
        "x86_64-windows, -DNONE, 2017",
        "arm64-macos, -std=c++11, 2011",
        "arm64-macos, --std=c++20, 2020",
        "arm64-macos, -ansi, 1997"
    })
    void theParserAndTheWitnessTakeOneStandard(String target, String flag, int year) {
        List<String> arguments = List.of("-", "--target", target, "--format", "json", "--", "-xc++", flag);
        assertThat(Truesize.run(host, DATED, "show", arguments)
                        .exits(0)
                        .type("struct dated")
                        .get("size")
                        .getAsInt())
                .isEqualTo(year);
        Truesize.run(host, DATED, "verify", arguments).exits(0);
    }

    @Test
    void instantiationsKeepTheirArguments() {
        String source = """
                template <class T> struct box { char tag; T value; };
                struct holder { box<double> wide; box<char> narrow; inline static int count = 0; };
                """;
        List<String> arguments = List.of("-", "--target", "arm64-macos", "--", "-xc++");
        assertThat(Truesize.run(host, source, "show", arguments).exits(0).out())
                .contains("struct box<double>", "struct box<char>");
        Truesize.run(host, source, "verify", "--strict", arguments).exits(0);
    }

    @Test
    void gccIsToldTheStandardToo() {
        Tools.program("g++");
        Path old = Tools.script(folder.resolve("gcc"), "exec '" + Tools.program("gcc") + "' -std=gnu++11 \"$@\"");
        Truesize.pipe(DATED, "verify", "-", "--target", Tools.HOST, "--cc", old, "--require", "compiled", "--", "-xc++")
                .exits(0);
    }
}
