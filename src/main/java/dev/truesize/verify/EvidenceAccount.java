package dev.truesize.verify;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Item;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.read.Intake;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Enters what the witnesses compared, and each target, file, type and kind of evidence that was read but not measured. */
final class EvidenceAccount {
    private static final String UNMEASURED = "no compiler or recording measured it";

    private final VerifyRequest request;
    private final List<String> namedFiles;
    private final List<TargetEvidence> targets;
    private final Account account = new Account();

    /** The types that an independent witness measured, on each target and on any. */
    private final Map<Target, Set<Item>> proved = new HashMap<>();

    private final Set<Item> provedAnywhere = new HashSet<>();

    EvidenceAccount(VerifyRequest request, List<String> namedFiles, List<TargetEvidence> targets) {
        this.request = request;
        this.namedFiles = namedFiles;
        this.targets = targets;
    }

    Account fill(List<String> unusedRecordings) {
        targets.forEach(this::enterComparisons);
        new Intake(request.subject().source(), account)
                .enterSubject(
                        targets.stream().flatMap(EvidenceAccount::asJudged).toList(),
                        Account.Origin.namedIf(request.namesTargets()));
        for (TargetEvidence target : targets) {
            enterGaps(target);
            enterRunTimeGaps(target);
            request.required().stream().sorted().forEach(kind -> enterRequired(target, kind));
        }
        namedFiles.stream().filter(this::gaveTypes).forEach(this::enterNamedFile);
        unusedRecordings.forEach(file -> account.omitted(
                Item.of(Item.Kind.EVIDENCE, file),
                null,
                Account.Origin.NAMED,
                "it holds no recording for these targets"));
        enterNamedAllocator();
        return account;
    }

    /** The reading under each compiler whose rules were followed, which for a recording is not the one that parsed. */
    private static Stream<Reading> asJudged(TargetEvidence target) {
        return Stream.ofNullable(target.reading())
                .flatMap(reading -> target.compilers().isEmpty()
                        ? Stream.of(reading)
                        : target.compilers().stream()
                                .distinct()
                                .map(compiler -> reading.withAbi(reading.abi().withCompiler(compiler))));
    }

    private void enterComparisons(TargetEvidence target) {
        Set<Item> asked = typesOf(target.declarations());
        Set<Item> here = proved.computeIfAbsent(target.target(), _ -> new HashSet<>());
        for (Evidence.Ran ran : target.ran()) {
            String witness = ran.kind().label();
            for (Evidence.OfType one : ran.types()) {
                int differences = one.comparison().mismatches().size();
                if (ran.kind().isIndependent() && asked.contains(one.type())) {
                    account.compared(one.type(), target.target(), witness, differences);
                    here.add(one.type());
                } else {
                    account.crossChecked(one.type(), target.target(), witness, differences);
                }
            }
            if (ran.blocks() != null) {
                account.crossChecked(
                        Item.of(Item.Kind.EVIDENCE, "the allocator"),
                        target.target(),
                        witness,
                        ran.blocks().comparison().mismatches().size());
            }
        }
        provedAnywhere.addAll(here);
    }

    private void enterGaps(TargetEvidence evidence) {
        Target target = evidence.target();
        Set<Item> here = proved.getOrDefault(target, Set.of());
        boolean typesNamed = !request.subject().source().selection().globs().isEmpty();
        if (here.isEmpty()
                && (evidence.reading() == null || !evidence.declarations().isEmpty())) {
            account.omitted(
                    Item.of(Item.Kind.TARGET, target.name()),
                    target,
                    Account.Origin.namedIf(request.namesTargets()),
                    whyNothing(evidence));
        }
        for (Item type : typesOf(evidence.declarations())) {
            boolean named = typesNamed && (request.namesTargets() || !provedAnywhere.contains(type));
            if (!here.contains(type) && (!here.isEmpty() || (named && !request.namesTargets()))) {
                account.omitted(type, target, Account.Origin.namedIf(named), UNMEASURED);
            }
        }
        evidence.unasked().forEach((figures, reason) -> account.omitted(figures, target, Account.Origin.FOUND, reason));
    }

