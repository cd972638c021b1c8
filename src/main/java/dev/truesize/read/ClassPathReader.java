package dev.truesize.read;

import com.google.gson.Gson;
import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.model.InputException;
import dev.truesize.model.Scalar;
import dev.truesize.read.jvm.ReaderMain;
import dev.truesize.read.jvm.sandbox.ReaderRequest;
import dev.truesize.read.jvm.scan.ClassScan;
import dev.truesize.target.Arch;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.toolchain.process.Workspace;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts the JVM that loads a user's classes. Their initialisers can hang or crash, and run only once in a JVM. */
public final class ClassPathReader {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int MAX_BLOCKED_CLASSES = 20;

    private ClassPathReader() {}

    /** The classes that may hold bindings. None is loaded. */
    public static List<JavaClass> scan(List<Path> classPath) {
        return ClassScan.of(classPath);
    }

    /** When a class hangs or ends the JVM, another JVM is started without that class. */
    public static LoadedBindings load(
            List<Path> classPath, List<JavaClass> classes, Target target, Workspace workspace) {
        long patience = Math.min(PATIENCE.toMillis(), workspace.timeout().toMillis() / 2);
        return load(classPath, classes, target, workspace, patience);
    }

    /** {@code patience} is the milliseconds that one class may take. */
    static LoadedBindings load(
            List<Path> classPath, List<JavaClass> classes, Target target, Workspace workspace, long patience) {
        ReaderRequest.Platform platform = new ReaderRequest.Platform(
                osName(target),
                osArch(target),
                target.pointerSize(),
                (int) target.shapeOf(Scalar.LONG).size(),
                target.os().isWindows() ? 2 : 4,
                (int) target.shapeOf(Scalar.LONG_LONG).align(),
                target.isBigEndian());
        Map<String, String> blocked = new HashMap<>();
        boolean hung = false;
        while (true) {
            Path question = workspace.write(
                    "request.json",
                    new Gson()
                            .toJson(new ReaderRequest(
                                    classPath.stream().map(Path::toString).toList(),
                                    platform,
                                    classes,
                                    blocked,
                                    patience)));
            Path answer = question.resolveSibling("answer.json");
            Path progress = question.resolveSibling("progress");
            Child.Result result = workspace.run(command(question, answer, progress));
            if (result.succeeded() && Files.exists(answer)) {
                LoadedBindings loaded = new Gson().fromJson(UserFiles.text(answer), LoadedBindings.class);
                return new LoadedBindings(
                        loaded.layouts(), loaded.constants(), loaded.calls(), loaded.failedInitialisers(), hung);
            }
            hung |= result.exitCode() == ReaderMain.HUNG;
            String cause = result.exitCode() == ReaderMain.HUNG
                    ? "loading it did not finish in %.1f s".formatted(patience / 1000.0)
                    : "loading it ended the JVM";
            if (!Files.exists(progress)
                    || blocked.size() == MAX_BLOCKED_CLASSES
                    || blocked.put(UserFiles.text(progress), cause) != null) {
                throw new InputException("cannot load the classes as on " + target + ": "
                        + result.errors()
                                .lines()
                                .filter(line -> !line.contains("warning: ") && !line.isBlank())
                                .findFirst()
                                .orElse(cause));
            }
        }
    }

    /** The rewritten classes carry no stack maps, and verifying would load dependencies that may be absent. */
    private static List<String> command(Path question, Path answer, Path progress) {
        Path folder = question.resolveSibling("");
        return List.of(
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
                "-Djna.tmpdir=" + folder,
                "-Djava.awt.headless=true",
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.foreign.layout=ALL-UNNAMED",
                "-cp",
                origin(ReaderMain.class) + File.pathSeparator + origin(Gson.class),
                ReaderMain.class.getName(),
                question.toString(),
                answer.toString(),
                progress.toString());
    }

    private static String osName(Target target) {
        return switch (target.os()) {
            case MACOS -> "Mac OS X";
            case WINDOWS, MINGW -> "Windows 11";
            case ANDROID -> "Linux";
            default -> target.os().title();
        };
    }

    private static String osArch(Target target) {
        return target.os().isApple() && target.arch() == Arch.X86_64
                ? "x86_64"
                : target.os().isWindows() && target.arch() == Arch.I386
                        ? "x86"
                        : target.arch().names().jvm();
    }

    private static Path origin(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
