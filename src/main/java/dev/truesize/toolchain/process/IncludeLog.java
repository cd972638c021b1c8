package dev.truesize.toolchain.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A file in which clang lists each header that it opens, one to a line. Other programs leave it empty. */
record IncludeLog(Path file) {
    Map<String, String> environment() {
        return Map.of("CC_PRINT_HEADERS", "1", "CC_PRINT_HEADERS_FILE", file.toString());
    }

    /** Tells {@link OutputGuard} of each header. clang writes a backslash before each backslash and quote. */
    void report() {
        try {
            new String(Files.readAllBytes(file), UTF_8)
                    .lines()
                    .distinct()
                    .forEach(line -> OutputGuard.reading(Path.of(line.replaceAll("\\\\(.)", "$1"))));
            Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read a temporary file", e);
        }
    }
}
