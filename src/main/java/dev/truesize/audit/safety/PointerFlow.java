package dev.truesize.audit.safety;

import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Symbol;
import dev.truesize.model.use.Use;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows pointers through variables, parameters and results, in the whole project and without regard to the order of
 * statements. That shows which functions only allocate or free, whatever they are called, and where the address of a
 * member is used to reach its neighbours.
 */
final class PointerFlow {
    /** The header that an allocator keeps before each block may have any size that a constant gives. */
    private static final long ANY_HEADER = Step.UNBOUNDED - 1;

    private final Facts facts;
    private final List<Step> allSteps;
    private final Set<String> defined;
    private final Map<Slot, List<Handover.Reallocation>> reallocations;
    private final Map<Slot, List<Step>> leaving;
    private final Map<Slot, List<Step>> lent;
    private final Map<Origin, Boolean> isNew = new HashMap<>();

    /**
     * A slot on the way back from a cast to an allocation.
     *
     * @param inCallee whether the way has led into a function, through its result
     * @param header how many bytes the pointer here lies before the one that is cast
     */
    private record Origin(Slot slot, String pointee, boolean inCallee, long header) {
        boolean atHeader() {
            return header > 0;
        }
    }

    PointerFlow(Facts facts) {
        this.facts = facts;
        this.allSteps = facts.of(Step.class).toList();
        this.lent = allSteps.stream()
                .filter(step -> step.action() instanceof Step.Lend)
                .collect(Collectors.groupingBy(Step::from));
        this.defined = facts.idsOf(Symbol.Role.DEFINES);
        this.reallocations = facts.of(Handover.Reallocation.class).collect(Collectors.groupingBy(Handover::slot));
        this.leaving = steps(_ -> true).collect(Collectors.groupingBy(Step::from));
    }

    Stream<Use> uses() {
        return Stream.of(erasures(), reallocations(), adoptions(), memberAddresses())
                .flatMap(some -> some);
    }

    /** A pointer without its type may be freed. On the way it may step back to a header, but never forward from there. */
    private Stream<Use> erasures() {
        Map<Slot, Step> touched = leadingTo(
                steps(step -> !isCopy(step) && !stepsBack(step) && !castsToStepBack(step)), step -> !stepsBack(step));
        Map<Slot, Step> walked = leadingTo(
                Stream.concat(
                        steps(step -> !isCopy(step) && !stepsBack(step) && !staysInHeader(step, ANY_HEADER)),
                        overrunHeaders()),
                _ -> true);
        Map<Slot, Step> freed =
                leadingTo(allSteps.stream().filter(step -> step.action() instanceof Step.Release), _ -> true);
        // A function that never frees a block may ask for its size, or be a stub for one that another build has.
        Set<Slot> dropped = steps(step -> step.action() instanceof Step.Copy copy
                        && copy.to() instanceof Slot.Parameter
                        && !freed.containsKey(copy.to()))
                .map(Step::from)
                .collect(Collectors.toSet());
        return facts.of(Handover.Erasure.class)
                .filter(erasure -> touched.containsKey(erasure.slot())
                        || walked.containsKey(erasure.slot())
                        || dropped.contains(erasure.slot()))
                .map(Handover.Erasure::otherwise);
    }

    /** Such as {@code (struct header *)block - 1}. */
    private boolean castsToStepBack(Step step) {
        List<Step> next =
                step.action() instanceof Step.Retype retype ? leaving.getOrDefault(retype.to(), List.of()) : List.of();
        return !next.isEmpty() && next.stream().allMatch(PointerFlow::stepsBack);
    }

    /** A length that is used from the middle of an array, as one from the pointer before the step. */
    private Stream<Step> spansAfterOffsets() {
        Map<Slot, Step> widest = widestKnown(allSteps.stream().filter(step -> step.action() instanceof Step.Span));
        return allSteps.stream()
                .flatMap(step ->
                        step.action() instanceof Step.Offset(Slot to, long bytes) && bytes > 0 && widest.containsKey(to)
                                ? Stream.of(new Step(
                                        step.from(),
                                        new Step.Span((long) ((double) bytes + knownReach(widest.get(to)))),
                                        step.location()))
                                : Stream.empty());
    }

    /** The steps back after which more is read than was stepped over. */
    private Stream<Step> overrunHeaders() {
        Map<Slot, Step> widest = widestKnown(
                steps(step -> step.action() instanceof Step.Access || step.action() instanceof Step.Retype));
        return steps(step -> step.action() instanceof Step.Offset(Slot header, long bytes)
                && bytes < 0
                && widest.containsKey(header)
                && !staysInHeader(widest.get(header), -bytes));
    }

