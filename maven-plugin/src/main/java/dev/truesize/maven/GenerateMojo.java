package dev.truesize.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** Generates Java bindings from C headers, and adds them to the project's sources. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class GenerateMojo extends TruesizeMojo {
    /** The Java package. */
    @Parameter(alias = "package", required = true)
    private String packageName;

    /** The class for functions and constants. Default: named after the first header. */
    @Parameter(alias = "class")
    private @Nullable String className;

    /** The libraries that hold the functions, such as z. Default: those that are loaded. */
    @Parameter(alias = "library")
    private List<String> libraries = List.of();

    /** Names or globs of structs and unions. If nothing is named, all that the headers declare is generated. */
    @Parameter(alias = "type")
    private List<String> types = List.of();

    /** Names or globs of functions, constants, variables and callbacks, from included headers too. */
    @Parameter(alias = "symbol")
    private List<String> symbols = List.of();

    /** Included headers, or folders of them, whose declarations are generated too. */
    @Parameter
    private List<File> also = List.of();

    /** Names or globs of the functions and callbacks that get an overload which captures errno and GetLastError. */
    @Parameter(alias = "capture-errno")
    private List<String> captureErrno = List.of();

    @Inject
    public GenerateMojo(ToolchainManager toolchains) {
        super("generate", toolchains);
    }

    @Override
    Arguments prepare(Path jdkHome) throws IOException {
        Path sources = Path.of(project.getBuild().getDirectory(), "generated-sources", "truesize-" + executionId);
        // The class of a type that has left the header must not go on compiling.
        FileUtils.deleteDirectory(sources.toFile());
        project.addCompileSourceRoot(sources.toString());
        // The generated code needs a newer compiler than a build on JDK 17 has, so the pom is told where one is.
        project.getProperties().setProperty("truesize.jdk", jdkHome.toString());
        return new Arguments()
                .option("--output", sources)
                .option("--package", packageName)
                .option("--class", className)
                .each("--library", libraries)
                .each("--type", types)
                .each("--symbol", symbols)
                .each("--also", also)
                .each("--capture-errno", captureErrno);
    }
}
