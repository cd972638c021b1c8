package dev.truesize.diff;

import static java.util.Objects.requireNonNull;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.BaselineKeys;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import dev.truesize.diff.grade.Change;
import dev.truesize.diff.grade.Graded;
import dev.truesize.diff.grade.Grader;
import dev.truesize.diff.grade.Pairing;
import dev.truesize.diff.grade.Sides;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.Location;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the two sides on one target, and enters each type in the account as compared or as not compared. */
final class TargetDiff {
    private static final String WITNESS = "the other side";

    private final Target target;
    private final Sides sides;
    private final DiffRequest request;
    private final Pairing pairing;
    private final Grader grader;
    private final Subjects old;
    private final Subjects fresh;
    private final Account.Origin origin;
    private final List<Finding> findings = new ArrayList<>();
    private @Nullable Set<String> mentionedByNewTypes;

    TargetDiff(Target target, Sides sides, DiffRequest request) {
        this.target = target;
        this.sides = sides;
        this.request = request;
        this.pairing = new Pairing(sides);
        this.grader = new Grader(sides, pairing);
        this.old = Subjects.of(sides.before(), request.selection());
        this.fresh = Subjects.of(sides.after(), request.selection());
        this.origin = Account.Origin.namedIf(!request.selection().globs().isEmpty());
    }

    /** The old types that count, and have no partner. */
    List<String> missing() {
        return old.chosen().stream()
                .filter(key -> pairing.partnerOf(key) == null)
                .sorted()
                .toList();
    }

    DiffResult.OnTarget compare(Account account) {
        Map<String, Graded> graded = new TreeMap<>();
        pairing.partners().forEach((oldKey, newKey) -> {
            if (counts(oldKey, newKey)) {
                graded.put(oldKey, grader.grade(oldKey, newKey));
            }
        });
        Causes causes = new Causes(sides, pairing, graded);
        graded.forEach((key, type) -> {
            enter(key, type, account);
            addFinding(key, type, causes);
            followAliases(key, account);
        });
        List<String> unpaired = sides.areVersions() ? addedAndRemoved(account) : enterUnpaired(account);
        enterUnknown(account);
        findings.sort(Comparator.comparing((Finding one) -> !one.breaks()));
        return new DiffResult.OnTarget(target, findings, unpaired);
    }

    /** Of two versions, only what old code could depend on can break. A name given by the user counts on either side. */
    private boolean counts(String oldKey, String newKey) {
        boolean isNamed = !request.selection().globs().isEmpty();
        return (old.withHeld().contains(oldKey) && (isNamed || !sides.newSideLeads()))
                || (fresh.withHeld().contains(newKey) && (isNamed || sides.newSideLeads()));
    }

    /** A type with a gap can fail a run, but does not count as compared. */
    private void enter(String key, Graded type, Account account) {
        Item item = Item.of(Item.Kind.TYPE, key);
        long breaking = type.changes().stream().filter(Change::breaks).count();
        if (type.gaps().isEmpty()) {
            account.compared(item, target, WITNESS, breaking);
        } else {
            account.crossChecked(item, target, WITNESS, breaking);
            account.omitted(item, target, origin, String.join("; ", type.gaps()));
        }
    }

    private void addFinding(String key, Graded type, Causes causes) {
        List<Change> changes = causes.ownChanges(key);
        if (!changes.isEmpty()) {
            String partner = requireNonNull(pairing.partnerOf(key));
            findings.add(new Finding(
                    key,
                    partner.equals(key) ? null : partner,
                    locate(key, partner),
                    changes,
                    type.members(),
                    changes.stream().anyMatch(Change::breaks) ? causes.reachedBy(key) : List.of()));
        }
    }

    /** A typedef may leave its record for another, while both records stay as they are. */
    private void followAliases(String key, Account account) {
        for (String alias : sides.before().catalog().get(key).typedefs()) {
            Catalog later = sides.after().catalog();
            List<String> named = Stream.concat(later.aliased(alias).stream(), later.typedef(alias).stream())
                    .toList();
            if (sides.haveDefinitions()
                    && named.size() == 1
                    && sides.before().catalog().aliased(alias).size() == 1
                    && !named.contains(pairing.partnerOf(key))) {
                Graded typedef = grader.gradeAlias(key, named.getFirst());
                enter("typedef " + alias, typedef, account);
                if (!typedef.changes().isEmpty()) {
                    findings.add(new Finding(
                            "typedef " + alias,
                            null,
                            locate(key, named.getFirst()),
                            typedef.changes(),
                            List.of(),
                            List.of()));
                }
            }
        }
    }

    /** Returns no key, as two versions leave no type unpaired. */
    private List<String> addedAndRemoved(Account account) {
        for (String key : missing()) {
            if (isComparable(key, sides.before(), sides.after())) {
                explainMissing(key, account);
            }
        }
        for (String key : new TreeSet<>(fresh.chosen())) {
            if (!pairing.hasOldPartner(key)
                    && isComparable(key, sides.after(), sides.before())
                    && !sides.before().stored().unknown().containsKey(key)) {
                Change added = new Change(Change.Kind.TYPE_ADDED, null, "it is new");
                findings.add(new Finding(
                        key, null, locate(sides.after(), key, request.after()), List.of(added), List.of(), List.of()));
            }
        }
        return List.of();
    }

