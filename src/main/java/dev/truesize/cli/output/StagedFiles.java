package dev.truesize.cli.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Files that are written beside their places, and put there once all are whole. A signal that ends the JVM comes either
 * before any is put in place or after all are. Closing removes what was not committed.
 */
final class StagedFiles implements AutoCloseable {
    private final List<Staged> files = new ArrayList<>();
    private final List<Path> made = new ArrayList<>();
    private final Thread onExit = new Thread(this::discard);
    private boolean discarded;

    /** {@code renames} is false where a new file would lose the old one's owner or its other hard links. */
    private record Staged(Path place, Path partial, boolean renames) {}

    /** {@code content} is null if there was no such file. */
    private record Replaced(Path place, @Nullable ByteBuffer content) {}

    StagedFiles() {
        try {
            Runtime.getRuntime().addShutdownHook(onExit);
        } catch (IllegalStateException _) {
            discarded = true;
        }
    }

    synchronized void makeFolder(Path folder) throws IOException {
        requireRunning();
        if (Files.isDirectory(folder)) {
            return;
        }
        if (Files.exists(folder)) {
            throw new FileSystemException(null, null, folder + " is a file, not a folder");
        }
        makeFolder(requireNonNull(folder.toAbsolutePath().getParent()));
        // Not createDirectory: "new/.." is there as soon as "new" is.
        Files.createDirectories(folder);
        made.add(folder);
    }

    /** A device or a pipe cannot be replaced, and is opened itself. */
    OutputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(null, null, "it is a folder");
        }
        return Files.exists(file) && !Files.isRegularFile(file) ? Files.newOutputStream(file) : openBeside(file);
    }

    private synchronized OutputStream openBeside(Path file) throws IOException {
        requireRunning();
        boolean exists = Files.exists(file);
        Path place = exists
                ? file.toRealPath()
                : Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
        Path partial = place.resolveSibling(
                ".truesize-" + ProcessHandle.current().pid() + "-" + System.nanoTime() + "-" + made.size());
        made.add(partial);
        if (exists) {
            // Only a copy gets the old file's access control list and extended attributes.
            Files.copy(place, partial, StandardCopyOption.COPY_ATTRIBUTES)
                    .toFile()
                    .setWritable(true);
        }
        OutputStream stream = Files.newOutputStream(
                partial, exists ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.CREATE_NEW);
        files.add(new Staged(place, partial, !exists || imitate(place, partial)));
        return stream;
    }

    /** Gives the new file the old one's owner and mode. Returns whether it can then take its place unnoticed. */
    private static boolean imitate(Path old, Path partial) throws IOException {
        Map<String, Object> was = Files.readAttributes(old, "unix:uid,gid,mode,nlink");
        try {
            for (String attribute : List.of("uid", "gid", "mode")) {
                Files.setAttribute(partial, "unix:" + attribute, was.get(attribute));
            }
        } catch (FileSystemException _) {
            return false;
        }
        return Integer.valueOf(1).equals(was.get("nlink"));
    }

    /** If one file cannot be put in place, those before it get their old content back. */
    synchronized void commit() throws IOException {
        requireRunning();
        Deque<Replaced> replaced = new ArrayDeque<>();
        try {
            for (Staged file : files) {
                Replaced old = new Replaced(file.place(), Files.exists(file.place()) ? contentOf(file.place()) : null);
                if (file.renames()) {
                    Files.move(file.partial(), file.place(), StandardCopyOption.ATOMIC_MOVE);
                    replaced.push(old);
                } else {
                    replaced.push(old);
                    overwrite(file.place(), contentOf(file.partial()));
                }
            }
        } catch (IOException failure) {
            replaced.forEach(file -> restore(file, failure));
            throw failure;
        }
    }

    private static void restore(Replaced file, IOException cause) {
        try {
            if (file.content() == null) {
                Files.delete(file.place());
            } else {
                overwrite(file.place(), file.content());
            }
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
    }

    private static ByteBuffer contentOf(Path file) throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(file));
    }

    /** The file is cut to its length last, so that it is never empty. */
    private static void overwrite(Path file, ByteBuffer content) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(file, StandardOpenOption.WRITE)) {
            while (content.hasRemaining()) {
                channel.write(content);
            }
            channel.truncate(content.limit());
        }
    }

    private void requireRunning() {
        if (discarded) {
            throw new CancellationException();
        }
    }

    /** What was committed stays: its partial file is gone, and its folders are not empty. */
    private synchronized void discard() {
        discarded = true;
        made.reversed().forEach(path -> path.toFile().delete());
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException _) {
            // The JVM is already exiting, and the hook finds nothing left to do.
        }
    }
}
