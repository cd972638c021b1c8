package dev.truesize.read.jvm;

import com.google.gson.Gson;
import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.read.jvm.sandbox.DisarmingLoader;
import dev.truesize.read.jvm.sandbox.ReaderRequest;
import dev.truesize.read.jvm.sandbox.Substitutes;
import dev.truesize.read.jvm.style.BindingCollector;
import dev.truesize.toolchain.Toolchain;
import java.io.IOException;
import java.lang.constant.ConstantDescs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** The program that {@code ClassPathReader} starts. Its arguments are the files of the request, the answer and its progress. */
public final class ReaderMain {
    /** The exit code after a class took too long. */
    public static final int HUNG = 75;

    private final ReaderRequest request;
    private final Path progress;
    private volatile long deadline = Long.MAX_VALUE;

    private ReaderMain(ReaderRequest request, Path progress) {
        this.request = request;
        this.progress = progress;
    }

    public static void main(String[] args) throws IOException {
        ReaderRequest request = new Gson().fromJson(Files.readString(Path.of(args[0])), ReaderRequest.class);
        Files.writeString(Path.of(args[1]), new Gson().toJson(new ReaderMain(request, Path.of(args[2])).read()));
        // An initialiser may have left threads or shutdown hooks behind.
        Runtime.getRuntime().halt(0);
    }

    private LoadedBindings read() throws IOException {
        Thread reading = Thread.currentThread();
        Thread.ofPlatform().daemon().start(() -> watch(reading));
        Substitutes.poseAs(request.platform());
        try (DisarmingLoader loader = new DisarmingLoader(request)) {
            reading.setContextClassLoader(loader);
            BindingCollector collector = new BindingCollector(
                    loader, request.classPath().stream().map(Path::of).toList());
            for (JavaClass one : request.classes()) {
                String obstacle = request.blocked().get(one.name());
                if (obstacle != null) {
                    collector.skip(one, obstacle);
                } else {
                    Files.writeString(progress, one.name());
                    deadline = System.currentTimeMillis() + request.patienceMillis();
                    collector.read(one);
                }
            }
            deadline = Long.MAX_VALUE;
            return collector.result();
        }
    }

    /** No thread can be stopped, so this ends the JVM, and names the class for the next one to leave out. */
    private void watch(Thread reading) {
        while (System.currentTimeMillis() < deadline) {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        Arrays.stream(reading.getStackTrace())
                .filter(frame ->
                        frame.getMethodName().equals(ConstantDescs.CLASS_INIT_NAME) && frame.getModuleName() == null)
                .findFirst()
                .ifPresent(frame -> Toolchain.writeFile(progress, frame.getClassName()));
        Runtime.getRuntime().halt(HUNG);
    }
}