    /** For each slot, the one of these steps that a constant shows to reach furthest from it. A step back outranks all. */
    private Map<Slot, Step> widestKnown(Stream<Step> steps) {
        return leadingTo(
                steps.filter(step -> knownReach(step) > 0)
                        .sorted(Comparator.comparingLong(PointerFlow::knownReach)
                                .thenComparing(PointerFlow::stepsBack)
                                .reversed()),
                step -> step.action() instanceof Step.Copy || step.action() instanceof Step.Retype);
    }

    private Stream<Use> reallocations() {
        return facts.of(Handover.Reallocation.class)
                .filter(block -> !block.otherwise().types().isEmpty()
                        && !isLeftBlank(new Origin(block.slot(), block.pointee(), false, 0), true))
                .map(Handover.Reallocation::otherwise);
    }

    private Stream<Use> adoptions() {
        return facts.of(Handover.Adoption.class)
                .map(adoption -> isNew(new Origin(adoption.slot(), adoption.pointee(), false, 0))
                        ? adoption.ifNew()
                        : adoption.otherwise());
    }

    /** Code may range over an array, and is trusted to keep within it unless a constant says otherwise. */
    private Stream<Use> memberAddresses() {
        Map<Slot, Step> widest = leadingTo(
                steps(step -> reach(step) > 0)
                        .sorted(Comparator.comparingLong(this::reach).reversed()),
                _ -> true);
        Map<Slot, Step> widestKnown = widestKnown(Stream.concat(allSteps.stream(), spansAfterOffsets()));
        Map<Slot, Step> strictest = leadingTo(
                steps(step -> alignment(step) > 1)
                        .sorted(Comparator.comparingLong(PointerFlow::alignment).reversed()),
                _ -> true);
        return facts.of(Handover.MemberAddress.class)
                .flatMap(member -> Stream.concat(
                                Stream.ofNullable((member.isArray() ? widestKnown : widest).get(member.slot()))
                                        .filter(step -> leaves(member, step)),
                                Stream.ofNullable(strictest.get(member.slot()))
                                        .filter(step -> alignment(step) > member.alignment()))
                        .map(step -> new Use(
                                member.owners(),
                                Use.Extent.HELD,
                                Use.Grade.DOUBT,
                                "has a member, " + member.member() + ", whose address " + predicate(step),
                                step.location())));
    }

    /** A flexible array has no end to pass, but code can step back from its start, also after the pointer has been stored. */
    private boolean leaves(Handover.MemberAddress member, Step step) {
        return stepsBack(step)
                || step.action().equals(new Step.Span(Step.UNBOUNDED))
                || (member.isArray()
                        ? member.size() > 0 && knownReach(step) > member.size()
                        : reach(step) > member.size());
    }

    /** Leaves out the steps that only one question asks about, and that touch no memory themselves. */
    private Stream<Step> steps(Predicate<Step> test) {
        return allSteps.stream()
                .filter(step -> !(step.action() instanceof Step.Span
                        || step.action() instanceof Step.Lend
                        || step.action() instanceof Step.Measure
                        || step.action() instanceof Step.Sort
                        || step.action() instanceof Step.Release))
                .filter(test);
    }

    /** For each slot from which one of these steps can be reached, the earliest of them that can. */
    private Map<Slot, Step> leadingTo(Stream<Step> ends, Predicate<Step> passes) {
        return Facts.leadingTo(
                ends,
                end -> Stream.of(end.from()),
                slot -> facts.arrivingAt(slot).stream().filter(passes).map(Step::from));
    }

    /** Whether every pointer that can be here comes straight from an allocation, with nothing written into the block. */
    private boolean isNew(Origin origin) {
        Boolean known = isNew.get(origin);
        if (known == null) {
            // A cycle is taken for old memory, which at worst leaves a type in doubt.
            isNew.put(origin, false);
            known = switch (origin.slot()) {
                case Slot.Unknown _, Slot.Stored _, Slot.Named _ -> false;
                case Slot.Result result -> defined.contains(result.function()) && allAreNew(origin, true);
                case Slot.Parameter _ -> origin.inCallee() && isLeftBlank(origin, false) && allAreNew(origin, true);
                case Slot.Local _ ->
                    keepsItsType(origin) && isLeftBlank(origin, false) && allAreNew(origin, origin.inCallee());
            };
            isNew.put(origin, known);
        }
        return known;
    }

