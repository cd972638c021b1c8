package dev.truesize.audit.fix;

import dev.truesize.model.Location;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.List;

/**
 * The source with its members moved. It has been compiled for every target, and each size here is the compiler's.
 *
 * @param unreadFiles those whose code could not all be looked at
 */
public record Rewrite(
        List<File> files, List<Reordered> reordered, List<LeftAlone> leftAlone, List<String> unreadFiles) {
    /** What no reading of the files can rule out. */
    public static final String UNSEEN =
            "truesize cannot see code in other files, in #if branches that no target takes or in templates that are not instantiated, nor a cast through void *, nor bytes that are stored, sent or shared with other programs. Pin such types in truesize.toml, and run your tests.";

    /** Both texts have a character for each byte. */
    public record File(Path path, String before, String after) {}

    /** {@code sizes} has one for each form of the type, on each target. */
    public record Reordered(String type, Location location, List<String> moved, List<Sizes> sizes) {}

    /** A block is 0 where it is not known. */
    public record Sizes(Target target, long before, long after, long blockBefore, long blockAfter) {}

    public record LeftAlone(String type, Location location, String reason) {}
}
