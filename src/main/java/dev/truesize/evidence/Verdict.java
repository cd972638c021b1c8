package dev.truesize.evidence;

import java.util.Comparator;
import java.util.List;

/**
 * What a run comes to. This is the only place that decides it.
 *
 * @param compared how many items were compared, each counted once whatever the number of targets and witnesses
 * @param omissions those that the user named come first
 */
public record Verdict(Outcome outcome, long compared, List<Account.Omission> omissions) {
    public Verdict {
        omissions = List.copyOf(omissions);
    }

    /** The three ways in which a run that has read its input can end. */
    public enum Outcome {
        OK,
        /** Something differs. */
        FAILED,
        /** Nothing differs, but nothing at all was compared, or not all that the user named. */
        INCOMPLETE
    }

    /** With {@code strict}, what truesize found by itself counts as named. */
    public static Verdict of(Account account, boolean strict) {
        List<Account.Omission> omissions = account.omissions().stream()
                .sorted(Comparator.comparing(Account.Omission::origin))
                .toList();
        long compared = account.comparisons().stream()
                .filter(Account.Compared::sufficient)
                .map(Account.Compared::item)
                .distinct()
                .count();
        boolean differs = account.comparisons().stream().anyMatch(comparison -> comparison.differences() > 0);
        boolean lacking = compared == 0
                || omissions.stream().anyMatch(omission -> strict || omission.origin() == Account.Origin.NAMED);
        return new Verdict(differs ? Outcome.FAILED : lacking ? Outcome.INCOMPLETE : Outcome.OK, compared, omissions);
    }

    public boolean ok() {
        return outcome == Outcome.OK;
    }

    /** Whether nothing was left out. */
    public boolean complete() {
        return compared > 0 && omissions.isEmpty();
    }

    /** How many items were left out on at least one target. */
    public long notCompared() {
        return omissions.stream().map(Account.Omission::item).distinct().count();
    }
}
