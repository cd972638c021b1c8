package dev.truesize.audit.safety;

import dev.truesize.model.Location;
import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Use;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two pointers may be subtracted or compared if both come from one array, and not from an array and another member of its struct. */
final class Distances {
    private final Facts facts;
    private final Map<Slot, List<Step>> moves;
    private final Map<Slot, Set<Member>> membersAt = new HashMap<>();

    private record Member(List<String> owners, String name, boolean isArray) {}

    Distances(Facts facts) {
        this.facts = facts;
        this.moves = facts.of(Step.class)
                .filter(step -> step.action() instanceof Step.Move)
                .collect(Collectors.groupingBy(Step::from));
        Set<String> withArrays = facts.of(Handover.MemberAddress.class)
                .filter(Handover.MemberAddress::isArray)
                .flatMap(array -> array.owners().stream())
                .collect(Collectors.toSet());
        facts.of(Handover.MemberAddress.class)
                .filter(address -> !Collections.disjoint(withArrays, address.owners()))
                .forEach(address ->
                        spread(new Member(address.owners(), address.member(), address.isArray()), address.slot()));
    }

    Stream<Use> uses() {
        return facts.of(Step.class)
                .flatMap(step -> step.action() instanceof Step.Measure(Slot other)
                        ? between(step.from(), other, step.location())
                        : Stream.empty());
    }

    private Stream<Use> between(Slot first, Slot second, Location location) {
        Set<Member> right = membersAt.getOrDefault(second, Set.of());
        return membersAt.getOrDefault(first, Set.of()).stream()
                .filter(one -> !right.contains(one))
                .filter(one -> right.stream()
                        .anyMatch(other -> (one.isArray() || other.isArray())
                                && !Collections.disjoint(one.owners(), other.owners())))
                .map(one -> new Use(
                        one.owners(),
                        Use.Extent.HELD,
                        Use.Grade.DOUBT,
                        "has a member, " + one.name() + ", whose distance from another may be measured",
                        location));
    }

    private void spread(Member member, Slot start) {
        Deque<Slot> waiting = new ArrayDeque<>(List.of(start));
        while (!waiting.isEmpty()) {
            Slot slot = waiting.remove();
            if (membersAt.computeIfAbsent(slot, _ -> new LinkedHashSet<>()).add(member)) {
                moves.getOrDefault(slot, List.of()).forEach(step -> waiting.add(((Step.Move) step.action()).to()));
            }
        }
    }
}
