package dev.truesize.audit.safety;

import dev.truesize.model.Location;
import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Symbol;
import dev.truesize.model.use.Use;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows sizes through variables, members, parameters and results, to the code that may count on them. */
final class SizeFlow {
    private final Facts facts;
    private final Map<Slot, List<SizeFact.Copied>> arriving;
    private final Map<Slot, List<SizeFact.Taken>> taken;

    /** The slots whose number can reach the allocator. */
    private final Set<Slot> requested;

    private final Predicate<Slot> isFollowed;

    SizeFlow(Facts facts) {
        this.facts = facts;
        this.arriving = facts.of(SizeFact.Copied.class).collect(Collectors.groupingBy(SizeFact.Copied::to));
        this.taken = facts.of(SizeFact.Taken.class).collect(Collectors.groupingBy(SizeFact.Taken::slot));
        this.requested = leadingTo(facts.of(SizeFact.Requested.class), SizeFact.Requested::slot, _ -> true)
                .keySet();
        this.isFollowed = wrappersParameters().negate();
    }

    Stream<Use> uses() {
        return Stream.of(sizesReliedOn(), sizesUnexplained(), sizesOfOtherBlocks(), overruns())
                .flatMap(some -> some);
    }

    /** For each word that names a number, the types on whose size the number rests. */
    Function<String, Stream<String>> typesByWord() {
        Map<String, List<SizeFact.Holder>> holders =
                facts.of(SizeFact.Holder.class).collect(Collectors.groupingBy(SizeFact.Holder::word));
        Map<String, List<String>> known = new HashMap<>();
        Function<String, List<String>> search =
                word -> sizesIn(holders.getOrDefault(word, List.of()).stream().map(SizeFact.Holder::slot))
                        .flatMap(size -> size.types().stream())
                        .distinct()
                        .toList();
        return word -> holders.containsKey(word) ? known.computeIfAbsent(word, search).stream() : Stream.empty();
    }

    private Stream<SizeFact.Taken> sizesIn(Stream<Slot> slots) {
        return leadingTo(slots, slot -> slot, isFollowed).keySet().stream()
                .flatMap(slot -> taken.getOrDefault(slot, List.of()).stream());
    }

    private Stream<Use> sizesOfOtherBlocks() {
        return facts.of(SizeFact.Allocated.class)
                .flatMap(block -> sizesIn(Stream.of(block.request()))
                        .filter(size -> Collections.disjoint(size.types(), block.contents()))
                        .map(size -> doubt(
                                size, "gives its size to a block that may hold something else", block.location())));
    }

    private Stream<Use> overruns() {
        Map<Slot, Long> highest = facts.of(SizeFact.Given.class)
                .collect(Collectors.toMap(SizeFact.Given::parameter, SizeFact.Given::value, Math::max));
        return facts.of(SizeFact.Limited.class)
                .filter(limit -> highest.getOrDefault(limit.parameter(), 0L) > limit.most())
                .map(SizeFact.Limited::otherwise);
    }

    /** These uses count inside a wrapper of the allocator too. */
    private Stream<Use> sizesReliedOn() {
        Stream<SizeFact.Relied> shortBlocks = facts.of(SizeFact.Reduced.class)
                .filter(part -> requested.contains(part.to()))
                .map(part -> new SizeFact.Relied(part.from(), 0, SizeFact.IN_PART, part.location()));
        Map<Slot, SizeFact.Relied> strictest = leadingTo(
                Stream.concat(facts.of(SizeFact.Relied.class), shortBlocks)
                        .sorted(Comparator.comparingLong(SizeFact.Relied::least)),
                SizeFact.Relied::slot,
                _ -> true);
        return facts.of(SizeFact.Taken.class)
                .flatMap(size -> Stream.ofNullable(strictest.get(size.slot()))
                        .filter(use -> use.least() <= size.bytes())
                        .map(use -> doubt(size, use.predicate(), use.location())));
    }

    private Stream<Use> sizesUnexplained() {
        Map<Slot, SizeFact.Unexplained> unexplained =
                leadingTo(facts.of(SizeFact.Unexplained.class), SizeFact.Unexplained::slot, isFollowed);
        Set<String> defined = facts.idsOf(Symbol.Role.DEFINES);
        Map<Slot, Slot> unread = leadingTo(
                Stream.concat(
                                arriving.keySet().stream(),
                                facts.of(SizeFact.Taken.class).map(SizeFact.Taken::slot))
                        .filter(slot ->
                                slot instanceof Slot.Parameter parameter && !defined.contains(parameter.function())),
                slot -> slot,
                isFollowed);
        return facts.of(SizeFact.Taken.class)
                .flatMap(size -> Stream.concat(
                        Stream.ofNullable(unexplained.get(size.slot()))
                                .map(use -> doubt(size, SizeFact.UNKNOWN_USE, use.location())),
                        Stream.ofNullable(unread.get(size.slot()))
                                .map(_ -> doubt(
                                        size, "has its size passed to code that was not read", size.location()))));
    }

    /** A wrapper of the allocator is written for any size, and may round it, test it for overflow or add it to a total. */
    private Predicate<Slot> wrappersParameters() {

        Map<String, Boolean> takesObject = facts.of(SizeFact.Wrapper.class)
                .collect(Collectors.toMap(
                        SizeFact.Wrapper::function, SizeFact.Wrapper::takesObject, Boolean::logicalOr));
        return slot -> slot instanceof Slot.Parameter parameter
                && takesObject.containsKey(parameter.function())
                && (requested.contains(slot) || takesObject.getOrDefault(parameter.function(), false));
    }

    /** For each slot, the first of these ends that its number can reach through slots that pass. */
    private <E> Map<Slot, E> leadingTo(Stream<E> ends, Function<E, Slot> slotOf, Predicate<Slot> passes) {
        return Facts.leadingTo(
                ends,
                end -> Stream.of(slotOf.apply(end)).filter(passes),
                slot -> arriving.getOrDefault(slot, List.of()).stream()
                        .map(SizeFact.Copied::from)
                        .filter(passes));
    }

    private static Use doubt(SizeFact.Taken size, String predicate, Location location) {
        return new Use(size.types(), Use.Extent.HELD, Use.Grade.DOUBT, predicate, location);
    }
}
