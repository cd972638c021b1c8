package dev.truesize.compare;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Two versions of a type, with their members paired by path. It holds the facts, and leaves the judging to each job. */
public record TypeDifference(Baseline.Type before, Baseline.Type after, List<MemberPair> members) {

    /** One member in both versions, or in only one. */
    public record MemberPair(String path, Baseline.@Nullable Member was, Baseline.@Nullable Member now) {

        public boolean moved() {
            return was != null && now != null && was.bitOffset() != now.bitOffset();
        }

        public boolean resized() {
            return was != null && now != null && was.bitSize() != now.bitSize();
        }

        public boolean staysInPlace() {
            return was != null && now != null && was.liesAt(now);
        }
    }

    /** The members come in the order of the later version, and then those that are gone. */
    public static TypeDifference of(Baseline.Type before, Baseline.Type after) {
        return of(before, before.members(), after, after.members());
    }

    /** The same, for some other view of each version's members. */
    public static TypeDifference of(
            Baseline.Type before,
            Map<String, Baseline.Member> was,
            Baseline.Type after,
            Map<String, Baseline.Member> now) {
        Set<String> paths = new LinkedHashSet<>(now.keySet());
        paths.addAll(was.keySet());
        return new TypeDifference(
                before,
                after,
                paths.stream()
                        .map(path -> new MemberPair(path, was.get(path), now.get(path)))
                        .toList());
    }

    /** Such as "grew from 8 to 12"; empty if the size is the same. */
    public String sizeInWords() {
        return before.size() == after.size()
                ? ""
                : (after.size() > before.size() ? "grew" : "shrank") + " from " + before.size() + " to " + after.size();
    }

    public boolean sameBlock() {
        return Objects.equals(before.block(), after.block());
    }

    /** Whether the size or the block is larger, or may be. */
    public boolean grew() {
        return after.size() > before.size()
                || (!sameBlock()
                        && (before.block() == null || after.block() == null || after.block() > before.block()));
    }
}
