package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;

/**
 * A use of types that is not known to survive a new order of their members.
 *
 * @param predicate what happens, as the rest of a sentence about the type: "is passed to write"
 */
public record Use(List<String> types, Extent extent, Grade grade, String predicate, Location location) implements Fact {
    /** Which other types the use bears on. */
    public enum Extent {
        ITSELF,
        /** Those that the type holds by value, at any depth. */
        HELD,
        /** Those too that its pointers lead to. About these there is never more than a doubt. */
        REACHED
    }

    /** How surely the use depends on the order. */
    public enum Grade {
        BREAKS,
        DOUBT
    }

    public static Use doubt(List<String> types, String predicate, Location location) {
        return new Use(types, Extent.REACHED, Grade.DOUBT, predicate, location);
    }
}
