package dev.truesize.evidence;

import dev.truesize.target.Target;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a run comes to. This is the only place that decides it.
 *
 * @param compared how many items were compared, each counted once whatever the number of targets and witnesses
 * @param comparedInPart those of the compared items that lack some figures, or a target
 * @param omissions those that the user named come first
 * @param rules whose rules were followed, on each target where something was compared
 * @param nothingToCompare why the input holds nothing to compare; such a run is incomplete through the user's fault, and not a tool's
 */
public record Verdict(
        Outcome outcome,
        long compared,
        Set<Item> comparedInPart,
        List<Account.Omission> omissions,
        List<Account.Rules> rules,
        Optional<String> nothingToCompare) {
    public Verdict {
        comparedInPart = Set.copyOf(comparedInPart);
        omissions = List.copyOf(omissions);
        rules = List.copyOf(rules);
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
        return of(account, _ -> strict);
    }

    /** {@code isRequired} tells which of the items that truesize found by itself count as named. */
    public static Verdict of(Account account, Predicate<Account.Omission> isRequired) {
        List<Account.Omission> omissions = account.omissions().stream()
                .sorted(Comparator.comparing(Account.Omission::origin))
                .toList();
        Set<Item> compared = account.comparisons().stream()
                .filter(Account.Compared::sufficient)
                .map(Account.Compared::item)
                .collect(Collectors.toSet());
        boolean differs = account.comparisons().stream().anyMatch(comparison -> comparison.differences() > 0);
        boolean lacking = compared.isEmpty()
                || omissions.stream()
                        .anyMatch(omission -> isRequired.test(omission) || omission.origin() == Account.Origin.NAMED);
        Set<Target> targets = account.comparisons().stream()
                .filter(Account.Compared::sufficient)
                .map(Account.Compared::target)
                .collect(Collectors.toSet());
        return new Verdict(
                differs ? Outcome.FAILED : lacking ? Outcome.INCOMPLETE : Outcome.OK,
                compared.size(),
                omissions.stream()
                        .map(omission -> omission.item().whole())
                        .filter(compared::contains)
                        .collect(Collectors.toSet()),
                omissions,
                account.rules().stream()
                        .filter(rules -> targets.contains(rules.target()))
                        .toList(),
                account.whyNothingToCompare());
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

    /** The items of which nothing was compared on any target. */
    public List<Item> untouched() {
        return omissions.stream()
                .map(omission -> omission.item().whole())
                .distinct()
                .filter(item -> !comparedInPart.contains(item))
                .toList();
    }
}
