package dev.truesize.diff;

import static java.util.Objects.requireNonNull;

import dev.truesize.compare.Definition;
import dev.truesize.diff.grade.Change;
import dev.truesize.diff.grade.Graded;
import dev.truesize.diff.grade.Grader;
import dev.truesize.diff.grade.Pairing;
import dev.truesize.diff.grade.Sides;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.model.Location;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compares the two sides on one target, and enters each type in the account as compared or as not compared. */
final class TargetDiff {
    static final String WITNESS = "the other side";

    private final Target target;
    private final Sides sides;
    private final DiffRequest request;
    private final Pairing pairing;
    private final Grader grader;
    private final Subjects old;
    private final Subjects fresh;
    private final Account.Origin origin;
    private final List<Finding> findings = new ArrayList<>();
    private final Unpaired unpaired;

    TargetDiff(Target target, Sides sides, DiffRequest request) {
        this.target = target;
        this.sides = sides;
        this.request = request;
        this.pairing = new Pairing(sides);
        this.grader = new Grader(sides, pairing);
        this.old = Subjects.of(sides.before(), request.selection());
        this.fresh = Subjects.of(sides.after(), request.selection());
        this.origin = request.origin();
        this.unpaired = new Unpaired(target, sides, request, pairing, old, fresh);
    }

    /** Whether some old type that counts has no partner. */
    boolean missesTypes() {
        return !unpaired.onlyOld().isEmpty()
                || new Aliases(sides, pairing, grader)
                        .follow(old.chosen()).stream().anyMatch(alias -> alias.newKey() == null);
    }

    DiffResult.OnTarget compare(Account account) {
        Map<String, Graded> graded = new TreeMap<>();
        pairing.partners().forEach((oldKey, newKey) -> {
            if (counts(oldKey, newKey)) {
                graded.put(oldKey, grade(oldKey, newKey));
            }
        });
        Causes causes = new Causes(sides, pairing, graded);
        graded.forEach((key, type) -> {
            enter(key, type, account);
            addFinding(key, type, causes);
        });
        new Aliases(sides, pairing, grader)
                .follow(Stream.concat(graded.keySet().stream(), old.chosen().stream())
                        .toList())
                .forEach(alias -> enter(alias, account));
        findings.addAll(unpaired.enter(account));
        findings.sort(Comparator.comparing((Finding one) -> !one.breaks()));
        return new DiffResult.OnTarget(target, findings, unpaired.ofFollower());
    }

    /** Of two versions, only what old code could depend on can break. A name given by the user counts on either side. */
    private boolean counts(String oldKey, String newKey) {
        boolean isNamed = !request.selection().globs().isEmpty();
        return (old.withHeld().contains(oldKey) && (isNamed || !sides.newSideLeads()))
                || (fresh.withHeld().contains(newKey) && (isNamed || sides.newSideLeads()));
    }

    /** A definition that moves from a header into a source file is lost to other code. */
    private Graded grade(String oldKey, String newKey) {
        Graded graded = grader.grade(oldKey, newKey);
        Definition now = sides.after().catalog().get(newKey).definition();
        if (sides.before().isSource()
                && sides.after().isSource()
                && !request.selection().reachesIncludes()
                && old.chosen().contains(oldKey)
                && now != null
                && now.visibility() == Definition.Visibility.PRIVATE) {
            graded.changes()
                    .addFirst(new Change(Change.Kind.TYPE_CHANGED, null, "it is no longer defined in a header"));
        }
        return graded;
    }

    /** A type with a gap can fail a run, but does not count as compared. */
    private void enter(String key, Graded type, Account account) {
        Item item = Item.of(Item.Kind.TYPE, key);
        long breaking = type.changes().stream().filter(Change::breaks).count();
        if (type.gaps().isEmpty()) {
            account.compared(item, target, WITNESS, breaking);
        } else {
            account.crossChecked(item, target, WITNESS, breaking);
            account.omitted(
                    item,
                    target,
                    origin,
                    type.gaps().iterator().next()
                            + (type.gaps().size() > 1 ? " (and " + (type.gaps().size() - 1) + " more)" : ""));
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

    private void enter(Aliases.Followed alias, Account account) {
        String name = "typedef " + alias.name();
        enter(name, alias.graded(), account);
        if (!alias.graded().changes().isEmpty()) {
            Location location = alias.newKey() == null
                    ? sides.before().locate(alias.oldKey(), request.before().name())
                    : locate(alias.oldKey(), alias.newKey());
            findings.add(Finding.of(name, location, alias.graded().changes()));
        }
    }

    /** A line of source is of more use than the name of a baseline or a binary. */
    private Location locate(String oldKey, String newKey) {
        Location now = sides.after().locate(newKey, request.after().name());
        Location was = sides.before().locate(oldKey, request.before().name());
        return was.line() > 0
                        && (now.line() == 0
                                || (sides.before().isSource() && !sides.after().isSource()))
                ? was
                : now;
    }
}
