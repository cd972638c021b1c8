package dev.truesize.profile.result;

import dev.truesize.evidence.Verdict;
import dev.truesize.target.Targets;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A profile with its verdict.
 *
 * @param earlier the profile to compare it with; null for none
 */
public record ProfileResult(Profile profile, @Nullable Profile earlier, Verdict verdict) {
    /** The name under which the blocks of no known type are compared. Their sites move with every edit. */
    public static final String UNTYPED = "(untyped)";

    /** One type's figures in a profile. All are 0 if the type is not in it. */
    public record Figures(long size, long instances, long blockBytes) {
        static final Figures NONE = new Figures(0, 0, 0);

        Figures plus(Figures other) {
            return new Figures(Math.max(size, other.size), instances + other.instances, blockBytes + other.blockBytes);
        }
    }

    /** How a type differs from the earlier profile. */
    public record Change(String name, Figures before, Figures after) {
        public long blockBytes() {
            return after.blockBytes() - before.blockBytes();
        }
    }

    public static ProfileResult of(Profile profile, @Nullable Profile earlier, boolean strict) {
        return new ProfileResult(profile, earlier, profile.check().verdict(Targets.named(profile.target()), strict));
    }

    /** The largest first. */
    public List<Change> changes() {
        if (earlier == null) {
            return List.of();
        }
        Map<String, Figures> before = byName(earlier);
        Map<String, Figures> after = byName(profile);
        return Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .map(name -> new Change(
                        name, before.getOrDefault(name, Figures.NONE), after.getOrDefault(name, Figures.NONE)))
                .filter(change -> !change.before().equals(change.after()))
                .sorted(Comparator.comparingLong(change -> -Math.abs(change.blockBytes())))
                .toList();
    }

    private static Map<String, Figures> byName(Profile profile) {
        Map<String, Figures> figures = new LinkedHashMap<>();
        profile.types()
                .forEach(type -> figures.merge(
                        type.name(),
                        new Figures(type.size(), type.instances(), type.usage().blockBytes()),
                        Figures::plus));
        figures.put(UNTYPED, new Figures(0, 0, profile.untypedUsage().blockBytes()));
        return figures;
    }
}
