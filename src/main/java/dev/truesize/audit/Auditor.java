package dev.truesize.audit;

import dev.truesize.audit.advice.AuditedType;
import dev.truesize.audit.fix.Draft;
import dev.truesize.audit.fix.Rewrite;
import dev.truesize.audit.fix.Rewriter;
import dev.truesize.audit.gate.BaselineGate;
import dev.truesize.audit.gate.BudgetGate;
import dev.truesize.audit.gate.Gate;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import dev.truesize.input.Purpose;
import dev.truesize.input.ReadRequest;
import dev.truesize.input.SourceFile;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Declarations;
import dev.truesize.model.Location;
import dev.truesize.model.ObjCClass;
import dev.truesize.model.Selection;
import dev.truesize.model.Unread;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.predict.Predictor;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The {@code audit} job: finds each type's best order, holds the types to a baseline and budgets, and accounts for all
 * that came in.
 *
 * @param progress told what is being done, from several threads
 */
public record Auditor(Toolchain toolchain, Consumer<String> progress) {

    public AuditResult audit(AuditRequest request) {
        AuditRequest.StoredBaseline stored = request.baseline();
        PredictionRequest subject = stored == null
                ? request.subject()
                : request.subject().orTargets(stored.content().knownTargets());
        Predictor predictor =
                new Predictor(subject, request.reorders() ? Purpose.REORDERING : Purpose.LAYOUTS, toolchain, progress);
        if (request.reorders()) {
            predictor.reader().requireSource();
        }
        List<Reading> readings = predictor.read();
        UnaryOperator<Prediction> allocated = prediction -> stored == null || subject.allocator() != null
                ? prediction
                : stored.content().underItsAllocator(prediction);
        List<Prediction> predictions =
                predictor.predict(readings).stream().map(allocated).toList();
        Gate gate = BudgetGate.hold(request.budgets(), predictions);
        if (stored != null) {
            gate = new BaselineGate(
                            stored.content(),
                            stored.file(),
                            stored.onlyGrowth(),
                            (target, names) -> declaredElsewhere(subject.source(), target, names))
                    .hold(predictions)
                    .plus(gate);
        }
        Account account = new Account();
        predictions.forEach(prediction -> enter(prediction, request, account));
        predictor
                .reader()
                .namedFiles()
                .forEach(file -> enterNamedFile(file, readings, subject.source().selection(), account));
        gate.enter(account);
        Audit audit = Audit.of(predictions, request.counts(), request.pinned());
        Rewrite rewrite = !request.reorders()
                ? null
                : new Rewriter(request.extent()::covers, drafts -> {
                            Predictor again = new Predictor(
                                    subject.withSource(subject.source().withDrafts(drafts)),
                                    Purpose.REORDERING,
                                    toolchain,
                                    progress);
                            List<Reading> read = again.read();
                            return new Draft(
                                    drafts,
                                    Audit.of(
                                                    again.predict(read).stream()
                                                            .map(allocated)
                                                            .toList(),
                                                    request.counts(),
                                                    request.pinned())
                                            .ranked(),
                                    read);
                        })
                        .rewrite(new Draft(Map.of(), audit.ranked(), readings));
        return new AuditResult(audit, request.extent(), rewrite, gate, Verdict.of(account, request.strict()));
    }

    /** A guarded type must not escape by moving into a header that is included, but not audited. */
    private Map<String, Location> declaredElsewhere(ReadRequest source, Target target, List<String> names) {
        if (source.selection().reachesIncludes()) {
            return Map.of();
        }
        Declarations found = new DeclarationReader(
                        source.withSelection(new Selection(names, false)), toolchain, progress)
                .read(target)
                .declarations();
        Map<String, Location> places = new HashMap<>();
        found.records().forEach(record -> record.names().forEach(name -> places.put(name, record.location())));
        found.classes().stream()
                .filter(one -> one.storage() instanceof ObjCClass.Declared)
                .forEach(one -> places.put(one.name(), one.location()));
        return places;
    }

    private static void enter(Prediction prediction, AuditRequest request, Account account) {
        Target target = prediction.target();
        List<AuditedType> types = AuditedType.allOf(prediction);
        boolean typesNamed = !request.subject().source().selection().globs().isEmpty();
        for (AuditedType type : types) {
            Item item = Item.type(type.name(), type.location());
            if (type.isBeyondTheModel() && request.extent() != AuditRequest.Extent.NONE) {
                account.omitted(
                        item,
                        target,
                        Account.Origin.namedIf(typesNamed),
                        "no other order was tried: " + AuditWords.whyNoOrder(type));
            } else {
                account.compared(item, target, "the best order", 0);
            }
        }
        types.stream()
                .filter(type -> !type.caveats().isExact())
                .forEach(type -> account.omitted(
                        Item.trueFiguresOf(type.name(), type.location()),
                        target,
                        Account.Origin.FOUND,
                        type.caveats().inexactBecause()));
        if (types.isEmpty()) {
            account.omitted(
                    Item.of(Item.Kind.TARGET, target.name()),
                    target,
                    Account.Origin.namedIf(!request.subject().targets().isEmpty()),
                    "no type was read for it");
        }

        for (Unread unread : prediction.declarations().unread()) {
            account.omitted(
                    Item.of(unread),
                    target,
                    Account.Origin.namedIf(typesNamed && unread instanceof Unread.Type),
                    unread.reason());
        }
    }

    private static void enterNamedFile(String name, List<Reading> readings, Selection selection, Account account) {
        List<Declarations> declared = readings.stream()
                .flatMap(reading -> reading.files().stream())
                .filter(file -> file.name().equals(name))
                .map(SourceFile::declarations)
                .toList();
        if (selection.globs().isEmpty() && declared.stream().allMatch(Declarations::isEmpty)) {
            account.omitted(
                    Item.of(Item.Kind.FILE, name),
                    null,
                    Account.Origin.NAMED,
                    declared.stream().allMatch(one -> one.unread().isEmpty())
                            ? "no struct, union or class is defined in it"
                            : "none of its types could be read");
        }
    }
}
