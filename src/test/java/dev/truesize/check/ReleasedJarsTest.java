package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleasedJarsTest {
    private static final String UNIX = "arm64-macos,x86_64-macos,arm64-linux,x86_64-linux";

    private static String jline() {
        return Tools.corpus("jline-terminal-ffm") + File.pathSeparator + Tools.corpus("jline-terminal");
    }

    private static List<String> statuses(Truesize.Run run, String layout) {
        return Truesize.objects(run.json(), "layouts").stream()
                .filter(one -> one.get("layout").getAsString().contains(layout))
                .map(one -> one.get("status").getAsString())
                .toList();
    }

    @Test
    void jlinesTermiosIsWrongOnMacsOnly() {
        Targets.MAIN.forEach(Tools::needHeaders);
        Truesize.Run run = Truesize.run(
                        "check", "examples/tty.h", "--classpath", jline(), "--target", UNIX, "--format", "json")
                .exits(1);
        assertThat(statuses(run, "termios")).containsExactly("failed", "failed", "ok", "ok");
        assertThat(statuses(run, "sigaction")).containsExactly("ok", "ok", "ok", "ok");
        assertThat(statuses(run, "winsize")).containsExactly("ok", "ok", "ok", "ok");
        assertThat(run.json().get("findings").toString()).contains("c_cc", "it has 80 bytes and C has 72");
    }

    @Test
    void jlinesWindowsLayoutsLoadWithoutTheirDll() {
        Tools.installed("/usr/share/mingw-w64/include/windows.h", "mingw-w64-common");
        Truesize.Run run = Truesize.pipe(
                "#include <windows.h>",
                "check",
                "-",
                "--classpath",
                jline(),
                "--target",
                "x86_64-windows",
                "--format",
                "json");
        assertThat(statuses(run, "Kernel32")).hasSize(10).doesNotContain("not checked");
    }

    @Test
    void elasticsearchWidensThreeMembersOnWindows() {
        Tools.installed("/usr/share/mingw-w64/include/windows.h", "mingw-w64-common");
        Truesize.Run run = Truesize.pipe(
                        "#include <windows.h>",
                        "check",
                        "-",
                        "--classpath",
                        Tools.corpus("elasticsearch-native"),
                        "--target",
                        "x86_64-windows",
                        "--layout",
                        "org.elasticsearch.nativeaccess.jdk.JdkKernel32Library$JdkMemoryBasicInformation#layout=MEMORY_BASIC_INFORMATION")
                .exits(1);
        assertThat(run.out())
                .contains(
                        "State: wrong width",
                        "it has 56 bytes and C has 48",
                        "ValueLayout.JAVA_INT.withName(\"Protect\")");
    }

    @ParameterizedTest
    @CsvSource({"jfuse-mac, arm64-macos", "jfuse-mac, x86_64-macos", "jfuse-linux-aarch64, arm64-linux"})
    void jfusesStatIsRight(String jar, String target) {
        Tools.needHeaders(Targets.named(target));
        Truesize.Run run = Truesize.pipe(
                        "#include <sys/stat.h>",
                        "check",
                        "-",
                        "--classpath",
                        Tools.corpus(jar),
                        "--target",
                        target,
                        "--format",
                        "json")
                .exits(0);
        assertThat(statuses(run, ".stat#")).containsExactly("ok");
    }
}
