package dev.truesize.audit.safety;

import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Use;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A library that sorts pointers shows the order of two members if it is given the addresses of both. */
final class AddressOrder {
    private final Facts facts;
    private final Map<Slot, List<Handover.MemberAddress>> members;

    AddressOrder(Facts facts) {
        this.facts = facts;
        this.members = facts.of(Handover.MemberAddress.class).collect(Collectors.groupingBy(Handover::slot));
    }

    Stream<Use> uses() {
        Set<Slot> seen = new HashSet<>();
        return facts.of(Step.class)
                .filter(step -> step.action() instanceof Step.Sort && seen.add(step.from()))
                .map(step -> new Use(
                        withTwoMembersAt(step.from()),
                        Use.Extent.HELD,
                        Use.Grade.DOUBT,
                        "has addresses of its members that a library may put in order",
                        step.location()));
    }

    private List<String> withTwoMembersAt(Slot sorted) {
        // Any two addresses count, as one name can stand for members of two inner structs.
        Set<String> withOne = new HashSet<>();
        return Facts.leadingTo(
                        Stream.of(sorted),
                        Stream::of,
                        slot -> facts.arrivingAt(slot).stream().map(Step::from))
                .keySet()
                .stream()
                .flatMap(slot -> members.getOrDefault(slot, List.of()).stream())
                .flatMap(member -> member.owners().stream().distinct())
                .filter(type -> !withOne.add(type))
                .distinct()
                .toList();
    }
}