    /** Inside a wrapper of {@code realloc} the block has no type. The wrapper's call is checked instead. */
    private boolean keepsItsType(Origin origin) {
        return reallocations.getOrDefault(origin.slot(), List.of()).stream()
                .allMatch(block -> block.pointee().equals(origin.pointee()) || (block.isRaw() && origin.inCallee()));
    }

    private boolean allAreNew(Origin origin, boolean inCallee) {
        return facts.arrivingAt(origin.slot()).stream().allMatch(step -> switch (step.action()) {
            case Step.Copy _ -> isNew(new Origin(step.from(), origin.pointee(), inCallee, origin.header()));
            case Step.Retype _
            when origin.atHeader() -> isNew(new Origin(step.from(), origin.pointee(), inCallee, origin.header()));
            case Step.Offset offset
            when offset.bytes() > 0 && inCallee && !origin.atHeader() ->
                isNew(new Origin(step.from(), origin.pointee(), true, offset.bytes()));
            default -> false;
        });
    }

    /** What a function's callers do with new memory is their own affair, so that search does not go {@code intoCallers}. */
    private boolean isLeftBlank(Origin start, boolean intoCallers) {
        Set<Origin> reached = new HashSet<>(List.of(start));
        Deque<Origin> waiting = new ArrayDeque<>(reached);
        while (!waiting.isEmpty()) {
            Origin at = waiting.remove();
            lent.getOrDefault(at.slot(), List.of()).stream()
                    .map(step -> new Origin(((Step.Lend) step.action()).result(), at.pointee(), true, at.header()))
                    .filter(reached::add)
                    .forEach(waiting::add);
            for (Step step : leaving.getOrDefault(at.slot(), List.of())) {
                long ahead = step.action() instanceof Step.Offset offset ? offset.bytes() : 0;
                boolean goesOn = isCopy(step)
                        || (ahead > 0 && ahead <= at.header())
                        || (at.atHeader()
                                && step.action() instanceof Step.Retype retype
                                && retype.size() <= at.header());
                if (goesOn) {
                    Slot to = ((Step.Move) step.action()).to();
                    Origin next = new Origin(to, at.pointee(), true, at.header() - ahead);
                    if ((intoCallers || !(to instanceof Slot.Result)) && reached.add(next)) {
                        waiting.add(next);
                    }
                } else if (!(at.atHeader()
                        ? staysInHeader(step, at.header()) || stepsBack(step)
                        : leavesBlank(step, at.pointee()))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean leavesBlank(Step step, String pointee) {
        return switch (step.action()) {
            case Step.Retype retype -> retype.pointee().equals(pointee);
            case Step.Access access -> access.onlyClears();
            case Step.Compare _ -> true;
            default -> stepsBack(step);
        };
    }

    private static boolean staysInHeader(Step step, long header) {
        return (step.action() instanceof Step.Retype retype && retype.size() <= header)
                || step.action() instanceof Step.Compare
                || (step.action() instanceof Step.Access access && (access.onlyClears() || access.bytes() <= header));
    }

    /** A copy into a function that was not read is an escape. */
    private boolean isCopy(Step step) {
        return step.action() instanceof Step.Copy copy
                && !(copy.to() instanceof Slot.Parameter parameter && !defined.contains(parameter.function()));
    }

    private static boolean stepsBack(Step step) {
        return step.action() instanceof Step.Offset offset && offset.bytes() < 0;
    }

    /** How many bytes a constant says that a step touches. A step back may leave any array. */
    private static long knownReach(Step step) {
        return switch (step.action()) {
            case Step.Access access when access.bytes() < Step.UNBOUNDED -> access.bytes();
            case Step.Span span -> span.bytes();
            case Step.Retype retype -> retype.size();
            default -> stepsBack(step) ? Step.UNBOUNDED : 0;
        };
    }

    /** How many bytes a step can touch, from where its pointer points. */
    private long reach(Step step) {
        return switch (step.action()) {
            case Step.Access access -> access.bytes();
            case Step.Compare _ -> 0;
            default -> isCopy(step) ? 0 : Step.UNBOUNDED;
        };
    }

    private static long alignment(Step step) {
        return step.action() instanceof Step.Retype retype ? retype.alignment() : 0;
    }

    private static String predicate(Step step) {
        return switch (step.action()) {
            case Step.Escape escape -> escape.predicate();
            case Step.Copy _ -> "is passed to code that was not read";
            case Step.Retype _ -> "is cast to another type";
            case Step.Offset _,
                    Step.Access _,
                    Step.Span _,
                    Step.Measure _,
                    Step.Sort _,
                    Step.Release _,
                    Step.Compare _,
                    Step.Lend _ -> "may be used to reach other members";
        };
    }
}
