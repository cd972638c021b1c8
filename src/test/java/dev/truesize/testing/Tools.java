package dev.truesize.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.model.declared.Declarations;
import dev.truesize.read.DeclarationReader;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Clang;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomSuite;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The tools and files that tests need. */
public final class Tools {
    public static final Target HOST = Host.current().target();

    private Tools() {}

    /** On a user's machine a missing tool skips the test. In CI it fails it. */
    public static void need(boolean present, String tool) {
        if ("true".equals(System.getenv("CI"))) {
            assertThat(present).as("%s is missing", tool).isTrue();
        }
        Assumptions.assumeTrue(present, tool + " is missing");
    }

    public static Path program(String name) {
        Optional<Path> found = Host.current().program(name);
        need(found.isPresent(), name);
        return found.orElseThrow();
    }

    public static Path installed(String path, String debianPackage) {
        needLinux();
        need(Files.exists(Path.of(path)), debianPackage);
        return Path.of(path);
    }

    public static void needLinux() {
        Assumptions.assumeTrue(Host.current().isLinux(), "this needs Linux");
    }

    /** Apple's own headers: Xcode's on a Mac, and those bundled with zig elsewhere. */
    public static void needAppleHeaders() {
        need(Host.current().isMac() || SystemHeaders.zigLibc(Host.current()).isPresent(), "zig");
    }

    /** A Mac has those of Linux only from zig. */
    public static void needHeaders(Target target) {
        need(
                with(toolchain -> toolchain.installedHeaders(target).kind() != SystemHeaders.Kind.NONE),
                "a C library's headers for " + target + " (zig has them)");
    }

    /** Those of the GCC that clang links with, which is the newest installed and need not be {@code gcc}. */
    public static Path gnuObjCHeaders() {
        needLinux();
        Path folder = Path.of(
                        succeed(clang().executable(), "-print-libgcc-file-name").strip())
                .resolveSibling("include");
        need(Files.exists(folder.resolve("objc/runtime.h")), "libobjc-dev");
        return folder;
    }

    public static void needExecution(Target target) {
        Assumptions.assumeTrue(
                target.os() == HOST.os(), "this needs " + target.os().title());
        needBackEnd(target);
        need(
                with(toolchain -> Execution.of(target, toolchain) instanceof Execution.Possible),
                "an emulator and C library for " + target);
    }

    /** Skips a test that compiles object code for a processor that this clang was built without. */
    public static void needBackEnd(Target target) {
        Assumptions.assumeTrue(hasBackEnd(target), "this clang has no back end for " + target);
    }

    /** For a test that loops over targets. In CI only Apple's clang, or its stand-in, may lack a back end. */
    public static boolean hasBackEnd(Target target) {
        boolean present = with(toolchain -> toolchain.hasBackEnd(target));
        if (!present && "true".equals(System.getenv("CI"))) {
            assertThat(isAppleClang())
                    .as("clang's back end for %s is missing", target)
                    .isTrue();
        }
        return present;
    }

    /** True for the stand-in of {@code verify-scripts/stand-in-clang.sh} too. */
    public static boolean isAppleClang() {
        return with(WitnessCompiler::standard).version().startsWith("Apple clang");
    }

    public static <T> T with(Function<Toolchain, T> work) {
        return with(Host.current(), work);
    }

    public static <T> T with(Host host, Function<Toolchain, T> work) {
        try (Workspace workspace = new Workspace(host, Duration.ofMinutes(5))) {
            return work.apply(new Toolchain(workspace, Map.of()));
        }
    }

    /** A program that is installed beside clang, such as {@code llvm-ar}. */
    public static Path llvm(String tool) {
        return installed(clang().executable().resolveSibling(tool).toString(), "llvm");
    }

    public static Clang clang() {
        return with(Toolchain::clang);
    }

    public static Child.Result exec(Host host, Object... command) {
        return with(
                host,
                toolchain ->
                        toolchain.workspace().run(words(Arrays.asList(command)).toList()));
    }

    /** Runs a command that must succeed, and returns its output. */
    public static String succeed(Object... command) {
        Child.Result result = exec(Host.current(), command);
        assertThat(result.exitCode())
                .as("%s%s", result.output(), result.errors())
                .isZero();
        return result.output();
    }

    /** Runs clang for a target, with that target's headers. */
    public static String clang(Target target, Object... args) {
        List<String> headers = with(toolchain -> toolchain.headers(target).flags());
        return succeed(clang().executable(), "--target=" + target.triple(), headers, List.of(args));
    }

    public static Path resource(String name) {
        return Path.of("src/test/resources", name);
    }

    /** A released jar, which Maven copies here before the tests. */
    public static Path corpus(String name) {
        Path jar = Path.of("target/corpus", name + ".jar");
        need(Files.exists(jar), jar.toString());
        return jar;
    }

    /** JNR-FFI, and all that it needs to make calls. */
    public static List<Path> jnr() {
        return Stream.of("jnr-ffi", "jffi", "jffi-native", "jnr-x86asm", "jnr-a64asm", "asm")
                .map(Tools::corpus)
                .toList();
    }

    /** Compiles the Java files below a folder with every lint as an error, and returns the folder of classes. */
    public static Path javac(Path sources, String... moreOptions) {
        Path classes = sources.resolveSibling(sources.getFileName() + "-classes");
        List<String> arguments =
                new ArrayList<>(List.of("-Xlint:all", "-Werror", "-proc:none", "-d", classes.toString()));
        arguments.addAll(List.of(moreOptions));
        try (Stream<Path> files = Files.walk(sources)) {
            files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        StringWriter messages = new StringWriter();
        int exitCode = java.util.spi.ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(new PrintWriter(messages), new PrintWriter(messages), arguments.toArray(String[]::new));
        assertThat(exitCode).as("%s", messages).isZero();
        return classes;
    }

    /** Where a class of this JVM came from. */
    public static Path origin(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** The model of a source text. */
    public static Declarations declarations(String source, Target target) {
        return with(toolchain -> new DeclarationReader(
                        ReadRequest.of(new Input.Text("t.h", source), List.of()), toolchain, _ -> {})
                .read(target)
                .declarations());
    }

    /** The random source that this machine's clang takes. */
    public static Dialect dialect() {
        return with(
                toolchain -> RandomSuite.dialectFor(List.of(toolchain.clang().executable()), toolchain));
    }

    public static List<Path> cases(String extension) {
        return Arrays.stream(resource("cases").toFile().listFiles())
                .map(File::toPath)
                .filter(file -> file.toString().endsWith(extension))
                .sorted()
                .toList();
    }

    /** The rows of a tab-separated resource, without its header. */
    public static List<List<String>> table(String name) {
        return read(resource(name))
                .lines()
                .skip(1)
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path script(Path file, String body) {
        assertThat(write(file, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true))
                .isTrue();
        return file;
    }

    /** A compiler that is clang with one more flag. */
    public static Path clangWith(Path folder, String flags) {
        return script(
                folder.resolve("cc"),
                "exec '" + clang().executable() + "' \"$@\" -Wno-unused-command-line-argument " + flags);
    }

    /** Arguments as strings, with collections spread out at any depth. */
    static Stream<String> words(Object argument) {
        return argument instanceof Collection<?> many
                ? many.stream().flatMap(Tools::words)
                : Stream.of(String.valueOf(argument));
    }

    public static List<Path> filesUnder(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
