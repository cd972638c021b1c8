package dev.truesize.testing.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A program that a browser test started, and ends with all its children. */
record Running(Process process) implements AutoCloseable {
    static Running start(ProcessBuilder builder) {
        try {
            return new Running(builder.redirectErrorStream(true).start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the first such line of output. The rest is read and dropped, so that the program never blocks. */
    String awaitLine(Predicate<String> wanted) {
        CompletableFuture<String> found = new CompletableFuture<>();
        BufferedReader output = process.inputReader(UTF_8);
        Thread.startVirtualThread(() -> {
            try {
                output.lines().filter(wanted).forEach(found::complete);
                found.completeExceptionally(new IllegalStateException("the program ended before it was ready"));
            } catch (UncheckedIOException closed) {
                found.completeExceptionally(closed);
            }
        });
        return found.orTimeout(Driver.PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    /** The address of the WebSocket that the program announces. */
    String awaitSocket() {
        String line = awaitLine(text -> text.contains("ws://"));
        return line.substring(line.indexOf("ws://"));
    }

    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
