package dev.truesize.read.binary.container;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which of Apple's bundles a file is in. */
public final class Bundles {
    private static final List<String> EXTENSIONS =
            List.of(".app", ".appex", ".dsym", ".framework", ".bundle", ".xpc", ".plugin");

    private Bundles() {}

    /** The outermost bundle in a file's path, as the path was given. */
    public static Optional<Path> around(Path file) {
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                .filter(Bundles::isBundle)
                .reduce((_, outer) -> outer);
    }

    static boolean isBundle(Path folder) {
        return EXTENSIONS.stream().anyMatch(folder.toString().toLowerCase(Locale.ROOT)::endsWith);
    }
}
