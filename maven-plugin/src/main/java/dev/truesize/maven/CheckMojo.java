package dev.truesize.maven;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** Checks the project's bindings against C headers, and fails the build if they differ. */
@Mojo(
        name = "check",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class CheckMojo extends TruesizeMojo {
    /** The configuration file. Default: truesize.toml beside the pom, if there is one. */
    @Parameter(property = "truesize.config")
    private @Nullable File config;

    /** The jars and class folders to check. Default: the project's own classes. */
    @Parameter
    private List<File> classpath = List.of();

    /** Some of layouts, constants and functions. Default: all three. */
    @Parameter(property = "truesize.only")
    private List<String> only = List.of();

    /** Whether to fail if anything is left out, even what the configuration does not name. */
    @Parameter(property = "truesize.strict")
    private boolean strict;

    /** A file of known findings, which do not fail the build. */
    @Parameter(property = "truesize.baseline")
    private @Nullable File baseline;

    /** A file to write the present findings to, for use as the baseline. */
    @Parameter(alias = "write-baseline", property = "truesize.writeBaseline")
    private @Nullable File writeBaseline;

    /** The report's format: text, json, junit or sarif. */
    @Parameter(property = "truesize.format")
    private @Nullable String format;

    /** A file for the report. Default: the build's log. */
    @Parameter(property = "truesize.output")
    private @Nullable File output;

    @Inject
    public CheckMojo(ToolchainManager toolchains) {
        super("check", toolchains);
    }

    @Override
    Arguments prepare(Path jdkHome) throws IOException {
        if (output != null) {
            Files.createDirectories(output.toPath().toAbsolutePath().resolveSibling(""));
        }
        return new Arguments()
                .each(
                        "--classpath",
                        classpath.isEmpty() ? List.of(project.getBuild().getOutputDirectory()) : classpath)
                .option("--classpath", dependencies())
                .option("--config", config)
                .each("--only", only)
                .flag("--strict", strict)
                .option("--baseline", baseline)
                .option("--write-baseline", writeBaseline)
                .option("--format", format)
                .option("--output", output);
    }

    /**
     * A jar with no classes, whose manifest names the project's dependencies. A class loader follows the manifest,
     * and the search for bindings does not, so the dependencies load without being checked.
     */
    private Path dependencies() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        project.getArtifacts().stream()
                                .filter(artifact ->
                                        artifact.getArtifactHandler().isAddedToClasspath())
                                .map(artifact -> artifact.getFile().toURI().toASCIIString())
                                .collect(joining(" ")));
        Path jar = workFile("dependencies.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }
}
