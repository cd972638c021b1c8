package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** For names with no counterpart, check prints the lines that would give them one. */
class SuggestedIncludesTest {
    @TempDir
    Path folder;

    private static List<String> includes(Truesize.Run run) {
        return run.out()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("#include"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"arm64-linux", "arm64-macos"})
    void pastingTheLinesComparesEverything(String target) {
        Tools.needHeaders(Targets.named(target));
        SmallBinding binding = SmallBinding.ofFfm(folder, "", """
                static final int PROT_NONE = 0, PROT_READ = 1, PROT_WRITE = 2;
                static final MethodHandle UNAME = link("uname", of(JAVA_INT, ADDRESS));
                static final MemoryLayout POLLFD = structLayout(JAVA_INT, JAVA_SHORT, JAVA_SHORT);
                """);

        List<String> lines = includes(binding.check(target));

        assertThat(lines).hasSize(3).anyMatch(line -> line.matches("#include <sys/utsname.h> +/\\* uname \\*/"));
        Tools.write(binding.header(), String.join("\n", lines));
        assertThat(binding.check(target, "--strict").exits(0).text()).contains("no error in 5 comparisons");
    }

    @Test
    void onlyWhatClangConfirmsIsSuggested() {
        Path include = folder.resolve("my include");
        Tools.write(include.resolve("broken.h"), "#error not for this system\nint start(void);\n");
        Tools.write(
                include.resolve("lib/working.h"),
                "#include <lib/bits/_stop.h>\r\n/* \u542f\u52a8 */ int start(void);\r\n");
        Tools.write(include.resolve("lib/bits/_stop.h"), "int stop(void);\n");
        Tools.write(include.resolve("disabled.h"), "#if 0\nint pause_now(void);\n#endif\n");
        Tools.write(include.resolve("other-libc/stdio.h"), "int pause_now(void);\n");
        List.of("errno.h", "stdlib.h", "math.h")
                .forEach(name -> Tools.write(include.resolve("other-libc/" + name), ""));
        Tools.write(include.resolve("chance.h"), "#define SIZE 4\n");
        SmallBinding binding = SmallBinding.ofFfm(folder, "#define ONE 1\n", """
                static final int ONE = 1, SIZE = 64;
                static final MethodHandle START = link("start", of(JAVA_INT)), STOP = link("stop", of(JAVA_INT)), PAUSE = link("pause_now", of(JAVA_INT));
                """);

        assertThat(includes(binding.check("arm64-ios", "-I", include).exits(0)))
                .singleElement()
                .asString()
                .startsWith("#include <lib/working.h>");
        assertThat(Truesize.objects(
                        binding.check("arm64-ios", "-I", include, "--format", "json")
                                .json(),
                        "suggestedIncludes"))
                .singleElement()
                .satisfies(one -> assertThat(one.get("declares").toString()).isEqualTo("[\"stop\",\"start\"]"));
    }
}
