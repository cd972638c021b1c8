package dev.truesize.diff;

import static java.util.Objects.requireNonNull;

import dev.truesize.compare.Baseline;
import dev.truesize.diff.grade.Sides;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Selection;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code diff} job: reads both sides for each target, compares them, and accounts for all that came in.
 *
 * @param progress told what is being done, from several threads
 */
public record Differ(Toolchain toolchain, Consumer<String> progress) {

    public DiffResult diff(DiffRequest request) {
        List<SideReader> readers = Parallel.map(
                List.of(request.before(), request.after()), side -> SideReader.of(side, toolchain, progress));
        Account account = new Account();
        boolean withEmbedded = Stream.of(request.before(), request.after())
                .anyMatch(side -> side instanceof Operand.Stored stored
                        && stored.baseline().version() < Baseline.VERSION);
        List<DiffResult.OnTarget> results = new ArrayList<>();
        List<Prediction> predictions = new ArrayList<>();
        List<Sides> compared = new ArrayList<>();
        for (Target target : targets(request, readers, account)) {
            List<SideReader.Read> read = Parallel.map(readers, reader -> reader.read(target, withEmbedded));
            read.forEach(side -> side.enterLosses().accept(account));
            Sides sides = new Sides(read.getFirst().side(), read.getLast().side());
            results.add(withMovedTypes(target, sides, request, readers.getLast(), withEmbedded)
                    .compare(account));
            read.reversed().stream()
                    .flatMap(side -> Stream.ofNullable(side.prediction()))
                    .limit(1)
                    .forEach(predictions::add);
            compared.add(sides);
        }
        requireMatches(request.selection(), compared);
        if (compared.getFirst().before().isSource()
                && compared.getFirst().after().isSource()) {
            SharedIncludes.enter(request, account);
        }
        return new DiffResult(
                request,
                scope(request.selection(), compared.getFirst()),
                compared.getFirst().newSideLeads() ? request.before() : request.after(),
                results,
                predictions,
                Verdict.of(account, request.strict()));
    }

    /** A type that has moved into an included header is not removed. Reading those headers is left until one is missed. */
    private static TargetDiff withMovedTypes(
            Target target, Sides sides, DiffRequest request, SideReader newSide, boolean withEmbedded) {
        TargetDiff diff = new TargetDiff(target, sides, request);
        if (!sides.areVersions() || !diff.missesTypes()) {
            return diff;
        }
        return newSide.widened()
                .map(wider -> wider.read(target, withEmbedded).side().stored())
                .map(all -> Sides.Side.of(sides.after().stored().withHeld(all), Baseline.VERSION))
                .map(after -> new TargetDiff(target, new Sides(sides.before(), after), request))
                .orElse(diff);
    }

    /** The named targets, or those that both sides have. A target that only one side has is not compared. */
    private List<Target> targets(DiffRequest request, List<SideReader> readers, Account account) {
        if (!request.targets().isEmpty()) {
            return request.targets();
        }
        List<Target> fixed = readers.stream()
                .flatMap(reader -> reader.fixedTargets().stream())
                .distinct()
                .toList();
        if (fixed.isEmpty()) {
            List<Target> implied = readers.stream()
                    .flatMap(reader -> reader.impliedTargets().stream())
                    .distinct()
                    .toList();
            return implied.isEmpty() ? List.of(toolchain.host().target()) : implied;
        }
        List<Target> common = fixed.stream()
                .filter(target -> readers.stream()
                        .map(SideReader::fixedTargets)
                        .allMatch(own -> own.isEmpty() || own.contains(target)))
                .toList();
        if (common.isEmpty()) {
            throw new InputException("%s is for %s, and %s for %s, so there is nothing to compare"
                    .formatted(
                            request.before().name(),
                            names(readers.getFirst()),
                            request.after().name(),
                            names(readers.getLast())));
        }
        fixed.stream()
                .filter(target -> !common.contains(target))
                .forEach(target -> account.omitted(
                        Item.of(Item.Kind.TARGET, target.name()),
                        target,
                        Account.Origin.FOUND,
                        "only one side has this target"));
        return common;
    }

    private static String names(SideReader reader) {
        return reader.fixedTargets().stream().map(Target::name).collect(Collectors.joining(" and "));
    }

    private static void requireMatches(Selection selection, List<Sides> compared) {
        if (!selection.globs().isEmpty()) {
            selection.requireMatches(compared.stream()
                    .flatMap(sides -> Stream.of(sides.before(), sides.after()))
                    .flatMap(Subjects::allNames)
                    .collect(Collectors.toCollection(TreeSet::new)));
        }
    }

    private static DiffResult.Scope scope(Selection selection, Sides sides) {
        Sides.Side leading = sides.newSideLeads() ? sides.after() : sides.before();
        if (!selection.globs().isEmpty()) {
            return DiffResult.Scope.NAMED;
        }
        if (selection.all() || !leading.hasDefinitions()) {
            return DiffResult.Scope.ALL;
        }
        return switch (requireNonNull(leading.stored().origin())) {
            case SOURCE -> DiffResult.Scope.DECLARED;
            case LIBRARY -> DiffResult.Scope.EXPORTED;
            case BINARY -> DiffResult.Scope.OWN;
        };
    }
}
