package dev.truesize.toolchain.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Owns the temporary files and child processes of one run, and leaves none behind, even after Ctrl-C. */
public final class Workspace implements AutoCloseable {
    private final Host host;
    private final Duration timeout;
    private final Consumer<String> progress;
    private final Set<Child> children = new HashSet<>();
    private final Map<Map.Entry<Path, String>, Path> versions = new HashMap<>();
    private volatile boolean interrupted;
    private final Thread onExit = new Thread(() -> {
        interrupted = true;
        cleanUp();
    });
    private @Nullable Path folder;
    private int filesMade;
    private boolean closed;

    public Workspace(Host host, Duration timeout) {
        this(host, timeout, _ -> {});
    }

    public Workspace(Host host, Duration timeout, Consumer<String> progress) {
        this.host = host;
        this.progress = progress;
        this.timeout = timeout;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    public Host host() {
        return host;
    }

    /** The time limit of each process. */
    public Duration timeout() {
        return timeout;
    }

    /** Tells a person who is watching what a slow tool is doing. */
    public void progress(String status) {
        progress.accept(status);
    }

    /** Whether the JVM was told to end, and so has taken the files and processes from under the run. */
    public boolean wasInterrupted() {
        return interrupted;
    }

    /** A path that nothing else uses, ending in {@code name}. */
    public synchronized Path newFile(String name) {
        requireOpen();
        try {
            if (folder == null) {
                folder = Files.createTempDirectory(host.temporaryFolder(), "truesize-");
            }
            return Files.createDirectory(folder.resolve(Integer.toString(filesMade++)))
                    .resolve(name);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot make a temporary folder in " + host.temporaryFolder() + " (TMPDIR)", e);
        }
    }

    public Path write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    public synchronized Path write(String name, byte[] content) {
        try {
            return Files.write(newFile(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write a temporary file", e);
        }
    }

    /** As {@link #write}, but all who give the same file and content share one copy. {@code bytes} has a character for each. */
    public synchronized Path writeVersionOf(Path file, String bytes) {
        return versions.computeIfAbsent(
                Map.entry(file, bytes), _ -> write("edited", bytes.getBytes(StandardCharsets.ISO_8859_1)));
    }

    public Child.Result run(List<String> command) {
        return start(command, Map.of()).await();
    }

    /** Runs a step whose output is too large to keep whole. */
    public Child.Result run(List<String> command, Child.OutputReader reader) {
        return start(command, Map.of(), timeout, false, reader).await();
    }

    /** Runs a step that has a time limit of its own. */
    public Child.Result run(List<String> command, Duration limit) {
        return start(command, Map.of(), limit, false, null).await();
    }

    /** The first line that a command prints, if it succeeds. */
    public Optional<String> ask(String... command) {
        return host.program(command[0])
                .map(program -> run(Stream.concat(
                                Stream.of(program.toString()),
                                Arrays.stream(command).skip(1))
                        .toList()))
                .filter(Child.Result::succeeded)
                .map(result -> result.output().lines().findFirst().orElse("").strip());
    }

    public Child start(List<String> command, Map<String, String> moreEnvironment) {
        return start(command, moreEnvironment, timeout, false, null);
    }

    public Conversation converse(List<String> command) {
        return converse(command, Map.of());
    }

    public Conversation converse(List<String> command, Map<String, String> moreEnvironment) {
        return new Conversation(start(command, moreEnvironment, timeout, true, null));
    }

    private synchronized Child start(
            List<String> command,
            Map<String, String> moreEnvironment,
            Duration limit,
            boolean converses,
            Child.@Nullable OutputReader reader) {
        requireOpen();
        if (host.program(command.getFirst()).isEmpty()) {
            throw new ToolException("cannot start " + command.getFirst() + ": there is no such program");
        }
        Map<String, String> environment = new HashMap<>(host.environment());
        environment.putAll(moreEnvironment);
        Runnable afterExit = () -> {};
        if (OutputGuard.isWatching() && !converses) {
            OutputGuard.reading(Path.of(command.getFirst()));
            IncludeLog log = new IncludeLog(write("includes", ""));
            environment.putAll(log.environment());
            afterExit = log::report;
        }
        if (folder != null) {
            // A compiler that is killed cannot remove its own temporary files.
            environment.put("TMPDIR", folder.toString());
        }
        children.removeIf(Child::isFinished);
        Child child =
                new Child(command, environment, limit, afterExit, converses ? null : ProcessGroups.of(host), reader);
        children.add(child);
        return child;
    }

    @Override
    public void close() {
        cleanUp();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException _) {
            // The JVM is already exiting, and the hook finds nothing left to do.
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    private synchronized void cleanUp() {
        closed = true;
        children.forEach(Child::kill);
        if (folder != null) {
            delete(folder.toFile());
        }
    }

    private static void delete(File file) {
        File[] entries = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (entries != null) {
            Arrays.stream(entries).forEach(Workspace::delete);
        }
        file.delete();
    }
}
