package dev.truesize.check.baseline;

import dev.truesize.check.finding.Check;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a run compared, and what it found and left out. */
public record Coverage(Set<Entry> compared, Set<Entry> omitted) {
    static final Coverage NONE = new Coverage(Set.of(), Set.of());

    public Coverage {
        compared = Set.copyOf(compared);
        omitted = Set.copyOf(omitted);
    }

    /**
     * An item on a target.
     *
     * @param target empty if it holds for all
     */
    public record Entry(Item item, String target) {
        static final Comparator<Entry> ORDER = Comparator.comparing(
                        (Entry entry) -> entry.item().kind())
                .thenComparing(entry -> entry.item().name())
                .thenComparing(entry -> entry.item().place())
                .thenComparing(Entry::target);
    }

    /** An omission of something that the user named is never accepted, and so is not recorded. */
    public static Coverage of(List<Check> checks, List<Account.Omission> omissions) {
        return new Coverage(
                checks.stream()
                        .filter(Check::wasJudged)
                        .map(check -> new Entry(
                                check.subject().item(check.source()),
                                check.target().name()))
                        .collect(Collectors.toSet()),
                omissions.stream()
                        .filter(omission -> omission.origin() == Account.Origin.FOUND)
                        .map(Coverage::entryOf)
                        .collect(Collectors.toSet()));
    }

    /** A place in a file moves with each edit, and is left out. The place of a call's argument is the call. */
    private static Entry entryOf(Account.Omission omission) {
        Item item = omission.item();
        return new Entry(
                item.place().contains(":") ? Item.of(item.kind(), item.name()) : item,
                omission.target() == null ? "" : omission.target().name());
    }

    public boolean hasOmitted(Account.Omission omission) {
        return omitted.contains(entryOf(omission));
    }

    /** What was compared here and is not in a later run: a whole binding, or one of its overloads, arguments or members. */
    public List<Entry> lostIn(Coverage later) {
        Set<List<String>> newlyOmitted = later.omitted.stream()
                .filter(entry -> !omitted.contains(entry))
                .map(entry -> List.of(
                        entry.item().kind() == Item.Kind.FIGURES
                                ? entry.item().place()
                                : entry.item().name(),
                        entry.target()))
                .collect(Collectors.toSet());
        return compared.stream()
                .filter(entry -> !later.compared.contains(entry)
                        || newlyOmitted.contains(List.of(entry.item().name(), entry.target())))
                .sorted(Entry.ORDER)
                .toList();
    }
}
