package dev.truesize.toolchain.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A child process and its descendants, held to limits of time, memory and output. */
public final class Child {
    private static final int MAX_OUTPUT = 512 << 20;
    private static final int MAX_ERRORS = 1 << 20;
    private static final long MAX_RESIDENT_KIB = 4L << 20;
    private static final long WATCH_MILLIS = 200;
    private static final int ENDED_BY_SIGNAL = 128;
    private static final int ENDED_BY_SIGINT = 130;
    private static final Duration KILL_LIMIT = Duration.ofSeconds(10);

    private final String name;
    private final Process process;
    private final @Nullable ProcessGroups groups;
    private final Duration timeout;
    private volatile long deadline;
    private final Runnable afterExit;
    private final FutureTask<String> output;
    private final FutureTask<String> errors;
    private volatile boolean finished;

    /** Turns what a process prints into a text of about {@code limit} characters at most. */
    public interface OutputReader {
        String read(InputStream stream, int limit) throws IOException;
    }

    /** How a process ended, and what it printed. */
    public record Result(int exitCode, String output, String errors) {
        public boolean succeeded() {
            return exitCode == 0;
        }

        /** The line that best says what went wrong. */
        public String complaint() {
            return errors.lines()
                    .filter(line -> line.contains("error")
                            || line.contains("undefined reference")
                            || line.endsWith(", referenced from:"))
                    .findFirst()
                    .or(() -> errors.lines().findFirst())
                    .orElse(
                            exitCode > ENDED_BY_SIGNAL
                                    ? "killed by signal " + (exitCode - ENDED_BY_SIGNAL)
                                    : "exit code " + exitCode);
        }
    }

    /**
     * @param groups null for the parser. The parser starts no process, so it needs no group, and its standard input and
     *     output are left to a {@link Conversation}
     * @param reader null to keep all of the standard output
     */
    Child(
            List<String> command,
            Map<String, String> environment,
            Duration timeout,
            Runnable afterExit,
            @Nullable ProcessGroups groups,
            @Nullable OutputReader reader) {
        boolean converses = groups == null;
        this.groups = groups;
        this.afterExit = afterExit;
        this.name = converses
                ? "the parser"
                : String.valueOf(Path.of(command.getFirst()).getFileName());
        this.timeout = timeout;
        this.deadline = System.nanoTime() + timeout.toNanos();
        ProcessBuilder builder = new ProcessBuilder(groups == null ? command : groups.asLeader(command));
        builder.environment().clear();
        builder.environment().putAll(environment);
        // Perl would warn, on the program's standard error, of a locale that is not installed.
        builder.environment().put("PERL_BADLANG", "0");
        try {
            process = builder.start();
            if (!converses) {
                process.getOutputStream().close();
            }
        } catch (IOException e) {
            throw new ToolException("cannot start " + command.getFirst() + ": " + e.getMessage(), e);
        }
        output = drain(
                converses ? InputStream.nullInputStream() : process.getInputStream(),
                MAX_OUTPUT,
                reader == null ? Child::readAll : reader);
        errors = drain(process.getErrorStream(), MAX_ERRORS, Child::readAll);
    }

    /** Waits for the end. Past a limit, kills the process and throws {@link ToolException}. */
    public Result await() {
        try {
            while (!process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                if (System.nanoTime() > deadline) {
                    throw new TimeoutException();
                }
                if (residentKib() > MAX_RESIDENT_KIB) {
                    throw new ToolException.OverLimit(name + " used more than 4 GiB of memory");
                }
            }
            // A terminal sends Ctrl-C to the parser too, which may hear it first.
            if (process.exitValue() == ENDED_BY_SIGINT) {
                throw new CancellationException();
            }
            afterExit.run();
            long left = Math.max(deadline - System.nanoTime(), TimeUnit.SECONDS.toNanos(1));
            Result result = new Result(
                    process.exitValue(),
                    output.get(left, TimeUnit.NANOSECONDS),
                    errors.get(left, TimeUnit.NANOSECONDS));
            // A program that crashed had no chance to end its own children.
            finished = result.exitCode() <= ENDED_BY_SIGNAL;
            return result;
        } catch (TimeoutException _) {
            throw new ToolException.OverLimit(
                    name + " did not finish in " + timeout.toSeconds() + " s (--timeout raises the limit)");
        } catch (ExecutionException e) {
            throw new ToolException("cannot read the output of " + name, e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            kill();
        }
    }

    OutputStream input() {
        return process.getOutputStream();
    }

    InputStream output() {
        return process.getInputStream();
    }

    void restartClock() {
        deadline = System.nanoTime() + timeout.toNanos();
    }

    void stopClock() {
        deadline = Long.MAX_VALUE;
    }

    /** Whether nothing is left to kill. */
    boolean isFinished() {
        return finished;
    }

    /** A second caller waits for the first, or the JVM could end between a process and its group. */
    synchronized void kill() {
        if (!finished) {
            // The process dies first, as it may not have made its group yet.
            process.destroyForcibly();
            if (groups != null) {
                killGroup(groups);
            }
            finished = true;
        }
    }

    private void killGroup(ProcessGroups groups) {
        try {
            // Unlike waitFor, join also waits on a thread that has been interrupted.
            new ProcessBuilder(groups.kill(process.pid()))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .completeOnTimeout(process, KILL_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (IOException _) {
            // The run is already failing, and its own error says more. The other children must still be killed.
        }
    }

    /** Linux says how much memory a process holds. Elsewhere only the time limit applies. */
    private long residentKib() {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException _) {
            return 0;
        }
    }

    private static String readAll(InputStream stream, int limit) throws IOException {
        return new String(stream.readNBytes(limit), UTF_8);
    }

    private static FutureTask<String> drain(InputStream stream, int limit, OutputReader reader) {
        FutureTask<String> task = new FutureTask<>(() -> {
            try (stream) {
                String text = reader.read(stream, limit);
                stream.transferTo(OutputStream.nullOutputStream());
                return text;
            }
        });
        Thread.ofPlatform().daemon().start(task);
        return task;
    }
}
