package dev.truesize.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.cli.output.Output;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No output replaces an input or another output, and a folder is written whole or not at all. */
class OutputSafetyTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeProject() throws IOException {
        Tools.write(folder.resolve("src/o.h"), "struct o { char tag;\n#include \"../点 fields.def\"\n};");
        Tools.write(folder.resolve("src/other.c"), "struct other { int n; };");
        Tools.write(folder.resolve("点 fields.def"), "long count;");
        Tools.write(folder.resolve("prefix"), "#define WIDE 1");
        Tools.write(folder.resolve("counts.csv"), "struct o,3\n");
        Tools.write(folder.resolve("my.toml"), "headers = ['src/o.h']");
        Tools.write(folder.resolve("lib.jar"), "never opened");
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("src/o.h"));
    }

    @ParameterizedTest
    @CsvSource({
        "show @src/o.h --output @src/o.h, src/o.h",
        "show @src/o.h -o @link, src/o.h",
        "show @link -o @src/../src/o.h, src/o.h",
        "show @src/o.h -o @点_fields.def, 点 fields.def",
        "show @src/o.h -o @prefix -- -include @prefix, prefix",
        "audit @src -o @src/other.c, src/other.c",
        "audit @src --write-baseline @点_fields.def, 点 fields.def",
        "audit @src --counts @counts.csv -o @counts.csv, counts.csv",
        "audit --config @my.toml --write-baseline @my.toml, my.toml",
        "audit --config @my.toml -o @src/o.h, src/o.h",
        "verify @src/o.h --record @src/o.h, src/o.h",
        "check @src/o.h --classpath @lib.jar -o @lib.jar, lib.jar"
    })
    void anInputIsNeverWrittenOver(String line, String input) throws IOException {
        String before = Files.readString(folder.resolve(input));
        assertThat(run(line).refusal()).contains("will not write over", "an input of this run");
        assertThat(folder.resolve(input)).hasContent(before);
    }

    @Test
    void norIsABinaryInABundle() {
        Tools.clang(
                Targets.ARM64_MACOS,
                "-c",
                Tools.write(folder.resolve("My.app/a.s"), ""),
                "-o",
                folder.resolve("My.app/Main"));
        assertThat(run("show @My.app -o @My.app/Main").refusal()).contains("will not write over");
    }

    @Test
    void norIsAnInputThatHasTheNameOfAKitsFile() {
        Path input = Tools.write(folder.resolve("src/harness.h"), "struct mine { int n; };");
        assertThat(run("verify @src/harness.h --kit @src").refusal()).contains("will not write over");
        assertThat(input).hasContent("struct mine { int n; };");
        assertThat(folder.resolve("src/Makefile")).doesNotExist();
    }

    @Test
    void aBaselineMayBeRenewedAndAReportReplaced() {
        run("audit @src --write-baseline @base.json -o @src/report.txt").exits(0);
        Tools.write(folder.resolve("点 fields.def"), "long count, more;");
        run("audit @src --baseline @base.json --write-baseline @./base.json -o @src/report.txt")
                .exits(1);
        run("audit @src --baseline @base.json -o @src/report.txt").exits(0);
        assertThat(run("audit @src --baseline @base.json -o @base.json").refusal())
                .contains("will not write over");
    }

    @Test
    void twoOutputsMayNotShareAFile() {
        assertThat(run("verify @src/o.h --record @new.txt -o @./new.txt").refusal())
                .contains("both name");
        run("audit @src --write-baseline /dev/null -o /dev/null").exits(0);
    }

    @Test
    void aFolderThatCannotBeFinishedIsLeftAsItWas() {
        Map<String, String> files = new TreeMap<>(Map.of("counts.csv", "new", "deep/er/a", "new", "src", "new"));
        String[] before = folder.toFile().list();
        assertThatThrownBy(() -> Output.toFolder(folder, files)).hasMessageContaining("cannot write");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
        assertThat(folder.resolve("counts.csv")).hasContent("struct o,3");
    }

    /** {@code @} starts a path in the project, in which {@code _} stands for a space. */
    private Truesize.Run run(String line) {
        return Truesize.run(Arrays.stream(line.split(" ", -1))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1).replace('_', ' ')) : word)
                .toArray());
    }
}
