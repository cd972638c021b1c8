package dev.truesize.diff;

import static java.util.Objects.requireNonNull;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.BaselineKeys;
import dev.truesize.compare.Catalog;
import dev.truesize.diff.grade.Change;
import dev.truesize.diff.grade.Names;
import dev.truesize.diff.grade.Pairing;
import dev.truesize.diff.grade.Sides;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.model.CanonicalType;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of one target that have no partner: added, removed, unreadable, or missing from one of two views. */
final class Unpaired {
    private final Target target;
    private final Sides sides;
    private final DiffRequest request;
    private final Pairing pairing;
    private final Subjects old;
    private final Subjects fresh;
    private @Nullable Set<String> mentionedByNewTypes;

    Unpaired(Target target, Sides sides, DiffRequest request, Pairing pairing, Subjects old, Subjects fresh) {
        this.target = target;
        this.sides = sides;
        this.request = request;
        this.pairing = pairing;
        this.old = old;
        this.fresh = fresh;
    }

    List<String> onlyOld() {
        return old.chosen().stream()
                .filter(key -> pairing.partnerOf(key) == null
                        && !Catalog.isAlias(sides.before().catalog().get(key)))
                .sorted()
                .toList();
    }

    private List<String> onlyNew() {
        return fresh.chosen().stream()
                .filter(key -> !pairing.hasOldPartner(key)
                        && !Catalog.isAlias(sides.after().catalog().get(key)))
                .sorted()
                .toList();
    }

    /** Of two views, the types that only the one which does not lead has. */
    List<String> ofFollower() {
        Catalog catalog = (sides.newSideLeads() ? sides.before() : sides.after()).catalog();
        return sides.areVersions()
                ? List.of()
                : (sides.newSideLeads() ? onlyOld() : onlyNew())
                        .stream()
                                .filter(key -> !Catalog.isTypedef(catalog.get(key)))
                                .toList();
    }

    /** Enters them all in the account, and returns the types that were added or removed. */
    List<Finding> enter(Account account) {
        List<Finding> findings = new ArrayList<>();
        if (sides.areVersions()) {
            onlyOld().stream()
                    .filter(key -> wouldBeListed(key, sides.before(), sides.after()))
                    .forEach(key -> removal(key, account).ifPresent(findings::add));
            onlyNew().stream()
                    .filter(key -> wouldBeListed(key, sides.after(), sides.before()))
                    .filter(key -> !sides.before().stored().unknown().containsKey(key))
                    .forEach(key -> addition(key, account).ifPresent(findings::add));
        } else {
            enterThoseOfLeader(account);
        }
        enterUnknown(account);
        enterUndescribedExports(account);
        return findings;
    }

    /** An early baseline has no enums or typedefs to miss, and a binary has only the typedefs that something uses.
     * A typedef that is an alias on the other side is left to {@link Aliases}. */
    private static boolean wouldBeListed(String key, Sides.Side own, Sides.Side other) {
        if (Catalog.isTypedef(own.catalog().get(key))
                && (!other.isSource()
                        || !other.catalog().typedef(Catalog.bareName(key)).isEmpty())) {
            return false;
        }
        return other.hasDefinitions() || own.stored().types().containsKey(key);
    }

    /** A binary's namesakes are merged while they are identical, so one that appears may be an old one that has changed. */
    private Optional<Finding> addition(String key, Account account) {
        if (!sides.after().isSource()
                && sides.before().catalog().named(Catalog.bareName(key)).stream()
                        .anyMatch(old.chosen()::contains)) {
            omit(key, request.origin(), "it is a further type of an old name, and has no partner", account);
            return Optional.empty();
        }
        if (isInstance(key)) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(
                key,
                sides.after().locate(key, request.after().name()),
                List.of(new Change(Change.Kind.TYPE_ADDED, null, "it is new"))));
    }

    /** A type must not escape by becoming unreadable, or by breaking its file. */
    private Optional<Finding> removal(String key, Account account) {
        Sides.Side later = sides.after();
        Baseline.Missing unknown = later.stored().unknown().get(BaselineKeys.nameIn(key));
        if (unknown != null) {
            omit(key, Account.Origin.NAMED, "in " + request.after().name() + " " + unknown.reason(), account);
        } else if (later.isSource()
                && later.stored().skipped().size()
                        > sides.before().stored().skipped().size()) {
            omit(key, Account.Origin.NAMED, "it is gone, and may be in a file that was skipped", account);
        } else if (isInstance(key)) {
            omit(key, request.origin(), "the new side no longer uses this instance of a template", account);
        } else if (!later.isSource() && Names.isUnnamedEnum(key)) {
            omit(key, request.origin(), "the new side no longer uses these constants, or no longer has them", account);
        } else if (!later.isSource() && isMentionedByNewTypes(Catalog.bareName(key))) {
            omit(
                    key,
                    request.origin(),
                    "the debug information of " + request.after().name() + " only declares it",
                    account);
        } else {
            account.compared(Item.of(Item.Kind.TYPE, key), target, TargetDiff.WITNESS, 1);
            String message = later.hasDefinitions() && !later.isSource()
                    ? "it is no longer in the compiled code"
                    : "it is no longer defined";
            return Optional.of(Finding.of(
                    key,
                    sides.before().locate(key, request.before().name()),
                    List.of(new Change(Change.Kind.TYPE_REMOVED, null, message))));
        }
        return Optional.empty();
    }

    /** The instances of a template come and go with their uses, which are compared where they stand. */
    private static boolean isInstance(String key) {
        return !Names.templateArguments(key).isEmpty();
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

    private void enterThoseOfLeader(Account account) {
        boolean newLeads = sides.newSideLeads();
        String follower = (newLeads ? request.before() : request.after()).name();
        for (String key : newLeads ? onlyNew() : onlyOld()) {
            Baseline.Missing unknown = (newLeads ? sides.before() : sides.after())
                    .stored()
                    .unknown()
                    .get(key);
            List<String> rivals = pairing.rivalsFor(key);
            String reason = unknown != null
                    ? "in " + follower + " " + unknown.reason()
                    : rivals.isEmpty()
                            ? "no partner in " + follower
                            : follower + " has several that it could be: " + Words.some(rivals, 3);
            omit(key, request.origin(), reason, account);
        }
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
        reasons.forEach((name, reason) -> omit(name, request.origin(), reason, account));
    }

    /** Such an export may be all that reaches some type, which then looks private. */
    private void enterUndescribedExports(Account account) {
        List<String> exports = sides.before().stored().undescribed();
        if (!exports.isEmpty() && !sides.newSideLeads() && !request.selection().reachesIncludes()) {
            account.omitted(
                    Item.of(Item.Kind.FIGURES, "the types of " + Words.count(exports.size(), "export")),
                    target,
                    Account.Origin.FOUND,
                    "the debug information lacks " + Words.some(exports, 3) + "; --all does not depend on exports");
        }
    }

    private static String reason(Sides.Side side, String name) {
        return requireNonNull(side.stored().unknown().get(name)).reason();
    }

    private void omit(String key, Account.Origin origin, String reason, Account account) {
        account.omitted(Item.of(Item.Kind.TYPE, key), target, origin, reason);
    }
}
