package dev.truesize.diff.grade;

import dev.truesize.compare.TypeDifference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the rules make of two versions of one type. The rules fill it in.
 *
 * @param members the members as they were paired in the end
 * @param gaps why each part that was not compared could not be
 */
public record Graded(List<Change> changes, List<TypeDifference.MemberPair> members, Set<String> gaps) {
    Graded() {
        this(new ArrayList<>(), new ArrayList<>(), new LinkedHashSet<>());
    }

    public static Graded of(Change change) {
        Graded graded = new Graded();
        graded.changes.add(change);
        return graded;
    }

    void add(Change.Kind kind, @Nullable String member, String message) {
        changes.add(new Change(kind, member, message));
    }

    public boolean breaks() {
        return changes.stream().anyMatch(Change::breaks);
    }
}
