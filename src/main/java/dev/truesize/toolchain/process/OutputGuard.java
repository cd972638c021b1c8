package dev.truesize.toolchain.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stops a run that would write over a file that it reads, under whatever name or link.
 *
 * <p>Inputs turn up anywhere and on any thread: in a folder, a configuration or an include. So, as with a file lock, a
 * guard holds for the whole process while it is open.
 */
public final class OutputGuard implements AutoCloseable {
    private static final Set<OutputGuard> OPEN = ConcurrentHashMap.newKeySet();

    /** Outputs and inputs are both identified by their {@link BasicFileAttributes#fileKey}. */
    private final Map<Object, Path> outputs = new HashMap<>();

    private final Set<Object> inputs = ConcurrentHashMap.newKeySet();

    /** Guards these files and folders. One that is not there yet cannot be an input, and costs nothing. */
    public OutputGuard(Collection<Path> paths) {
        paths.forEach(path -> keyOf(path).ifPresent(key -> outputs.put(key, path)));
        if (paths.stream().anyMatch(path -> Files.isRegularFile(path) || Files.isDirectory(path))) {
            OPEN.add(this);
        }
    }

    /** Call before reading a file. The refusal is no InputException, which would only skip a file that was found. */
    public static void reading(Path file) {
        for (OutputGuard guard : OPEN) {
            keyOf(file).ifPresent(key -> {
                guard.inputs.add(key);
                Path output = guard.outputs.get(key);
                if (output != null) {
                    throw refusal(output);
                }
            });
        }
    }

    /** Call before writing a file of an output folder, whose name was not known when the inputs were read. */
    public static void writing(Path file) {
        if (keyOf(file)
                .filter(key -> OPEN.stream().anyMatch(guard -> guard.inputs.contains(key)))
                .isPresent()) {
            throw refusal(file);
        }
    }

    public static boolean isWatching() {
        return !OPEN.isEmpty();
    }

    @Override
    public void close() {
        OPEN.remove(this);
    }

    /** Empty for a device or a pipe, which writing does not replace. */
    private static Optional<Object> keyOf(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.isRegularFile() ? Optional.ofNullable(attributes.fileKey()) : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private static UncheckedIOException refusal(Path output) {
        return new UncheckedIOException(
                "will not write over " + output,
                new FileSystemException(null, null, "it is an input of this run. Choose another place for the output"));
    }
}
