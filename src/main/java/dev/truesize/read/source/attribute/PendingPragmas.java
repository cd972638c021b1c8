package dev.truesize.read.source.attribute;

import dev.truesize.read.source.parser.Parser;
import dev.truesize.toolchain.process.Parallel;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file's {@link LayoutPragmas}. Reading them takes two more processes, which run in the background, and only if asked. */
public final class PendingPragmas {
    private final Parser parser;
    private @Nullable Supplier<LayoutPragmas> reading;

    public PendingPragmas(Parser parser) {
        this.parser = parser;
    }

    /** These if the file was parsed as they expect, and otherwise new ones. */
    public PendingPragmas afterParseBy(Parser used) {
        return used.equals(parser) ? this : new PendingPragmas(used);
    }

    public void start() {
        var _ = reading();
    }

    public Parser parser() {
        return parser;
    }

    LayoutPragmas get() {
        return reading().get();
    }

    private Supplier<LayoutPragmas> reading() {
        if (reading == null) {
            reading = Parallel.start(() -> new LayoutPragmas(parser));
        }
        return reading;
    }
}
