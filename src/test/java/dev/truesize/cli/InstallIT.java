package dev.truesize.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses what the build ships, away from the checkout. */
class InstallIT {
    private static final String VERSION = System.getProperty("truesize.version");
    private static final Path BUILT = Path.of("target").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void theArchiveRunsThroughALinkAndSurvivesAStaleCache() throws IOException {
        Path place = Files.createDirectory(folder.resolve("my tools"));
        Tools.succeed("tar", "-xzf", BUILT.resolve("truesize-" + VERSION + ".tar.gz"), "-C", place);
        Path home = place.resolve("truesize-" + VERSION);
        Path link = Files.createSymbolicLink(folder.resolve("ts"), folder.relativize(home.resolve("bin/truesize")));
        assertThat(Tools.succeed(link, "--version")).isEqualTo("truesize " + VERSION + "\n");
        Tools.write(home.resolve("lib/truesize.aot"), "made by another JDK");
        verifiesAHeader(List.of(link));
    }

    @Test
    void aFreshCloneInstallsForAUserWhoCannotWriteThere() {
        Path origin = folder.resolve("origin.git");
        Path clone = folder.resolve("a clone");
        Path prefix = folder.resolve("a prefix");
        List<Object> git = List.of(
                Tools.program("git"),
                "--git-dir=" + origin,
                "--work-tree=.",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgsign=false");
        Tools.succeed("git", "init", "-q", "--bare", origin);
        Tools.succeed(git, "add", "-A");
        Tools.succeed(git, "commit", "-q", "-m", "The working tree");
        Tools.succeed("git", "clone", "-q", origin.toUri(), clone);
        // Only a thorough run builds everything a second time.
        Path copier = Tools.script(folder.resolve("stub/mvn"), "mkdir target && cp -R '" + BUILT + "/truesize' target");
        String path = Effort.of(copier.getParent() + ":", "") + System.getenv("PATH");
        verifiesAHeader(List.of("env", "PATH=" + path, clone.resolve("verify-scripts/run.sh")));
        Tools.succeed(clone.resolve("verify-scripts/install.sh"), prefix);
        Tools.succeed("rm", "-rf", clone);
        assertThat(prefix.resolve("lib/truesize/lib/truesize.aot")).isNotEmptyFile();

        Tools.succeed("chmod", "a+rx", folder);
        Tools.succeed("chmod", "-R", "a-w", prefix);
        // With AOTMode on, a cache that the JVM cannot use is an error.
        List<Object> command = List.of("env", "TRUESIZE_JAVA_OPTS=-XX:AOTMode=on", prefix.resolve("bin/truesize"));
        verifiesAHeader(
                System.getProperty("user.name").equals("root")
                        ? List.of(
                                "setpriv",
                                "--reuid=65534",
                                "--regid=65534",
                                "--clear-groups",
                                "env",
                                "TMPDIR=/tmp",
                                "HOME=/",
                                "PATH=/usr/bin:/bin",
                                command)
                        : command);
        Tools.succeed("chmod", "-R", "u+w", prefix);
    }

    @Test
    void completionAndTheManPageKnowEveryCommand() {
        Path share = BUILT.resolve("truesize/share");
        Path completion = share.resolve("bash-completion/completions/truesize");
        assertThat(Tools.succeed(
                        "bash",
                        "-c",
                        ". \"$0\"; COMP_WORDS=(truesize show --target arm64-l); COMP_CWORD=3; COMP_LINE=${COMP_WORDS[*]}; _complete_truesize 2>/dev/null; echo \"${COMPREPLY[@]}\"",
                        completion))
                .isEqualTo("arm64-linux\n");
        assertThat(Tools.succeed(
                        "env",
                        "HOME=" + folder,
                        Tools.program("zsh"),
                        "-fc",
                        "autoload -U compinit; compinit -u; . \"$0\"; COMP_LINE='truesize au'; COMP_WORDS=(truesize au); COMP_CWORD=1; echo $_comps[truesize]; compgen -F _complete_truesize",
                        completion))
                .contains("_complete_truesize", "audit");
        assertThat(Tools.succeed(Tools.program("man"), share.resolve("man/man1/truesize.1"))
                        .replaceAll(".\b", ""))
                .contains(Main.commandLine().getSubcommands().keySet())
                .contains("--write-baseline FILE", "truesize verify --random");
    }

    @Test
    void aSeparateMavenProjectUsesTheLibrary() throws IOException {
        try (ZipFile sources = new ZipFile(
                        BUILT.resolve("truesize-" + VERSION + "-sources.jar").toFile());
                ZipFile javadoc = new ZipFile(
                        BUILT.resolve("truesize-" + VERSION + "-javadoc.jar").toFile())) {
            assertThat(sources.getEntry("dev/truesize/Header.java")).isNotNull();
            assertThat(javadoc.stream()).anyMatch(entry -> entry.getName().endsWith("dev/truesize/Header.html"));
        }
        // A version of its own leaves alone whatever the user has installed.
        String version = VERSION + "-test";
        String repository = System.getProperty("truesize.repository");
        Path project = folder.resolve("example");
        Tools.succeed("cp", "-R", "examples/library", project);
        List<Object> maven = List.of(
                "env",
                "JAVA_HOME=" + System.getProperty("java.home"),
                Tools.program("mvn"),
                "-B",
                "-q",
                "-f",
                project,
                "-Dmaven.repo.local=" + repository,
                "-Dtruesize.version=" + version);
        try {
            Tools.succeed(
                    maven,
                    "org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file",
                    "-Dfile=" + BUILT.resolve("truesize-" + VERSION + ".jar"),
                    "-DpomFile=" + Path.of("pom.xml").toAbsolutePath(),
                    "-Dversion=" + version);
            Tools.succeed(
                    maven,
                    "compile",
                    "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
                    "-Dmdep.outputFile=" + folder.resolve("path"));
            List<Object> java = List.of(
                    Tools.java(),
                    "--enable-native-access=ALL-UNNAMED",
                    "-cp",
                    project.resolve("target/classes") + ":" + Tools.read(folder.resolve("path")));
            assertThat(Tools.succeed(java, "com.example.DeclareInJava"))
                    .contains("arm64-macos: 24 bytes", "x86_64-windows: 12 bytes", "block on a Mac: 32");
            assertThat(Tools.succeed(java, "com.example.AssertInATest"))
                    .contains("against struct span on x86_64-windows", "error");
        } finally {
            Tools.succeed("rm", "-rf", Path.of(repository, "dev/truesize/truesize", version));
        }
    }

    private void verifiesAHeader(List<Object> truesize) {
        Tools.write(folder.resolve("点 1.h"), "struct point { char tag; double x; };");
        Child.Result result = Tools.exec(
                Host.current(),
                "sh",
                "-c",
                "cd \"$0\" && LC_ALL=C exec \"$@\"",
                folder,
                truesize,
                "verify",
                "点 1.h",
                "--target",
                Tools.HOST,
                "--require",
                "ffm,compiled,executed,live");
        assertThat(result.exitCode()).as(result.errors()).isZero();
        assertThat(result.output()).startsWith("The predictions agree").contains("no mismatch");
    }
}
