package dev.truesize.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecutionException;

/** Finds a JDK that can run truesize, without starting any. The usual places are those of {@code find-jdk.sh}. */
final class JdkFinder {
    static final int OLDEST = 25;
    private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"?(\\d{1,4})");

    private JdkFinder() {}

    /** The JDK that the user named is never passed over for another. */
    static Path named(Path home) throws MojoExecutionException {
        if (!isNewEnough(home)) {
            throw new MojoExecutionException(
                    "truesize.jdk is " + home + ", which is not the home of a JDK " + OLDEST + " or newer");
        }
        return home;
    }

    static Path find(List<Path> toolchains) throws MojoExecutionException {
        Path user = Path.of(System.getProperty("user.home"));
        Path cache = variable("XDG_CACHE_HOME").findFirst().orElse(user.resolve(".cache"));
        return Stream.of(
                        toolchains.stream(),
                        Stream.of(Path.of(System.getProperty("java.home"))),
                        variable("JAVA_HOME"),
                        below(Path.of("/usr/lib/jvm"), ""),
                        below(Path.of("/Library/Java/JavaVirtualMachines"), "Contents/Home"),
                        below(user.resolve("Library/Java/JavaVirtualMachines"), "Contents/Home"),
                        below(Path.of("/opt/homebrew/opt"), "libexec/openjdk.jdk/Contents/Home"),
                        below(Path.of("/usr/local/opt"), "libexec/openjdk.jdk/Contents/Home"),
                        below(user.resolve(".sdkman/candidates/java"), ""),
                        below(user.resolve(".jdks"), ""),
                        Stream.of(cache.resolve("truesize/jdk/lib/jvm")))
                .flatMap(homes -> homes)
                .filter(JdkFinder::isNewEnough)
                .findFirst()
                .orElseThrow(() -> new MojoExecutionException("truesize found no JDK " + OLDEST
                        + " or newer. Install one, and if need be name it in toolchains.xml or with -Dtruesize.jdk=DIR."
                        + " The rest of the build keeps its own JDK"));
    }

    private static Stream<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of).stream();
    }

    private static Stream<Path> below(Path folder, String home) {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .sorted()
                .map(entry -> entry.toPath().resolve(home));
    }

    private static boolean isNewEnough(Path home) {
        try {
            Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
            return version.find()
                    && Integer.parseInt(version.group(1)) >= OLDEST
                    && Files.isExecutable(home.resolve("bin/java"));
        } catch (IOException unreadable) {
            return false;
        }
    }
}
