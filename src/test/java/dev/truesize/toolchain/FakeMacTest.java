package dev.truesize.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Mac path against a tree shaped like Xcode's. Its clang is the real one, and its programs never run. */
class FakeMacTest {
    private static final String XCODE =
            "Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr";
    private static final String TOOLS = "Library/Developer/CommandLineTools/usr";
    private static final int LC_BUILD_VERSION = 0x32;
    private static final int LC_CODE_SIGNATURE = 0x1d;

    @TempDir
    Path root;

    private final List<Path> links = new ArrayList<>();

    /** JUnit warns of every link that leaves the folder it deletes. */
    @AfterEach
    void removeLinks() throws IOException {
        for (Path link : links) {
            Files.deleteIfExists(link);
        }
    }

    @BeforeEach
    void needsLinux() {
        Tools.needLinux();
    }

    /** Only Apple's own tools are on PATH. */
    private Host mac(String jvmArch) {
        return new Host(
                "Mac OS X", jvmArch, Map.of("PATH", root.resolve("usr/bin").toString()), root);
    }

    private Path install(String prefix, String version) {
        Clang real = Tools.clang();
        link(root.resolve(prefix + "/lib/libclang.dylib"), real.library());
        link(root.resolve(prefix + "/lib/clang/" + version), real.resourceFolder());
        return Tools.script(root.resolve(prefix + "/bin/clang"), """
      echo "$*" >> '%s/commands'
      [ "$1" = --version ] && echo 'Apple clang version %s (clang-1700.3.19.1)' && exit
      exec '%s' -Wno-unused-command-line-argument -fuse-ld=lld "$@"
      """.formatted(root, version, real.executable()));
    }

    private Path installSdk(String place) {
        Tools.needAppleHeaders();
        Path libc = SystemHeaders.zigLibc(Host.current()).orElseThrow();
        Path sdk = root.resolve(place);
        link(sdk.resolve("usr/include"), libc.resolve("include/any-macos-any"));
        link(sdk.resolve("usr/lib"), libc.resolve("darwin"));
        Tools.write(
                sdk.resolve("SDKSettings.json"),
                "{\"CanonicalName\": \"macosx26.1\", \"Version\": \"26.1\", \"MaximumDeploymentTarget\": \"26.1.99\"}");
        return sdk;
    }

