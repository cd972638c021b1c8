package dev.truesize.toolchain.process;

import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The machine that truesize runs on.
 *
 * @param root where system folders such as {@code /usr} are looked for
 */
public record Host(String osName, String osArch, Map<String, String> environment, Path root) {
    public Host {
        environment = Map.copyOf(environment);
    }

    public static Host current() {
        return new Host(System.getProperty("os.name"), System.getProperty("os.arch"), System.getenv(), Path.of("/"));
    }

    /** What this JVM was built for. Under Rosetta that is x86_64, whatever the processor. */
    public Target target() {
        return knownTarget()
                .orElseThrow(() -> new InputException(
                        "this host (" + osName + " on " + osArch + ") is not a known target; name one with --target"));
    }

    /** A JVM does not say which C library it has. Alpine is the system that has musl. */
    public Optional<Target> knownTarget() {
        return Targets.ofJvm(isLinux() && Files.exists(root.resolve("etc/alpine-release")) ? "musl" : osName, osArch);
    }

    public boolean is(Target target) {
        return knownTarget().filter(target::equals).isPresent();
    }

    /** This machine, in the words of a recording. */
    public Map<String, String> description() {
        return new TreeMap<>(Map.of("os", osName + " " + System.getProperty("os.version"), "cpu", osArch));
    }

    public boolean isMac() {
        return osName.startsWith("Mac");
    }

    public boolean isLinux() {
        return osName.equals("Linux");
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public Path temporaryFolder() {
        return Path.of(variable("TMPDIR").orElse(System.getProperty("java.io.tmpdir")))
                .toAbsolutePath();
    }

    /** Finds a program by its path, or on PATH by its bare name. */
    public Optional<Path> program(String name) {
        Stream<Path> candidates =
                name.contains("/") ? Stream.of(Path.of(name)) : searchPath().map(folder -> folder.resolve(name));
        return candidates
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(Path::toAbsolutePath);
    }

    Stream<Path> searchPath() {
        return variable("PATH").stream()
                .flatMap(path -> Arrays.stream(path.split(File.pathSeparator)))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of);
    }

    /** The entries of a folder whose names start with a prefix; none if there is no such folder. */
    public static List<Path> entries(Path folder, String prefix) {
        String[] names = folder.toFile().list((_, name) -> name.startsWith(prefix));
        return names == null
                ? List.of()
                : Arrays.stream(names).sorted().map(folder::resolve).toList();
    }
}
