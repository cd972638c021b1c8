package dev.truesize.audit.safety;

import dev.truesize.model.Graphs;
import dev.truesize.model.Location;
import dev.truesize.model.use.ObjectFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.model.use.Symbol;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where an Objective-C object may be taken for one of another class, or for bytes. Any class may be the one. */
final class MistakenObjects {
    private final Facts facts;
    private final Map<String, List<String>> superclasses;

    /** For each selector that is a value, the first such place. */
    private final Map<String, Location> selectors = new HashMap<>();

    /** For each class, the first place where a pointer to it, or to a subclass, may get another object. */
    private final Map<String, Location> unproven = new HashMap<>();

    /** Where a pointer to any class may. */
    private final Optional<Location> unprovenForAll;

    /** Where an object may come to pass the test for a class that it does not have, if code counts on a test. */
    private final Optional<Location> proxy;

    private final Map<String, List<ObjectFact.Substituted>> substitutions;

    MistakenObjects(Facts facts) {
        this.facts = facts;
        this.superclasses = facts.of(TypeFact.Derivation.class)
                .collect(Collectors.groupingBy(
                        TypeFact.Derivation::derived,
                        Collectors.mapping(TypeFact.Derivation::base, Collectors.toList())));
        this.substitutions =
                facts.of(ObjectFact.Substituted.class).collect(Collectors.groupingBy(ObjectFact.Substituted::type));
        this.unprovenForAll = Stream.concat(
                        facts.of(ObjectFact.Hidden.class).map(ObjectFact.Hidden::location),
                        facts.of(Reflection.class).map(Reflection::location))
                .findFirst();
        this.proxy = Stream.concat(
                        facts.of(ObjectFact.Answered.class).map(ObjectFact.Answered::location),
                        facts.of(Reflection.class).filter(Reflection::forwards).map(Reflection::location))
                .findFirst()
                .filter(_ -> facts.of(ObjectFact.Tested.class).findAny().isPresent());
        facts.of(ObjectFact.Selector.class).forEach(one -> selectors.putIfAbsent(one.name(), one.location()));
        Stream.of(
                        facts.of(ObjectFact.Unproven.class),
                        facts.of(TypeFact.Passage.class)
                                .filter(passage -> passage.name().contains(":")
                                        && valueOf(passage.name()).isPresent())
                                .map(MistakenObjects::unproven),
                        thatDiffer(
                                facts.of(TypeFact.Passage.class), TypeFact.Passage::place, MistakenObjects::unproven),
                        thatDiffer(
                                facts.of(Symbol.class),
                                Symbol::id,
                                symbol -> new ObjectFact.Unproven(symbol.types(), symbol.location())))
                .flatMap(some -> some)
                .forEach(one ->
                        withSuperclasses(one.types()).forEach(type -> unproven.putIfAbsent(type, one.location())));
    }

    Stream<Use> uses() {
        Stream<Use> asBytes = facts.of(ObjectFact.TakesPointer.class)
                .flatMap(method -> valueOf(method.selector()).stream()
                        .map(where ->
                                aboutAnyObject("is sent by a selector to a pointer in " + method.selector(), where)));
        Stream<Use> asOtherClass = facts.of(ObjectFact.Opened.class)
                .flatMap(access -> causeOfDoubt(access).stream()
                        .map(cause -> aboutAnyObject(
                                "is given a class without a test (" + cause + "), before " + access.ivar() + " is used",
                                access.location())));
        Stream<Use> records = facts.of(ObjectFact.TakesPointer.class)
                .flatMap(method -> valueOf(method.selector()).stream()
                        .map(where -> Use.doubt(
                                method.types(), "may be an object that is sent to " + method.selector(), where)));
        return Stream.concat(Stream.concat(asBytes, asOtherClass).limit(1), records);
    }

    private Optional<Location> causeOfDoubt(ObjectFact.Opened access) {
        Optional<Location> substitution = withSuperclasses(List.of(access.type())).stream()
                .flatMap(type -> substitutions.getOrDefault(type, List.of()).stream())
                .filter(one -> !one.isOfType() || !one.type().equals(access.type()))
                .map(ObjectFact.Substituted::location)
                .findFirst();
        Optional<Location> evenIfShown = substitution.or(() -> proxy);
        return access.isShown()
                ? evenIfShown
                : evenIfShown
                        .or(() -> Optional.ofNullable(unproven.get(access.type())))
                        .or(() -> unprovenForAll);
    }

    private Optional<Location> valueOf(String selector) {
        return Optional.ofNullable(selectors.getOrDefault(selector, selectors.get("")));
    }

    private Set<String> withSuperclasses(Collection<String> types) {
        return Graphs.reachable(types, type -> superclasses.getOrDefault(type, List.of()));
    }

    /** Declarations of one thing that name different classes. */
    private static <D> Stream<ObjectFact.Unproven> thatDiffer(
            Stream<D> declarations, Function<D, String> subject, Function<D, ObjectFact.Unproven> classes) {
        return declarations
                .collect(Collectors.groupingBy(subject, Collectors.mapping(classes, Collectors.toList())))
                .values()
                .stream()
                .filter(all ->
                        all.stream().map(ObjectFact.Unproven::types).distinct().count() > 1)
                .flatMap(List::stream);
    }

    private static ObjectFact.Unproven unproven(TypeFact.Passage passage) {
        return new ObjectFact.Unproven(passage.types(), passage.location());
    }

    private static Use aboutAnyObject(String predicate, Location location) {
        return Use.doubt(List.of(TypeFact.ANY_OBJECT), predicate, location);
    }
}