    /** An early baseline has no enums or typedefs to miss, and a binary has only the typedefs that something uses. */
    private static boolean isComparable(String key, Sides.Side own, Sides.Side other) {
        if (Catalog.isTypedef(own.catalog().get(key)) && !other.isSource()) {
            return false;
        }
        return other.hasDefinitions() || own.stored().types().containsKey(key);
    }

    /** A type must not escape by becoming unreadable, or by breaking its file. */
    private void explainMissing(String key, Account account) {
        Item item = Item.of(Item.Kind.TYPE, key);
        Baseline.OnTarget later = sides.after().stored();
        Baseline.Missing unknown = later.unknown().get(BaselineKeys.nameIn(key));
        if (unknown != null) {
            account.omitted(
                    item, target, Account.Origin.NAMED, "in " + request.after().name() + " " + unknown.reason());
        } else if (sides.after().isSource()
                && later.skipped().size() > sides.before().stored().skipped().size()) {
            account.omitted(item, target, Account.Origin.NAMED, "it is gone, and may be in a file that was skipped");
        } else if (!sides.after().isSource() && isMentionedByNewTypes(Catalog.bareName(key))) {
            account.omitted(
                    item,
                    target,
                    origin,
                    "the debug information of " + request.after().name() + " only declares it");
        } else {
            account.compared(item, target, WITNESS, 1);
            boolean isCompiled =
                    sides.after().hasDefinitions() && !sides.after().isSource();
            Change removed = new Change(
                    Change.Kind.TYPE_REMOVED,
                    null,
                    isCompiled ? "it is no longer in the compiled code" : "it is no longer defined");
            findings.add(new Finding(
                    key, null, locate(sides.before(), key, request.before()), List.of(removed), List.of(), List.of()));
        }
    }

    private boolean isMentionedByNewTypes(String name) {
        if (mentionedByNewTypes == null) {
            mentionedByNewTypes = sides.after().catalog().types().values().stream()
                    .flatMap(Catalog::declarations)
                    .flatMap(declared -> declared.type().parts())
                    .flatMap(part ->
                            part instanceof CanonicalType.Named named ? Stream.of(named.name()) : Stream.empty())
                    .collect(Collectors.toSet());
        }
        return mentionedByNewTypes.contains(name);
    }

    /** Enters the leading side's types that have no partner, and returns the other side's. */
    private List<String> enterUnpaired(Account account) {
        List<String> onlyNew = fresh.chosen().stream()
                .filter(key -> !pairing.hasOldPartner(key))
                .sorted()
                .toList();
        boolean newLeads = sides.newSideLeads();
        Sides.Side other = newLeads ? sides.before() : sides.after();
        String otherName = (newLeads ? request.before() : request.after()).name();
        for (String key : newLeads ? onlyNew : missing()) {
            Baseline.Missing unknown = other.stored().unknown().get(key);
            List<String> rivals = pairing.rivalsFor(key);
            account.omitted(
                    Item.of(Item.Kind.TYPE, key),
                    target,
                    origin,
                    unknown != null
                            ? "in " + otherName + " " + unknown.reason()
                            : rivals.isEmpty()
                                    ? "no partner in " + otherName
                                    : "no one partner in " + otherName + ", which has " + Words.some(rivals, 3));
        }
        return (newLeads ? missing() : onlyNew)
                .stream()
                        .filter(key -> !Catalog.isTypedef(other.catalog().get(key)))
                        .toList();
    }

    /** A type that is missing from both sides for one reason is entered once. */
    private void enterUnknown(Account account) {
        Map<String, String> reasons = new TreeMap<>();
        if (sides.areVersions() || sides.newSideLeads()) {
            fresh.unknown().stream()
                    .filter(name -> !old.chosen().contains(name))
                    .forEach(name -> reasons.put(name, reason(sides.after(), name)));
        }
        if (!sides.newSideLeads()) {
            old.unknown().forEach(name -> reasons.put(name, reason(sides.before(), name)));
        }
        reasons.forEach((name, reason) -> account.omitted(Item.of(Item.Kind.TYPE, name), target, origin, reason));
    }

    private static String reason(Sides.Side side, String name) {
        return requireNonNull(side.stored().unknown().get(name)).reason();
    }

    /** A line of source is of more use than the name of a baseline or a binary. */
    private Location locate(String oldKey, String newKey) {
        Location now = locate(sides.after(), newKey, request.after());
        Location was = locate(sides.before(), oldKey, request.before());
        return was.line() > 0
                        && (now.line() == 0
                                || (sides.before().isSource() && !sides.after().isSource()))
                ? was
                : now;
    }

    private static Location locate(Sides.Side side, String key, Operand operand) {
        Definition definition = side.catalog().get(key).definition();
        return definition == null ? new Location(operand.name(), 0) : definition.location();
    }
}
