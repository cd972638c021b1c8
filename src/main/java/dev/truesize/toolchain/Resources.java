package dev.truesize.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The text files that are packed into truesize's jar. */
public final class Resources {
    private Resources() {}

    public static String text(String name) {
        try (InputStream resource = Resources.class.getResourceAsStream("/dev/truesize/" + name)) {
            return new String(requireNonNull(resource, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the built-in " + name, e);
        }
    }
}
