package dev.truesize.check;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.check.baseline.Baseline;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.jni.JniChecks;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.check.ledger.IncludeAdvice;
import dev.truesize.check.ledger.Inventory;
import dev.truesize.check.ledger.Ledger;
import dev.truesize.check.request.CheckRequest;
import dev.truesize.check.request.ClassPatterns;
import dev.truesize.check.request.Pair;
import dev.truesize.check.request.Rules;
import dev.truesize.check.request.Scope;
import dev.truesize.check.struct.CTypes;
import dev.truesize.check.struct.LayoutChecks;
import dev.truesize.check.struct.MemberIgnores;
import dev.truesize.check.symbol.CallChecks;
import dev.truesize.check.symbol.ConstantChecks;
import dev.truesize.check.symbol.ConstantKinship;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.input.MissingName;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.HeaderFinder;
import dev.truesize.read.Intake;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Compares the two sides of every scope and target, and accounts for each binding of the class path. */
final class BindingChecker {
    private final CheckRequest request;
    private final Rules rules;
    private final List<JavaClass> all;
    private final List<JavaClass> wanted;
    private final Account account = new Account();
    private final Ledger ledger = new Ledger(account);
    private final Set<String> typeNames = new TreeSet<>();
    private final Set<String> sources = new HashSet<>();

    /** {@code all} is the whole class path, and {@code wanted} its classes that have something to compare. */
    BindingChecker(CheckRequest request, List<JavaClass> all, List<JavaClass> wanted) {
        this.request = request;
        this.rules = request.rules();
        this.all = all;
        this.wanted = wanted;
    }

    CheckResult check(List<Sides> jobs) {
        for (JavaClass owner : all) {
            sources.add(owner.name());
            owner.members().forEach(member -> sources.add(owner.sourceOf(member)));
        }
        jobs.stream()
                .collect(Collectors.groupingBy(
                        sides -> sides.scope().headers().selection(),
                        Collectors.mapping(Sides::c, Collectors.toList())))
                .forEach(Reading::requireMatches);
        List<Target> targets = jobs.stream().map(Sides::target).distinct().toList();
        List<Supplier<IncludeAdvice>> searches = new ArrayList<>();
        for (Sides sides : jobs) {
            Set<MissingName> missing = compare(sides, targets);
            searches.add(
                    () -> new IncludeAdvice(sides.target(), HeaderFinder.find(missing, sides.c(), sides.toolchain())));
        }
        // A run with a baseline is a gate, whose headers have been chosen.
        if (request.baseline().equals(Baseline.NONE)) {
            Parallel.map(searches, Supplier::get).forEach(ledger::advise);
        }
        enterUnreached(jobs);
        rules.pairs().forEach(pair -> requireKnown(pair, jobs));
        rules.callbacks().forEach(pair -> requireSource(pair, "descriptor or callback"));
        rules.ignored().stream()
                .filter(glob -> rules.discover() && sources.stream().noneMatch(source -> Rules.matches(glob, source)))
                .forEach(glob -> ledger.note("the ignore '" + glob + "' no longer matches anything"));
        List<Check> checks = MemberIgnores.apply(ledger.checks(), rules).stream()
                .map(rules.severities()::applyTo)
                .toList();
        jobs.forEach(sides -> enterGaps(sides, checks));
        if (Arrays.stream(Subject.values()).allMatch(request::compares)) {
            for (Scope scope : request.scopes()) {
                new Intake(scope.headers(), account)
                        .enterUnusedReferences(jobs.stream().map(Sides::c).toList());
            }
        }
        request.only().stream()
                .sorted()
                .filter(subject -> checks.stream().noneMatch(check -> check.subject() == subject && check.wasJudged()))
                .forEach(subject -> account.omitted(
                        Item.of(Item.Kind.EVIDENCE, "--only " + subject.label() + "s"),
                        null,
                        Account.Origin.NAMED,
                        "there is none to compare"));
        return ledger.close(
                checks, request, jobs.stream().anyMatch(sides -> sides.java().hung()));
    }

    /** Returns the names that the headers lack. */
    private Set<MissingName> compare(Sides sides, List<Target> namedTargets) {
        CTypes c = new CTypes(sides.c());
        c.names().forEach(typeNames::add);
        sides.c().declarations().notes().forEach(ledger::note);
        ClassConstants constants = ClassConstants.of(sides, request);
        new LayoutChecks(c, rules, ledger)
                .compare(
                        sides.java().layouts().stream()
                                .filter(entry -> entry.layout() == null
                                        || entry.layout().isGroup()
                                        || !rules.pairsFor(entry.source()).isEmpty())
                                .toList(),
                        constants.tables());
        new ConstantChecks(c, new ConstantKinship(all), ledger).compare(constants.values());
        if (request.compares(Subject.FUNCTION)) {
            compareCalls(sides, c, namedTargets);
        }
        ledger.omitUnaccounted(Inventory.of(sides.classes(), rules), sides.target());
        sides.java().failedInitialisers().forEach((owner, failure) -> {
            if (!rules.ignores(owner)) {
                account.omitted(
                        Item.of(Item.Kind.CLASS, "the initialiser of " + owner),
                        sides.target(),
                        Account.Origin.FOUND,
                        "it failed, which may have left other classes with wrong values: " + failure);
            }
        });
        return c.missing();
    }

