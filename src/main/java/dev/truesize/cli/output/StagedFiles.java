package dev.truesize.cli.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Files that are written beside their places, and moved there once all are whole. Closing removes what was not committed. */
final class StagedFiles implements AutoCloseable {
    private final Map<Path, Path> partialByPlace = new LinkedHashMap<>();
    private final List<Path> made = new ArrayList<>();

    void makeFolder(Path folder) throws IOException {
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
        boolean exists = Files.exists(file);
        if (exists && !Files.isRegularFile(file)) {
            return Files.newOutputStream(file);
        }
        Path place = exists ? file.toRealPath() : file;
        Path partial = place.resolveSibling(
                ".truesize-" + ProcessHandle.current().pid() + "-" + System.nanoTime() + "-" + made.size());
        partial.toFile().deleteOnExit();
        made.add(partial);
        partialByPlace.put(place, partial);
        return Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW);
    }

    void commit() throws IOException {
        for (Map.Entry<Path, Path> file : partialByPlace.entrySet()) {
            if (Files.exists(file.getKey())) {
                Files.setPosixFilePermissions(file.getValue(), Files.getPosixFilePermissions(file.getKey()));
            }
        }
        for (Map.Entry<Path, Path> file : partialByPlace.entrySet()) {
            Files.move(file.getValue(), file.getKey(), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** What was committed stays: its partial file is gone, and its folders are not empty. */
    @Override
    public void close() {
        made.reversed().forEach(path -> path.toFile().delete());
    }
}
