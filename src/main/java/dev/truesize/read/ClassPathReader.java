package dev.truesize.read;

import com.google.gson.Gson;
import dev.truesize.model.InputException;
import dev.truesize.model.Scalar;
import dev.truesize.read.jvm.ReaderMain;
import dev.truesize.read.jvm.ReaderRequest;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Child;
import dev.truesize.toolchain.UserFiles;
import dev.truesize.toolchain.Workspace;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts the JVM that loads a user's classes. Their initialisers can hang or crash, and run only once in a JVM. */
public final class ClassPathReader {
    private ClassPathReader() {}

    /** Reads the {@code named} layouts, and with {@code discover} all others too. */
    public static LoadedLayouts load(
            List<Path> classPath, Target target, List<String> named, boolean discover, Workspace workspace) {
        ReaderRequest request = new ReaderRequest(
                classPath.stream().map(Path::toString).toList(),
                osName(target),
                osArch(target),
                (int) target.shapeOf(Scalar.LONG).size(),
                target.pointerSize(),
                target.os().isWindows() ? 2 : 4,
                named,
                discover);
        Path question = workspace.write("request.json", new Gson().toJson(request));
        Path answer = question.resolveSibling("answer.json");
        Path folder = question.resolveSibling("");
        // The rewritten classes carry no stack maps, and verifying would load dependencies that may be absent.
        Child.Result result = workspace.run(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + folder.resolve("crash.log"),
                "-Xmx1g",
                "-Djava.io.tmpdir=" + folder,
                "-Djava.awt.headless=true",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                origin(ReaderMain.class) + File.pathSeparator + origin(Gson.class),
                ReaderMain.class.getName(),
                question.toString(),
                answer.toString()));
        if (!result.succeeded() || !Files.exists(answer)) {
            String cause = result.errors()
                    .lines()
                    .filter(line -> !line.contains("warning: ") && !line.isBlank())
                    .findFirst()
                    .orElse("the JVM ended with code " + result.exitCode());
            throw new InputException("cannot load the classes as on " + target + ": " + cause);
        }
        return new Gson().fromJson(UserFiles.text(answer), LoadedLayouts.class);
    }

    private static String osName(Target target) {
        return switch (target.os()) {
            case MACOS -> "Mac OS X";
            case WINDOWS, MINGW -> "Windows 11";
            case LINUX, IOS, WATCHOS -> target.os().title();
        };
    }

    private static String osArch(Target target) {
        return switch (target.arch()) {
            case ARM64 -> "aarch64";
            case X86_64 -> target.os().isApple() ? "x86_64" : "amd64";
            case ARMV7 -> "arm";
            case I386, ARM64_32 -> target.arch().label();
        };
    }

    private static Path origin(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
