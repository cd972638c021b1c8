package dev.truesize.check.ledger;

import dev.truesize.check.baseline.Baseline;
import dev.truesize.check.baseline.Coverage;
import dev.truesize.check.baseline.KnownFindings;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.request.CheckRequest;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the comparisons of a run, and all that was left out of them. Not thread-safe. */
public final class Ledger {
    private final Account account;
    private final Set<Check> checks = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<String, String> lookalikes = new TreeMap<>();
    private final Set<String> unpaired = new TreeSet<>();
    private final List<IncludeAdvice> advice = new ArrayList<>();

    public Ledger(Account account) {
        this.account = account;
    }

    public void add(Check check) {
        checks.add(check);
    }

    public void omit(Subject subject, String source, Target target, String reason) {
        omit(subject.item(source), target, Account.Origin.FOUND, reason);
    }

    public void omit(Item item, @Nullable Target target, Account.Origin origin, String reason) {
        account.omitted(item, target, origin, reason);
    }

    /** Enters a layout that no C type is named after. {@code lookalike} has members of similar names. */
    public void unpaired(String source, Target target, Optional<String> lookalike) {
        omit(Subject.LAYOUT, source, target, "no one C type has its name");
        unpaired.add(source);
        lookalike.ifPresent(type -> lookalikes.putIfAbsent(source, type));
    }

    /** Lists each item of an {@link Inventory} that has neither a check nor an omission on a target. */
    public void omitUnaccounted(List<Item> inventory, Target target) {
        Set<Item> accounted = Stream.concat(
                        checks.stream()
                                .filter(check -> check.target().equals(target))
                                .map(check -> check.subject().item(check.source())),
                        account.omissions().stream()
                                .filter(omission -> target.equals(omission.target()))
                                .map(Account.Omission::item))
                .collect(Collectors.toSet());
        inventory.stream()
                .filter(item -> !accounted.contains(item))
                .forEach(item ->
                        omit(item, target, Account.Origin.FOUND, "it is written in a way that truesize does not read"));
    }

    public void advise(IncludeAdvice found) {
        if (!found.includes().isEmpty()) {
            advice.add(found);
        }
    }

    public void note(String note) {
        notes.add(note);
    }

    public List<Check> checks() {
        return List.copyOf(checks);
    }

    /** Drops the findings that the baseline knows, and enters the rest in the account. */
    public CheckResult close(List<Check> all, CheckRequest request, boolean hung) {
        long stale = request.baseline().findings().staleAfter(all);
        if (stale > 0) {
            note("the baseline has " + Words.count(stale, "finding") + " that is no longer made; write it again");
        }
        KnownFindings known = request.acceptsAll()
                ? KnownFindings.of(all)
                : request.baseline().findings().madeBy(all);
        List<Check> kept = all.stream().map(known::without).toList();
        kept.forEach(check -> enter(check, request));
        kept.forEach(check -> unpaired.remove(check.source()));
        lookalikes.keySet().retainAll(unpaired);
        Coverage coverage = Coverage.of(all, account.omissions());
        boolean hasLost = enterLosses(request.baseline(), coverage);
        // A class that hung is no fault of the input, and may load on a less busy machine.
        if (!hung && !hasLost && kept.stream().noneMatch(Check::wasJudged)) {
            account.nothingToCompare(whyNothing());
        }
        return new CheckResult(
                kept,
                List.copyOf(unpaired),
                lookalikes,
                advice,
                List.copyOf(notes),
                new Baseline(known, coverage),
                Verdict.of(
                        account,
                        omission -> request.strict()
                                && !request.acceptsAll()
                                && !request.baseline().coverage().hasOmitted(omission)));
    }

    /** Returns true if something that the baseline has as compared is not compared now. */
    private boolean enterLosses(Baseline baseline, Coverage now) {
        if (baseline.isOfVersion1()) {
            note("the baseline is of version 1, which does not hold what was compared; write it again");
        }
        List<Coverage.Entry> lost = baseline.coverage().lostIn(now);
        lost.forEach(entry -> omit(
                entry.item(),
                Targets.named(entry.target()),
                Account.Origin.NAMED,
                "the baseline has it as compared; if the loss is meant, write the baseline again"));
        return !lost.isEmpty();
    }

    private String whyNothing() {
        if (!checks.isEmpty()) {
            return "no layout could be checked";
        }
        if (!unpaired.isEmpty()) {
            return "no layout has the name of a C type; pair them with --layout";
        }
        return account.omissions().stream()
                        .anyMatch(omission -> omission.origin() == Account.Origin.FOUND
                                && omission.item().kind() != Item.Kind.FILE)
                ? "nothing on the class path has its counterpart in these headers"
                : "the class path holds no static struct or union layout, constant or call";
    }

    private void enter(Check check, CheckRequest request) {
        Item item = check.subject().item(check.source());
        if (check.wasJudged()) {
            account.compared(
                    item,
                    check.target(),
                    "the headers",
                    check.findings().stream().filter(Finding::isError).count());
        }
        for (Finding finding : check.findings()) {
            if (finding.grade() == Finding.Grade.NOT_CHECKED && check.wasCompared()) {
                omit(
                        new Item(
                                Item.Kind.FIGURES,
                                (check.subject() == Subject.LAYOUT ? "the members of " : "") + finding.member(),
                                check.source()),
                        check.target(),
                        Account.Origin.FOUND,
                        finding.message());
            } else if (finding.grade() == Finding.Grade.NOT_CHECKED) {
                omit(
                        item,
                        check.target(),
                        Account.Origin.namedIf(
                                !request.rules().pairsFor(check.source()).isEmpty()),
                        finding.message());
            }
        }
    }
}
