package dev.truesize.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.Consumer;

/** Writes reports, and does not let a failure to write pass unnoticed as {@link PrintWriter} would. */
final class Output {
    private static final int FILE_TYPE_MASK = 0xf000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xc000;

    private Output() {}

    /** A reader that has closed the pipe has all it wants, so that is no error. */
    static void toStream(OutputStream stream, Consumer<PrintWriter> report) {
        try {
            write(stream, report);
        } catch (IOException e) {
            if (!standardOutputIsPipe()) {
                throw new UncheckedIOException("cannot write the output", e);
            }
        }
    }

    /** Replaces the file in one step, so that a failure leaves what was there. */
    static void toFile(Path file, Consumer<PrintWriter> report) {
        try {
            if (Files.isDirectory(file)) {
                throw new FileSystemException(null, null, "it is a folder");
            }
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                try (OutputStream device = Files.newOutputStream(file)) {
                    write(device, report);
                }
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file, report);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file, e);
        }
    }

    /** Writes files into a folder, which is made if need be. */
    static void toFolder(Path folder, Map<String, String> files) {
        files.forEach((name, text) -> {
            Path file = folder.resolve(name).toAbsolutePath();
            try {
                Files.createDirectories(requireNonNull(file.getParent()));
            } catch (IOException e) {
                throw new UncheckedIOException("cannot make the folder " + file.getParent(), e);
            }
            toFile(file, out -> out.print(text));
        });
    }

    private static void replace(Path file, Consumer<PrintWriter> report) throws IOException {
        Path partial =
                file.resolveSibling(".truesize-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        partial.toFile().deleteOnExit();
        try {
            try (OutputStream stream = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
                write(stream, report);
            }
            if (Files.exists(file)) {
                Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(file));
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static void write(OutputStream stream, Consumer<PrintWriter> report) throws IOException {
        try {
            PrintWriter out = new PrintWriter(
                    new BufferedWriter(new OutputStreamWriter(new Unforgiving(stream), UTF_8), 1 << 16));
            report.accept(out);
            out.flush();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static boolean standardOutputIsPipe() {
        try {
            int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE_MASK;
            return type == PIPE || type == SOCKET;
        } catch (IOException _) {
            return false;
        }
    }

    /** Throws past the {@link PrintWriter} above it. */
    private static final class Unforgiving extends FilterOutputStream {
        Unforgiving(OutputStream stream) {
            super(stream);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
