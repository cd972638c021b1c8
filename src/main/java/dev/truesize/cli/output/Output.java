package dev.truesize.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.truesize.toolchain.process.OutputGuard;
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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Writes reports, and does not let a failure to write pass unnoticed as {@link PrintWriter} would. */
public final class Output {
    private static final int FILE_TYPE_MASK = 0xf000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xc000;

    private Output() {}

    /** A reader that has closed the pipe has all it wants, so that is no error. */
    public static void toStream(OutputStream stream, Consumer<PrintWriter> report) {
        try {
            write(stream, report);
        } catch (IOException e) {
            if (!standardOutputIsPipe()) {
                throw new UncheckedIOException("cannot write the output", e);
            }
        }
    }

    public static void toStream(OutputStream stream, byte[] content) {
        toStream(stream, _ -> {
            try {
                stream.write(content);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Replaces all of these files, or none. */
    public static void toFiles(Map<Path, byte[]> files) {
        toFiles(files, () -> {});
    }

    /** {@code lastStep} runs once all the files are ready to be replaced. If it fails, none is. */
    public static void toFiles(Map<Path, byte[]> files, Runnable lastStep) {
        try (StagedFiles staged = new StagedFiles()) {
            files.forEach((file, content) -> stage(file, content, staged));
            lastStep.run();
            staged.commit();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot write "
                            + (e instanceof FileSystemException failure && failure.getFile() != null
                                    ? Objects.requireNonNullElse(failure.getOtherFile(), failure.getFile())
                                    : "the files"),
                    e);
        }
    }

    /** Replaces the file in one step, so that a failure leaves what was there. */
    public static void toFile(Path file, Consumer<PrintWriter> report) {
        try (StagedFiles staged = new StagedFiles()) {
            try (OutputStream stream = staged.open(file)) {
                write(stream, report);
            }
            staged.commit();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file, e);
        }
    }

    /** Writes files into a folder, which is made if need be. If one cannot be written, none is. */
    public static void toFolder(Path folder, Map<String, String> files) {
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        files.forEach((name, text) -> contents.put(folder.resolve(name), text.getBytes(UTF_8)));
        contents.keySet().forEach(OutputGuard::writing);
        toFiles(contents);
    }

    private static void stage(Path file, byte[] content, StagedFiles staged) {
        try {
            staged.makeFolder(requireNonNull(file.toAbsolutePath().getParent()));
            try (OutputStream stream = staged.open(file)) {
                stream.write(content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file, e);
        }
    }

    private static void write(OutputStream stream, Consumer<PrintWriter> report) throws IOException {
        try {
            PrintWriter out = new PrintWriter(
                    new BufferedWriter(new OutputStreamWriter(new UncheckedStream(stream), UTF_8), 1 << 16));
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

    /** Throws an unchecked exception, which {@link PrintWriter} does not swallow. */
    private static final class UncheckedStream extends FilterOutputStream {
        UncheckedStream(OutputStream stream) {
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
