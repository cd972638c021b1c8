package dev.truesize.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example program, on Debian's SQLite and libcurl. */
class LineCountExampleTest {
    @TempDir
    Path folder;

    @Test
    void curlReadsAFileAndSqliteCountsItsLines() throws IOException {
        Path sqlite = Tools.installed("/usr/include/sqlite3.h", "libsqlite3-dev");
        String multiarch =
                Tools.succeed(Tools.program("gcc"), "-print-multiarch").strip();
        Path curl = Tools.installed("/usr/include/" + multiarch + "/curl/curl.h", "libcurl4-openssl-dev");
        Workbench bench = new Workbench(folder);
        assertThat(Truesize.run("generate", curl).exits(0).err())
                .contains("easy.h: curl_easy_init", "--also " + curl.getParent());

        bench.generate(curl, "--also", curl.getParent(), "-l", "curl", "--package", "com.example.curl");
        bench.generate(sqlite, "-l", "sqlite3", "--package", "com.example.sqlite");
        Files.copy(Path.of("examples/generated/LineCount.java"), bench.sources().resolve("LineCount.java"));
        Path classes = bench.compileWith("LineCount.main(new String[] {\"%s\"});"
                .formatted(bench.write("some lines.txt", "b\nit's\nb\n").toUri()));

        assertThat(Workbench.run(classes)).isEqualTo("""
                libcurl %s
                SQLite %s, with %2$s in its global variable
                in %s
                2 b
                1 it's
                """.formatted(
                        macro(curl.resolveSibling("curlver.h"), "LIBCURL_VERSION"),
                        macro(sqlite, "SQLITE_VERSION"),
                        Path.of("").toRealPath()));
        Files.delete(classes.resolve("LineCount.class"));
        assertThat(Workbench.check(
                                bench.write("both.h", "#include <curl/curl.h>\n#include <sqlite3.h>\n"),
                                classes,
                                Tools.HOST.name())
                        .getAsJsonArray("functions")
                        .size())
                .isGreaterThan(500);
    }

    private static String macro(Path header, String name) {
        return Pattern.compile("#define " + name + " +\"(.*)\"")
                .matcher(Tools.read(header))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
