package dev.truesize.check;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Basis;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Selection;
import dev.truesize.model.Unread;
import dev.truesize.read.LoadedLayouts;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the layouts of a class path with C types, and compares them on every target. */
final class BindingChecker {
    private final CheckRequest request;
    private final Account account = new Account();
    private final Set<String> notes = new LinkedHashSet<>();

    /** Both sides on one target. */
    record Sides(Reading c, LoadedLayouts java) {}

    BindingChecker(CheckRequest request) {
        this.request = request;
    }

    CheckResult check(List<Sides> targets) {
        Set<String> sources = targets.stream()
                .flatMap(sides -> sides.java().entries().stream())
                .map(LoadedLayouts.Entry::source)
                .collect(Collectors.toCollection(TreeSet::new));
        List<LayoutCheck> checks = new ArrayList<>();
        Set<String> typeNames = new TreeSet<>();
        for (Sides sides : targets) {
            CTypes types = new CTypes(sides.c());
            types.names().forEach(typeNames::add);
            sides.java().entries().stream()
                    .filter(entry -> !isIgnored(entry.source()))
                    .forEach(entry -> checks.addAll(check(entry, sides.java(), types)));
            sides.java()
                    .troubles()
                    .forEach(trouble -> notes.add("on " + sides.c().target() + ", " + trouble));
        }
        request.pairs().forEach(pair -> requireKnown(pair, sources, typeNames, targets));
        request.ignoredLayouts().stream()
                .filter(glob -> sources.stream().noneMatch(source -> matches(glob, source)))
                .forEach(glob -> notes.add("the ignore '" + glob + "' no longer matches any layout"));
        Set<String> paired = checks.stream().map(LayoutCheck::source).collect(Collectors.toSet());
        List<String> unpaired = sources.stream()
                .filter(source -> !paired.contains(source) && pairsFor(source).isEmpty() && !isIgnored(source))
                .toList();
        List<LayoutCheck> kept = withIgnoresApplied(checks);
        kept.forEach(this::enter);
        targets.forEach(sides -> enterGaps(sides.c(), kept));
        return new CheckResult(kept, unpaired, List.copyOf(notes), Verdict.of(account, request.strict()));
    }

    private boolean isIgnored(String source) {
        return pairsFor(source).isEmpty() && request.ignoredLayouts().stream().anyMatch(glob -> matches(glob, source));
    }

    private void requireKnown(Pair pair, Set<String> sources, Set<String> typeNames, List<Sides> targets) {
        if (sources.stream().noneMatch(source -> LoadedLayouts.isMeantBy(source, pair.source()))) {
            throw InputException.unknown(
                    "static layout field or method",
                    pair.source(),
                    Stream.concat(sources.stream(), targets.getFirst().java().unread().stream())
                            .map(source -> pair.source().contains(".") ? source : source.replaceFirst("[^#]*\\.", ""))
                            .toList());
        }
        if (targets.stream().noneMatch(sides -> pair.holdsOn(sides.c().target()))) {
            // A pair that the configuration keeps for other targets is only missed if the command line names it.
            account.omitted(
                    Item.of(Item.Kind.LAYOUT, pair.source()),
                    null,
                    Account.Origin.namedIf(!request.discover()),
                    "its pair is for other targets");
        } else if (!typeNames.contains(pair.cType())) {
            throw InputException.unknown("type", pair.cType(), typeNames);
        }
    }

    private List<LayoutCheck> check(LoadedLayouts.Entry entry, LoadedLayouts all, CTypes types) {
        Target target = types.layouts().target();
        List<Pair> stated = pairsFor(entry.source());
        List<Pair> wanted = stated.isEmpty()
                ? types.guess(entry, all).map(type -> Pair.of(entry.source(), type)).stream()
                        .toList()
                : stated.stream().filter(pair -> pair.holdsOn(target)).toList();
        if (stated.isEmpty() && wanted.isEmpty()) {
            account.omitted(
                    Item.of(Item.Kind.LAYOUT, entry.source()), target, Account.Origin.FOUND, CheckResult.UNPAIRED);
        }
        return wanted.stream()
                .flatMap(pair -> check(entry, pair.withSource(entry.source()), types))
                .toList();
    }