    private void link(Path link, Path target) {
        try {
            Files.createDirectories(link.getParent());
            links.add(Files.createSymbolicLink(link, target));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void tool(String path, String body) {
        Tools.script(root.resolve(path), body);
    }

    @Test
    void theSelectedXcodeComesBeforeTheCommandLineTools() {
        install(TOOLS, "16");
        Path selected = install("Applications/Xcode beta.app/usr", "17");
        tool("usr/bin/xcrun", "[ \"$*\" = '--find clang' ] && echo '" + selected + "'");
        Clang found = Tools.with(mac("aarch64"), Toolchain::clang);
        assertThat(found.library()).isEqualTo(root.resolve("Applications/Xcode beta.app/usr/lib/libclang.dylib"));
        assertThat(Tools.with(mac("aarch64"), WitnessCompiler::standard).version())
                .isEqualTo("Apple clang 17");
    }

    @ParameterizedTest
    @ValueSource(strings = {TOOLS, XCODE, "opt/homebrew/opt/llvm", "usr/local/opt/llvm"})
    void anInstallationIsFoundWhenXcrunFails(String prefix) {
        Path clang = install(prefix, "15.0.0");
        tool("usr/bin/xcrun", "exit 1");
        tool("usr/bin/clang", "exit 1");
        assertThat(Tools.with(mac("x86_64"), Toolchain::clang).executable()).isEqualTo(clang);
    }

    @Test
    void aBareMacIsToldWhatToInstall() {
        assertThat(Truesize.run(mac("aarch64"), "", "doctor").exits(3).out())
                .contains("xcode-select --install", "softwareupdate --install-rosetta");
    }

    @Test
    void eachSdkIsAskedForByName() {
        tool("usr/bin/xcrun", "[ \"$1 $3\" = '--sdk --show-sdk-path' ] && echo \"/SDKs/$2.sdk\"");
        assertThat(Stream.of(Targets.X86_64_MACOS, Targets.ARM64_IOS, Targets.ARM64_32_WATCHOS)
                        .map(target -> Tools.with(
                                mac("aarch64"),
                                toolchain -> String.join(
                                        " ", toolchain.headers(target).flags()))))
                .containsExactly(
                        "-isysroot /SDKs/macosx.sdk", "-isysroot /SDKs/iphoneos.sdk", "-isysroot /SDKs/watchos.sdk");
    }

    @ParameterizedTest
    @CsvSource({
        "aarch64, 1, 0, natively, under Rosetta",
        "aarch64, 1, 86, natively, Rosetta is not installed (softwareupdate --install-rosetta)",
        "x86_64, 1, 0, natively, under Rosetta",
        "x86_64, 0, 0, an Intel Mac cannot run arm64 programs, natively"
    })
    void theProcessorDecidesWhatRunsAndNotTheJvm(
            String jvmArch, int appleSilicon, int archExit, String arm, String intel) {
        tool("usr/sbin/sysctl", "[ \"$*\" = '-n hw.optional.arm64' ] && echo " + appleSilicon);
        tool("usr/bin/arch", "exit " + archExit);
        assertThat(Stream.of(Targets.ARM64_MACOS, Targets.X86_64_MACOS)
                        .map(target -> Tools.with(
                                mac(jvmArch),
                                toolchain -> Execution.of(target, toolchain).describe())))
                .containsExactly(arm, intel);
    }

    @Test
    void aJvmUnderRosettaBuildsASignedHarnessWithTheSdksStamp() {
        install(TOOLS, Integer.toString(Tools.clang().major()));
        Path sdk = installSdk("Library/Developer/CommandLineTools/SDKs/MacOSX.sdk");
        tool("usr/sbin/sysctl", "echo 1");
        tool(
                "usr/bin/arch",
                "[ \"$1\" = -arm64 ] && /bin/cp \"$2\" '%s/copy'$$ && /bin/mv '%1$s/copy'$$ '%1$s/harness'; echo 'not a Mac' >&2; exit 1"
                        .formatted(root));

        Truesize.Run run = Truesize.run(
                        mac("x86_64"),
                        "#include <sys/stat.h>\nstruct s { struct stat status; };",
                        "verify",
                        "-",
                        "--target",
                        "arm64-macos")
                .exits(3);

        assertThat(run.err()).contains("the harness for arm64-macos failed natively: not a Mac");
        assertThat(Tools.read(root.resolve("commands"))
                        .replace(sdk.toString(), "SDK")
                        .replaceAll("\\S*/truesize-\\d+/\\d+/", "")
                        .lines())
                .contains(
                        "--target=arm64-apple-macos11 -isysroot SDK -x c -w -iquote . -fno-crash-diagnostics -fno-lto -ffunction-sections -fdata-sections -c table -o table.o",
                        "--target=arm64-apple-macos11 -isysroot SDK -Wl,-dead_strip -fno-builtin -D_GNU_SOURCE -iquote native record.c table.o -o harness");
        ByteBuffer program =
                ByteBuffer.wrap(UserFiles.bytes(root.resolve("harness"))).order(ByteOrder.LITTLE_ENDIAN);
        Map<Integer, Integer> commands = new HashMap<>();
        for (int left = program.getInt(16), at = 32; left > 0; left--, at += program.getInt(at + 4)) {
            commands.put(program.getInt(at), at);
        }
        assertThat(commands).containsKey(LC_CODE_SIGNATURE);
        assertThat(program.getInt(commands.get(LC_BUILD_VERSION) + 16))
                .as("SDK 26.1, by which libmalloc chooses")
                .isEqualTo(0x1a0100);
    }

    @Test
    void doctorListsTheEvidenceOfThisMachine() {
        JsonObject doctor = Truesize.run("doctor", "--format", "json").exits(0).json();
        assertThat(Truesize.find(doctor, "targets", "target", Tools.HOST.name())
                        .get("evidence")
                        .toString())
                .isEqualTo("[\"ffm\",\"compiled\",\"executed\",\"live\"]");
        assertThat(Truesize.find(doctor, "targets", "target", "arm64-macos")
                        .get("evidence")
                        .toString())
                .isEqualTo("[\"ffm\",\"compiled\"]");
        assertThat(doctor.getAsJsonObject("tools").get("allocator").getAsString())
                .startsWith("glibc");
    }
}
