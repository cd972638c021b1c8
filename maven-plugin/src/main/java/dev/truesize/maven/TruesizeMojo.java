package dev.truesize.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** What the goals share: the C side of the configuration, and the JVM that runs truesize. */
abstract class TruesizeMojo extends AbstractMojo {
    /** The C headers. */
    @Parameter
    private List<File> headers = List.of();

    /** Targets such as arm64-macos. Default: this machine. */
    @Parameter(alias = "target", property = "truesize.targets")
    private List<String> targets = List.of();

    /** Flags for clang, such as -Iinclude. Paths count from the project's folder. */
    @Parameter
    private List<String> flags = List.of();

    /** Folders of system headers, each as DIR or TARGET=DIR. */
    @Parameter(alias = "sysroot")
    private List<String> sysroots = List.of();

    /** Whose rules to follow: clang or gcc. Default: clang. */
    @Parameter
    private @Nullable String compiler;

    /** The home of a JDK 25 or newer. Default: one from the toolchains, JAVA_HOME or the usual places. */
    @Parameter(property = "truesize.jdk")
    private @Nullable File jdk;

    /** The time limit of the goal, in seconds. */
    @Parameter(property = "truesize.timeout", defaultValue = "600")
    private int timeout;

    /** Whether to do nothing. */
    @Parameter(property = "truesize.skip")
    private boolean skip;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Parameter(defaultValue = "${mojoExecution.executionId}", readonly = true, required = true)
    String executionId;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${plugin.artifacts}", readonly = true, required = true)
    private List<Artifact> pluginArtifacts;

    private final String command;
    private final ToolchainManager toolchains;

    TruesizeMojo(String command, ToolchainManager toolchains) {
        this.command = command;
        this.toolchains = toolchains;
    }

    /** Makes ready for a run on {@code jdkHome}, and returns the options that only this goal has. */
    abstract Arguments prepare(Path jdkHome) throws IOException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip || project.getPackaging().equals("pom")) {
            getLog().info("Skipped: " + (skip ? "truesize.skip is set" : "a pom project has no classes"));
            return;
        }
        refuseRepeatedOptions();
        try {
            Path home = jdk == null ? JdkFinder.find(toolchainHomes()) : JdkFinder.named(jdk.toPath());
            Path log = workFile(command + ".log");
            int exitCode = run(commandLine(home), log);
            Consumer<String> print = exitCode == 0 ? getLog()::info : getLog()::error;
            List<String> lines =
                    new String(Files.readAllBytes(log), UTF_8).lines().toList();
            lines.forEach(print);
            if (exitCode != 0) {
                throw new MojoFailureException("truesize " + command + " ended with exit code " + exitCode
                        + (lines.isEmpty() ? "" : ": " + lines.get(lines.size() - 1)));
            }
        } catch (IOException e) {
            throw new MojoExecutionException("cannot run truesize " + command + ": " + e, e);
        }
    }

    /** A file of this execution's own, in the build folder. */
    final Path workFile(String name) throws IOException {
        return Files.createDirectories(Path.of(project.getBuild().getDirectory(), "truesize", executionId))
                .resolve(name);
    }

    /** An option can be repeated, but of a repeated element Maven keeps one, and drops the others in silence. */
    private void refuseRepeatedOptions() throws MojoExecutionException {
        Plugin plugin = execution.getPlugin();
        ConfigurationContainer own = plugin.getExecutionsAsMap().get(executionId);
        if ((own == null ? plugin : own).getConfiguration() instanceof Xpp3Dom settings) {
            for (var setting : execution.getMojoDescriptor().getParameters()) {
                String alias = setting.getAlias();
                if (alias != null && settings.getChildren(alias).length > 1) {
                    throw new MojoExecutionException("<" + alias + "> is given more than once. List the values in one <"
                            + setting.getName() + ">");
                }
            }
        }
    }

    private List<Path> toolchainHomes() {
        return toolchains.getToolchains(session, "jdk", Map.of("version", "[" + JdkFinder.OLDEST + ",)")).stream()
                .map(toolchain -> toolchain.findTool("java"))
                .filter(Objects::nonNull)
                .map(java -> Path.of(java, "..", "..").normalize())
                .toList();
    }

    private List<String> commandLine(Path home) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                home.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                pluginArtifacts.stream()
                        .map(artifact -> artifact.getFile().getPath())
                        .collect(joining(File.pathSeparator)),
                "dev.truesize.cli.Main",
                command));
        headers.forEach(header -> words.add(header.getAbsolutePath()));
        words.addAll(prepare(home)
                .each("--target", targets)
                .each("--sysroot", sysroots)
                .option("--compiler", compiler)
                .words());
        words.add("--");
        words.addAll(flags);
        return words;
    }

    private int run(List<String> words, Path log) throws IOException, MojoExecutionException {
        getLog().debug("Running " + words);
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(project.getBasedir())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(timeout, TimeUnit.SECONDS)) {
                throw new MojoExecutionException(
                        "truesize " + command + " took more than " + timeout + " s. Raise truesize.timeout");
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("truesize " + command + " was interrupted", e);
        } finally {
            process.destroy();
        }
    }
}
