package dev.truesize.diff;

import dev.truesize.compare.TypeDifference;
import dev.truesize.diff.grade.Change;
import dev.truesize.model.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type that changed of itself, and not only through a type that it holds.
 *
 * @param type its old name, unless it is new
 * @param partner its name on the new side; null if that is the same, or if there is none
 * @param location on the new side, unless the type was removed or that side is a baseline
 * @param members the old and the new members, to show side by side
 * @param reaches the types that hold this one by value, inherit from it or use the typedef, at any depth
 */
public record Finding(
        String type,
        @Nullable String partner,
        Location location,
        List<Change> changes,
        List<TypeDifference.MemberPair> members,
        List<Reached> reaches) {

    /** A type that a breaking change reaches, with its old and its new size. */
    public record Reached(String type, long oldSize, long newSize) {}

    /** One with no members to show. */
    static Finding of(String type, Location location, List<Change> changes) {
        return new Finding(type, null, location, changes, List.of(), List.of());
    }

    public boolean breaks() {
        return changes.stream().anyMatch(Change::breaks);
    }
}
