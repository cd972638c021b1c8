package dev.truesize.audit.safety;

import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Use;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows sizes through variables, members, parameters and results, to the code that counts on them. */
final class SizeFlow {
    private SizeFlow() {}

    static Stream<Use> uses(Facts facts) {
        return Stream.concat(sizesReliedOn(facts), overruns(facts));
    }

    private static Stream<Use> overruns(Facts facts) {
        Map<Slot, Long> highest = facts.of(SizeFact.Given.class)
                .collect(Collectors.toMap(SizeFact.Given::parameter, SizeFact.Given::value, Math::max));
        return facts.of(SizeFact.Limited.class)
                .filter(limit -> highest.getOrDefault(limit.parameter(), 0L) > limit.most())
                .map(SizeFact.Limited::otherwise);
    }

    private static Stream<Use> sizesReliedOn(Facts facts) {
        Map<Slot, SizeFact.Relied> strictest = strictestUses(facts);
        return facts.of(SizeFact.Taken.class)
                .flatMap(size -> Stream.ofNullable(strictest.get(size.slot()))
                        .filter(use -> use.least() <= size.bytes())
                        .map(use -> new Use(
                                size.types(), Use.Extent.HELD, Use.Grade.DOUBT, use.predicate(), use.location())));
    }

    /** For each slot, the use that its number can reach and that the smallest sizes matter to. */
    private static Map<Slot, SizeFact.Relied> strictestUses(Facts facts) {
        Map<Slot, List<SizeFact.Copied>> arriving =
                facts.of(SizeFact.Copied.class).collect(Collectors.groupingBy(SizeFact.Copied::to));
        Map<Slot, SizeFact.Relied> found = new HashMap<>();
        for (SizeFact.Relied use : facts.of(SizeFact.Relied.class)
                .sorted(Comparator.comparingLong(SizeFact.Relied::least))
                .toList()) {
            Deque<Slot> waiting = new ArrayDeque<>(List.of(use.slot()));
            while (!waiting.isEmpty()) {
                Slot slot = waiting.remove();
                if (found.putIfAbsent(slot, use) == null) {
                    arriving.getOrDefault(slot, List.of()).forEach(copy -> waiting.add(copy.from()));
                }
            }
        }
        return found;
    }
}
