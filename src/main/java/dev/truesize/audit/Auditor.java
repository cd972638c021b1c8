package dev.truesize.audit;

import dev.truesize.advice.Advice;
import dev.truesize.audit.fix.Draft;
import dev.truesize.audit.fix.Rewrite;
import dev.truesize.audit.fix.Rewriter;
import dev.truesize.audit.fix.Wishes;
import dev.truesize.audit.gate.BaselineGate;
import dev.truesize.audit.gate.BudgetGate;
import dev.truesize.audit.gate.Gate;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import dev.truesize.input.Purpose;
import dev.truesize.input.ReadRequest;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.predict.Predictor;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.EarlierReads;
import dev.truesize.read.Intake;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The {@code audit} job: finds each type's best order, holds the types to a baseline and budgets, and accounts for all
 * that came in.
 *
 * @param progress told what is being done, from several threads
 */
public record Auditor(Toolchain toolchain, Consumer<String> progress) {

    public AuditResult audit(AuditRequest request) {
        EarlierReads earlier = new EarlierReads();
        Predictor predictor = predictor(request, Map.of(), earlier, progress);
        if (request.reorders()) {
            predictor.reader().requireSource();
        }
        List<Reading> readings = predictor.read();
        List<Prediction> predictions = predict(request, predictor, readings);
        Gate gate = hold(request, predictions);
        // A rewrite reads every cast in the syntax tree, and gives the line.
        Predicate<LaidOutType> atFixedAddress =
                request.reorders() ? _ -> false : new FixedAddresses(readings, toolchain.lexer())::places;
        Audit audit = Audit.of(predictions, request.counts(), request.pinned(), atFixedAddress);
        Rewrite rewrite = request.reorders()
                ? new Rewriter(
                                new Wishes(
                                        request.extent()::covers,
                                        request.fixes() == AuditRequest.Fixes.UNSAFE,
                                        request.subject().source().compiler() != null),
                                (drafts, status) -> auditDrafts(request, drafts, earlier, status))
                        .rewrite(new Draft(Map.of(), audit.ranked(), readings))
                : null;
        return new AuditResult(audit, request.extent(), rewrite, gate, judge(request, readings, predictions, gate));
    }

    /** Reads {@code drafts} in place of their files. Where the request names no target, the baseline's are taken. */
    private Predictor predictor(
            AuditRequest request, Map<Path, String> drafts, EarlierReads earlier, Consumer<String> steps) {
        AuditRequest.StoredBaseline stored = request.baseline();
        PredictionRequest subject = request.subject()
                .orTargets(stored == null ? List.of() : stored.content().knownTargets());
        return new Predictor(
                subject.withSource(subject.source().withDrafts(drafts)),
                request.reorders()
                        ? Purpose.REORDERING
                        : request.writesBaseline() ? Purpose.COMPARING : Purpose.LAYOUTS,
                earlier,
                toolchain,
                steps);
    }

    /** Where the request names no allocator, the baseline's is taken. */
    private static List<Prediction> predict(AuditRequest request, Predictor predictor, List<Reading> readings) {
        AuditRequest.StoredBaseline stored = request.baseline();
        List<Prediction> predictions = predictor.predict(readings);
        return stored == null || request.subject().allocator() != null
                ? predictions
                : predictions.stream().map(stored.content()::underItsAllocator).toList();
    }

    /** Audits the source as a rewrite would leave it. */
    private Draft auditDrafts(AuditRequest request, Map<Path, String> drafts, EarlierReads earlier, String status) {
        progress.accept(status);
        Predictor predictor = predictor(
                request, drafts, earlier, step -> progress.accept(step.isEmpty() ? status : status + ". " + step));
        List<Reading> readings = predictor.read();
        Audit audit = Audit.of(predict(request, predictor, readings), request.counts(), request.pinned());
        return new Draft(drafts, audit.ranked(), readings);
    }

    /** Holds the types to the baseline and the budgets. */
    private Gate hold(AuditRequest request, List<Prediction> predictions) {
        Gate budgets = BudgetGate.hold(request.budgets(), predictions);
        AuditRequest.StoredBaseline stored = request.baseline();
        return stored == null
                ? budgets
                : new BaselineGate(
                                stored.content(),
                                stored.file(),
                                stored.onlyGrowth(),
                                (target, names) ->
                                        declaredElsewhere(request.subject().source(), target, names))
                        .hold(predictions)
                        .plus(budgets);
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

    private static Verdict judge(
            AuditRequest request, List<Reading> readings, List<Prediction> predictions, Gate gate) {
        Account account = new Account();
        predictions.forEach(prediction -> enterOrders(prediction, request, account));
        // The check against the compiler's figures may have lost or doubted more types than the reader did.
        List<Reading> checked = IntStream.range(0, readings.size())
                .mapToObj(
                        i -> readings.get(i).withDeclarations(predictions.get(i).declarations()))
                .toList();
        new Intake(request.subject().source(), account)
                .enterSubject(
                        checked,
                        Account.Origin.namedIf(!request.subject().targets().isEmpty()));
        gate.enter(account);
        return Verdict.of(account, request.strict());
    }

    private static void enterOrders(Prediction prediction, AuditRequest request, Account account) {
        Target target = prediction.target();

        boolean typesNamed = !request.subject().source().selection().globs().isEmpty();
        for (LaidOutType type : prediction.types()) {
            Item item = Item.type(type.name(), type.location());
            if (request.extent() != AuditRequest.Extent.NONE && Advice.isBeyondTheModel(type)) {
                account.omitted(
                        item,
                        target,
                        Account.Origin.namedIf(typesNamed),
                        "no other order was tried: " + AuditWords.whyNoOrder(type));
            } else {
                account.compared(item, target, "the best order", 0);
            }
        }
    }
}
