package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Runs --fix on a program, which another build must then still compile without a warning, and which must print what it did. */
abstract class OtherBuild {
    static final String START = """
            int printf(const char *, ...);
            struct s { char a; long b; char c; };
            """;

    static final String PRINTS_KIND = """
            int main(void) { struct s v = {.a = 1, .b = 2}; printf("%d", (int)kind(&v)); }
            """;

    @TempDir
    Path folder;

    private String output(Path main, List<String> flags) {
        Path program = folder.resolve("program");
        Tools.succeed(Tools.clang().executable(), "-DOTHER", "-Werror=missing-braces", flags, main, "-o", program);
        return Tools.succeed(program);
    }

    /** Returns the report. */
    String fix(String name, String source, String... flags) {
        Path main = Tools.write(folder.resolve(name), source);
        String before = output(main, List.of(flags));
        String report = Truesize.run("audit", folder, "--fix", "--advice", "all", "--", List.of(flags))
                .exits(0)
                .text();
        assertThat(output(main, List.of(flags))).isEqualTo(before);
        return report;
    }
}
