package dev.truesize.read.binary.container;

import dev.truesize.model.Location;
import dev.truesize.target.Target;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Something that came in: a file, a slice of a fat file, or a member of an archive. */
public sealed interface Part {
    Place place();

    /** A part whose headers were read. */
    record Opened(Place place, Target target, ObjectFile object) implements Part {}

    /** A part that is damaged, or of a format that no reader takes. */
    record Unopened(Place place, String reason) implements Part {}

    /**
     * Where a part is.
     *
     * @param slice the architecture, in a fat file
     * @param member the name, in an archive
     */
    record Place(
            Path file, @Nullable String slice, @Nullable String member) {
        /** Such as {@code lib.a(member.o)}, which is the same in every slice. */
        public Location location() {
            return new Location(member == null ? file.toString() : file + "(" + member + ")", 0);
        }

        public Location locationWithSlice() {
            return slice == null ? location() : new Location(location() + " (" + slice + ")", 0);
        }
    }
}
