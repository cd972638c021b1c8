package dev.truesize.audit.safety;

import dev.truesize.model.Graphs;
import dev.truesize.model.Location;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.TypeFact;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the classes whose constructors store {@code this}, and so count on the object to stay where it was built. */
final class SelfAddresses {
    private SelfAddresses() {}

    /** Where the address is stored, for each such class and for each type that shares an object with it. */
    static Map<String, Location> in(Facts facts) {
        Map<Slot, Step> stored = Facts.leadingTo(
                facts.of(Step.class)
                        .filter(step -> step.action() instanceof Step.Escape
                                || step.action() instanceof Step.Copy(Slot.Stored _)),
                step -> Stream.of(step.from()).filter(slot -> !(slot instanceof Slot.Stored)),
                slot -> facts.arrivingAt(slot).stream().map(Step::from).filter(from -> !(from instanceof Slot.Stored)));
        Function<String, List<String>> holders = edges(facts, TypeFact.Containment::inner, TypeFact.Containment::outer);
        Function<String, List<String>> parts = edges(facts, TypeFact.Containment::outer, TypeFact.Containment::inner);
        Map<String, Location> found = new HashMap<>();
        facts.of(TypeFact.Constructor.class)
                .forEach(constructor -> Stream.ofNullable(stored.get(constructor.self()))
                        .forEach(step -> Graphs.reachable(Graphs.reachable(constructor.types(), holders), parts)
                                .forEach(type -> found.putIfAbsent(type, step.location()))));
        return found;
    }

    private static Function<String, List<String>> edges(
            Facts facts, Function<TypeFact.Containment, String> from, Function<TypeFact.Containment, String> to) {
        Map<String, List<String>> all = facts.of(TypeFact.Containment.class)
                .filter(TypeFact.Containment::byValue)
                .collect(Collectors.groupingBy(from, Collectors.mapping(to, Collectors.toList())));
        return type -> all.getOrDefault(type, List.of());
    }
}