    private Stream<LayoutCheck> check(LoadedLayouts.Entry entry, Pair pair, CTypes types) {
        Target target = types.layouts().target();
        List<NamedRecord> definitions = types.definitions(pair.cType());
        JavaLayout java = entry.layout();
        if (entry.refused()) {
            return Stream.of(LayoutCheck.invalid(
                    target,
                    entry.source(),
                    pair.cType(),
                    "the JDK refuses to build it, or another layout of its class; is padding missing? ("
                            + entry.obstacle() + ")"));
        }
        if (java == null || entry.obstacle() != null || definitions.isEmpty()) {
            return Stream.of(LayoutCheck.notChecked(
                    target,
                    entry.source(),
                    pair.cType(),
                    Objects.requireNonNullElse(entry.obstacle(), types.whyMissing(pair.cType()))));
        }
        if (definitions.size() > 1) {
            notes.add(pair.cType() + " is defined in different ways, at "
                    + definitions.stream()
                            .map(record -> record.location().toString())
                            .collect(joining(" and ")) + ", and was compared with each");
        }
        definitions.stream()
                .filter(record -> types.layouts().basisOf(record.type()) == Basis.COMPILER)
                .forEach(record -> notes.add("the figures of " + record.name() + " on " + target
                        + " are the compiler's, as the model does not reproduce them all"));
        return definitions.stream().map(record -> LayoutCheck.compare(java, record, types.layouts(), pair));
    }

    private void enter(LayoutCheck check) {
        Item item = Item.of(Item.Kind.LAYOUT, check.source());
        if (check.wasCompared() || check.failed()) {
            account.compared(
                    item,
                    check.target(),
                    "the headers",
                    check.findings().stream()
                            .filter(finding -> finding.grade().isError())
                            .count());
        }
        for (Finding finding : check.findings()) {
            if (finding.grade() == Finding.Grade.NOT_CHECKED && check.wasCompared()) {
                account.omitted(
                        new Item(Item.Kind.FIGURES, "the members of " + finding.member(), check.source()),
                        check.target(),
                        Account.Origin.FOUND,
                        finding.message());
            } else if (finding.grade() == Finding.Grade.NOT_CHECKED) {
                account.omitted(
                        item,
                        check.target(),
                        Account.Origin.namedIf(!pairsFor(check.source()).isEmpty()),
                        finding.message());
            }
        }
    }

    private void enterGaps(Reading reading, List<LayoutCheck> all) {
        Target target = reading.target();
        List<LayoutCheck> judged = all.stream()
                .filter(check -> check.target().equals(target) && (check.wasCompared() || check.failed()))
                .toList();
        if (judged.isEmpty()) {
            account.omitted(
                    Item.of(Item.Kind.TARGET, target.name()),
                    target,
                    Account.Origin.NAMED,
                    "no layout could be compared there");
        }
        reading.declarations().unread().stream()
                .filter(Unread.File.class::isInstance)
                .forEach(file -> account.omitted(Item.of(file), target, Account.Origin.FOUND, file.reason()));
        Set<String> types =
                judged.stream().map(check -> String.valueOf(check.cType())).collect(Collectors.toSet());
        for (String glob : request.headers().selection().globs()) {
            Selection one = new Selection(List.of(glob), false);
            if (reading.declarations().records().stream()
                    .noneMatch(record -> types.contains(record.name()) && one.takes(record.names(), false))) {
                account.omitted(
                        Item.of(Item.Kind.TYPE, glob),
                        target,
                        Account.Origin.NAMED,
                        "no Java layout was compared with it");
            }
        }
    }

    private List<Pair> pairsFor(String source) {
        return request.pairs().stream()
                .filter(pair -> LoadedLayouts.isMeantBy(source, pair.source()))
                .toList();
    }

    /** An ignore may be needed on one target only, so it is stale only if it matches on none. */
    private List<LayoutCheck> withIgnoresApplied(List<LayoutCheck> checks) {
        Set<String> used = new HashSet<>();
        checks.forEach(
                check -> check.findings().forEach(finding -> used.add(check.source() + " " + ignoreKey(finding))));
        return checks.stream()
                .map(check -> {
                    List<String> ignored = pairsFor(check.source()).stream()
                            .filter(pair -> pair.holdsOn(check.target()))
                            .flatMap(pair -> pair.ignored().stream())
                            .toList();
                    Stream<Finding> stale = ignored.stream()
                            .filter(key -> check.wasCompared() && used.add(check.source() + " " + key))
                            .map(key -> new Finding(
                                    key,
                                    Finding.Grade.UNUSED_IGNORE,
                                    "this ignore no longer matches any finding; remove it"));
                    return check.withFindings(Stream.concat(
                                    check.findings().stream()
                                            .filter(finding -> (!check.wasCompared() && !check.failed())
                                                    || !ignored.contains(ignoreKey(finding))),
                                    stale)
                            .toList());
                })
                .toList();
    }

    private static String ignoreKey(Finding finding) {
        return switch (finding.grade()) {
            case TOO_SMALL, TOO_LARGE -> "size";
            case ALIGNMENT -> "alignment";
            default -> Objects.toString(finding.member(), "");
        };
    }

    private static boolean matches(String glob, String source) {
        return new Selection(List.of(glob), false).takes(List.of(source), false);
    }
}