    /** What a program that did run left unchecked: blocks with no profile to predict them, and classes that it lacks. */
    private void enterRunTimeGaps(TargetEvidence evidence) {
        Target target = evidence.target();
        Set<Item> measured = new HashSet<>();
        for (Evidence.Ran ran : evidence.ran()) {
            if (ran.blocks() != null && ran.blocks().expected().isEmpty()) {
                account.omitted(
                        Item.of(Item.Kind.FIGURES, "the sizes of blocks"),
                        target,
                        Account.Origin.FOUND,
                        "no profile fits the allocator that ran");
            }
            if (ran.blocks() != null && ran.kind().isIndependent()) {
                measured.addAll(ran.byType().keySet());
            }
        }
        for (ObjCClass one : evidence.declarations().classes()) {
            Item type = Item.type(one.name(), one.location());
            if (!measured.isEmpty()
                    && !measured.contains(type)
                    && proved.getOrDefault(target, Set.of()).contains(type)) {
                account.omitted(
                        Item.partOf("the run-time layout", one.name(), one.location()),
                        target,
                        Account.Origin.FOUND,
                        "the program that ran could not hold the class; --verbose says why");
            }
        }
    }

    private static String whyNothing(TargetEvidence target) {

        return target.evidence().stream()
                .filter(evidence -> evidence.kind().isIndependent())
                .findFirst()
                .map(evidence ->
                        evidence instanceof Evidence.Skipped skipped ? skipped.reason() : "no type was measured")
                .orElseThrow();
    }

    private boolean gaveTypes(String name) {
        return targets.stream()
                .flatMap(target -> target.files().stream())
                .anyMatch(
                        file -> file.name().equals(name) && !file.declarations().isEmpty());
    }

    /** A named file needs a type compared on each named target where it has any, and else on some target. */
    private void enterNamedFile(String name) {
        Item item = Item.of(Item.Kind.FILE, name);
        Map<Target, Boolean> covered = new LinkedHashMap<>();
        for (TargetEvidence target : targets) {
            target.files().stream()
                    .filter(file -> file.name().equals(name)
                            && !(file.declarations().isEmpty()
                                    && file.declarations().unread().isEmpty()))
                    .forEach(file -> covered.put(
                            target.target(),
                            !Collections.disjoint(
                                    proved.getOrDefault(target.target(), Set.of()), typesOf(file.declarations()))));
        }

        covered.forEach((target, isCovered) -> {
            boolean targetIsEntered = proved.getOrDefault(target, Set.of()).isEmpty()
                    && (request.namesTargets() || covered.containsValue(true));
            if (!isCovered && !targetIsEntered) {
                account.omitted(
                        item,
                        target,
                        Account.Origin.namedIf(request.namesTargets() || !covered.containsValue(true)),
                        "none of its types was measured");
            }
        });
    }

    /** An allocator's figures alone do not make evidence about a file. */
    private void enterRequired(TargetEvidence target, EvidenceKind kind) {
        Set<Item> measured = target.ran().stream()
                .filter(ran -> ran.kind() == kind)
                .flatMap(ran -> ran.types().stream())
                .map(Evidence.OfType::type)
                .collect(Collectors.toCollection(HashSet::new));
        measured.retainAll(typesOf(target.declarations()));
        Item item = Item.of(Item.Kind.EVIDENCE, "required " + kind.label() + " evidence");
        if (measured.isEmpty()) {
            boolean ran = target.ran().stream().anyMatch(one -> one.kind() == kind);
            account.omitted(
                    item, target.target(), Account.Origin.NAMED, ran ? "it measured no type" : "it was skipped");
            return;
        }
        target.files().stream()
                .filter(file -> namedFiles.contains(file.name())
                        && !file.declarations().isEmpty()
                        && Collections.disjoint(measured, typesOf(file.declarations())))
                .forEach(file -> account.omitted(
                        item, target.target(), Account.Origin.NAMED, "it measured no type of " + file.name()));
    }

    private void enterNamedAllocator() {
        if (targets.stream().flatMap(target -> target.ran().stream()).anyMatch(ran -> ran.blocks() != null)) {
            return;
        }
        String reason = "no program ran, so no block was measured";
        if (request.witnesses() instanceof VerifyRequest.Here here && here.mallocLibrary() != null) {
            account.omitted(
                    Item.of(Item.Kind.EVIDENCE, here.mallocLibrary().toString()), null, Account.Origin.NAMED, reason);
        } else if (request.subject().allocator() != null) {
            account.omitted(
                    Item.of(
                            Item.Kind.EVIDENCE,
                            "the allocator " + request.subject().allocator()),
                    null,
                    Account.Origin.FOUND,
                    reason);
        }
    }

    private static Set<Item> typesOf(Declarations declarations) {
        Set<Item> types = new LinkedHashSet<>();
        declarations.records().forEach(record -> types.add(Item.type(record.name(), record.location())));
        declarations.classes().stream()
                .filter(ObjCClass::listed)
                .forEach(one -> types.add(Item.type(one.name(), one.location())));
        return types;
    }
}
