package dev.truesize.audit.fix;

import dev.truesize.audit.safety.Outcome;
import dev.truesize.model.Location;
import dev.truesize.model.use.FileFact;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.List;

/** The source with its members moved. It has been compiled for every target, and each size here is the compiler's. */
public record Rewrite(
        List<File> files,
        List<Reordered> reordered,
        List<LeftAlone> leftAlone,
        List<FileFact.MissingFlag> missingFlags,
        List<FileFact.Uncompiled> uncompiled) {
    /** Both texts have a character for each byte. */
    public record File(Path path, String before, String after) {}

    /** {@code sizes} has one for each form of the type, on each target. */
    public record Reordered(String type, Location location, List<String> moved, List<Sizes> sizes, Outcome outcome) {}

    /** A block is 0 where it is not known. */
    public record Sizes(Target target, long before, long after, long blockBefore, long blockAfter) {}

    /** A type that could be smaller. */
    public record LeftAlone(String type, Location location, Cause cause, String reason) {}

    /** Why a type was left alone. */
    public enum Cause {
        /** There is an order, and nothing but a doubt against it. */
        IN_DOUBT,
        WOULD_BREAK,
        /** Its text cannot be changed, or the user has said not to. */
        OTHER
    }
}