    private void compareCalls(Sides sides, CTypes c, List<Target> namedTargets) {
        CallChecks calls = new CallChecks(c, rules.callbacks(), namedTargets, ledger);
        for (LoadedBindings.Call call : sides.java().calls()) {
            sources.add(call.source());
            if (!rules.ignores(call.source())) {
                calls.compare(call);
            }
        }
        JniChecks jni = new JniChecks(c, all, ledger);
        sides.classes().forEach(jni::compare);
        c.symbols().jni().forEach(function -> sources.add(function.name()));
        jni.enterUnused(rules);
    }

    /** A class that no target reached was never loaded, so it counts as one item whatever it holds. */
    private void enterUnreached(List<Sides> jobs) {
        Set<String> reached = jobs.stream()
                .flatMap(sides -> sides.classes().stream())
                .map(JavaClass::name)
                .collect(Collectors.toSet());
        Set<String> foreign = jobs.stream()
                .flatMap(sides -> sides.foreign().stream())
                .map(JavaClass::name)
                .collect(Collectors.toSet());
        for (JavaClass owner : wanted) {
            if (!reached.contains(owner.name())
                    && !owner.keeping(
                                    member -> member.use() != JavaClass.Use.TEXT && member.use() != JavaClass.Use.FLAG)
                            .isEmpty()) {
                account.omitted(
                        Item.of(Item.Kind.CLASS, owner.name()),
                        null,
                        Account.Origin.FOUND,
                        foreign.contains(owner.name())
                                ? "by its name it is for another system"
                                : "no scope covers it on these targets");
            }
        }
        for (Scope scope : request.scopes()) {
            for (String pattern : scope.classes() == null
                    ? List.<String>of()
                    : scope.classes().patterns()) {
                if (all.stream().noneMatch(owner -> ClassPatterns.covers(pattern, owner.name()))) {
                    account.omitted(
                            Item.of(Item.Kind.CLASS, pattern),
                            null,
                            Account.Origin.NAMED,
                            "a scope names it, and no class with bindings matches");
                }
            }
        }
    }

    private void requireSource(Pair pair, String what) {
        if (sources.stream().noneMatch(source -> SourceName.isMeantBy(source, pair.source()))) {
            throw InputException.unknown(
                    what,
                    pair.source(),
                    sources.stream()
                            .filter(source -> source.contains("#") != pair.isOfClass())
                            .map(source -> pair.source().contains(".") ? source : SourceName.withoutPackage(source))
                            .sorted()
                            .toList());
        }
    }

    private void requireKnown(Pair pair, List<Sides> jobs) {
        requireSource(pair, "static layout field or method");
        if (!request.compares(Subject.LAYOUT)) {
            return;
        }
        if (jobs.stream()
                .noneMatch(sides -> pair.holdsOn(sides.target())
                        && sides.classes().stream()
                                .anyMatch(owner ->
                                        SourceName.isMeantBy(owner.name(), SourceName.owner(pair.source()))))) {
            // A pair that the configuration keeps for other targets is only missed if the command line names it.
            account.omitted(
                    Subject.LAYOUT.item(pair.source()),
                    null,
                    Account.Origin.namedIf(!rules.discover()),
                    "its pair is for other targets");
        } else if (!typeNames.contains(pair.cType())) {
            throw InputException.unknown("type", pair.cType(), typeNames);
        } else if (ledger.checks().stream()
                .noneMatch(check ->
                        check.subject() == Subject.LAYOUT && SourceName.isMeantBy(check.source(), pair.source()))) {
            account.omitted(
                    Subject.LAYOUT.item(pair.source()),
                    null,
                    Account.Origin.NAMED,
                    "it is not a layout, or it repeats a field of its class");
        }
    }

    private void enterGaps(Sides sides, List<Check> checks) {
        Target target = sides.target();
        Set<String> classes = sides.classes().stream().map(JavaClass::name).collect(Collectors.toSet());
        List<Check> judged = checks.stream()
                .filter(check -> check.target().equals(target)
                        && check.wasJudged()
                        && (sides.scope().classes() == null || classes.contains(SourceName.owner(check.source()))))
                .toList();
        if (judged.isEmpty()) {
            account.omitted(
                    Item.of(Item.Kind.TARGET, target.name()),
                    target,
                    Account.Origin.NAMED,
                    "nothing could be compared there"
                            + (sides.scope().classes() == null
                                    ? ""
                                    : " of "
                                            + String.join(
                                                    ", ",
                                                    sides.scope().classes().patterns())));
        }
        Set<String> types = judged.stream().map(Check::cName).collect(Collectors.toSet());
        new Intake(sides.scope().headers(), account).enterReference(sides.c(), types);
        for (String glob : sides.scope().headers().selection().globs()) {
            Selection one = new Selection(List.of(glob), false);
            if (sides.c().declarations().records().stream()
                    .noneMatch(record -> types.contains(record.name()) && one.takes(record.names(), false))) {
                account.omitted(
                        Item.of(Item.Kind.TYPE, glob),
                        target,
                        Account.Origin.NAMED,
                        "no Java layout was compared with it");
            }
        }
    }
}
