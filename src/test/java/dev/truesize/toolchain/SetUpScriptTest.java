package dev.truesize.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts install packages for one clang and one GCC, which must be those that truesize will use. */
class SetUpScriptTest {
    @TempDir
    Path folder;

    @BeforeEach
    void needsLinux() {
        Tools.needLinux();
    }

    @ParameterizedTest
    @CsvSource({"16, true, true", "15, true, false", "18, false, false"})
    void theClangOnPathIsTakenIfItWillDo(int version, boolean hasLibclang, boolean taken) throws IOException {
        Tools.installed("/usr/lib/llvm-19/bin/clang", "clang-19");
        Path onPath = clang("echo " + version + ".0.0", version, hasLibclang);
        Host host = host(Map.of());
        assertThat(call(host, "chosen_clang"))
                .isEqualTo(Tools.with(host, Toolchain::clang).executable().toString())
                .startsWith(taken ? onPath.toRealPath().toString() : "/usr/lib/llvm-");
    }

    @Test
    void theVariableComesBeforePath() {
        clang("echo 18.0.0", 18, true);
        Host host = host(Map.of("TRUESIZE_CLANG", Tools.clang().executable().toString()));
        assertThat(call(host, "chosen_clang"))
                .isEqualTo(Tools.with(host, Toolchain::clang).executable().toString())
                .isEqualTo(Tools.clang().executable().toString());
    }

    /** As on Ubuntu 24.04, where gcc is 13 and GCC 14's libraries are installed too. */
    @Test
    void packagesAreNamedAfterTheGccThatClangLinksWith() {
        Tools.script(folder.resolve("bin/gcc"), "[ \"$1\" = -dumpversion ] && echo 13 || echo x86_64-linux-gnu");
        clang("""
            case $1 in
            -dumpversion) echo 18.1.3 ;;
            --target=x86_64-*) echo /usr/bin/../lib/gcc/x86_64-linux-gnu/14/libgcc.a ;;
            --target=aarch64-*) echo /usr/bin/../lib/gcc-cross/aarch64-linux-gnu/12/libgcc.a ;;
            --target=i686-*) echo /usr/bin/../lib/gcc/x86_64-linux-gnu/14/32/libgcc.a ;;
            *) echo libgcc.a ;;
            esac""", 18, true);
        assertThat(call(host(Map.of()), "gcc_major; gcc_major arm64; gcc_major i386; gcc_major armhf")
                        .lines())
                .containsExactly("14", "12", "13", "13");
    }

    private Path clang(String body, int version, boolean hasLibclang) {
        Tools.write(folder.resolve("lib/clang/" + version + "/include/stddef.h"), "");
        if (hasLibclang) {
            Tools.write(folder.resolve("lib/libclang-" + version + ".so.1"), "");
        }
        return Tools.script(folder.resolve("bin/clang"), body);
    }

    private Host host(Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(more);
        environment.put("PATH", folder.resolve("bin") + ":/usr/bin:/bin");
        environment.put("HOME", folder.toString());
        Host real = Host.current();
        return new Host(real.osName(), real.osArch(), environment, real.root());
    }

    private static String call(Host host, String functions) {
        Child.Result result =
                Tools.exec(host, "bash", "-euo", "pipefail", "-c", ". verify-scripts/common.sh; " + functions);
        assertThat(result.exitCode()).as(result.errors()).isZero();
        return result.output().strip();
    }
}
