package dev.truesize.audit.safety;

import static java.util.Objects.requireNonNull;

import dev.truesize.model.Location;
import dev.truesize.model.use.Body;
import dev.truesize.model.use.Fact;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.toolchain.Language;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers the uses that are not known to be harmless, and spreads each to the types that its own holds or points to. */
public final class Safety {
    /** A header that is included twice can define several types with one text. */
    private final Map<Body.Key, List<TypeFact.Definition>> definitions = new HashMap<>();

    private final Map<String, String> names = new HashMap<>();
    private final Map<String, List<TypeFact.Containment>> parts;
    private final Map<String, List<TypeFact.Sequence>> sequences;
    private final Map<String, Finding> breaks;
    private final Map<String, Finding> doubts;
    private final Map<String, Finding> offers;
    private final Map<String, Finding> shared;
    private final Map<String, List<TypeFact.Definition>> namesakes;
    private final Set<String> namedFiles;
    private final Set<String> filesInUse;
    private final Optional<TypeFact.Threads> threads;
    private final Map<String, Location> selfAddresses;

    /** Why a type keeps its layout, as a {@link Use} would say it. */
    public record Settled(Use.Grade grade, String predicate) {}

    /** A use of {@code subject}, which is the type in question, holds it by value, or leads to it through pointers. */
    private record Finding(Use use, String subject, boolean byValue) {}

    /** {@code settled} are the types that keep their layout for some other reason, so that the types inside them have to as well. */
    public Safety(Stream<Fact> all, Map<Body.Key, Settled> settled) {
        Facts facts = new Facts(all);
        facts.of(TypeFact.Definition.class).forEach(definition -> {
            definitions
                    .computeIfAbsent(definition.key(), _ -> new ArrayList<>())
                    .add(definition);
            names.putIfAbsent(definition.type(), definition.name());
        });
        parts = facts.of(TypeFact.Containment.class).collect(Collectors.groupingBy(TypeFact.Containment::outer));
        sequences = Stream.concat(facts.of(TypeFact.Sequence.class), ofAssignedTypes(facts))
                .collect(Collectors.groupingBy(TypeFact.Sequence::type));
        namesakes = facts.of(TypeFact.Definition.class).collect(Collectors.groupingBy(TypeFact.Definition::type));
        namedFiles = facts.files(FileFact.Standing.Kind.NAMED);
        threads = facts.of(TypeFact.Threads.class).findFirst();
        filesInUse = facts.filesInUse();
        selfAddresses = SelfAddresses.in(facts);
        Linkage linkage = new Linkage(facts);
        shared = spread(linkage.betweenFiles().toList(), true);
        SizeFlow sizes = new SizeFlow(facts);
        List<Use> inCode = Stream.of(
                        facts.of(Use.class),
                        new PointerFlow(facts).uses(),
                        new Distances(facts).uses(),
                        new AddressOrder(facts).uses(),
                        new MistakenObjects(facts).uses(),
                        sizes.uses())
                .flatMap(some -> some)
                .toList();
        List<Use> unread = Stream.of(linkage.unreadCode(), linkage.disagreements(), new UnreadText(facts, sizes).uses())
                .flatMap(some -> some)
                .toList();
        List<Use> uses = Stream.of(
                        usesOf(settled),
                        inCode.stream(),
                        throughBases(inCode, facts),
                        twins(),
                        reflections(facts),
                        unknownBuilds(facts),
                        unread.stream(),
                        linkage.lookUps(),
                        throughBases(unread, facts))
                .flatMap(some -> some)
                .toList();
        breaks = spread(
                uses.stream().filter(use -> use.grade() == Use.Grade.BREAKS).toList(), false);
        doubts = spread(uses, true, withSubclasses(facts));
        offers = spread(linkage.offers().toList(), true);
    }

    private Stream<TypeFact.Sequence> ofAssignedTypes(Facts facts) {
        Map<String, Finding> assigned = spread(
                facts.of(TypeFact.Assignment.class)
                        .map(one ->
                                new Use(one.types(), Use.Extent.HELD, Use.Grade.DOUBT, "is assigned", one.location()))
                        .toList(),
                false);
        return facts.of(TypeFact.IfAssigned.class)
                .map(TypeFact.IfAssigned::sequence)
                .filter(sequence -> assigned.containsKey(sequence.type()));
    }

    /** Code that takes a base class for bytes may be looking at an object of any class that derives from it. */
    private Stream<Use> throughBases(List<Use> uses, Facts facts) {
        Map<String, List<TypeFact.Derivation>> byBase =
                facts.of(TypeFact.Derivation.class).collect(Collectors.groupingBy(TypeFact.Derivation::base));
        Map<String, Use> found = new LinkedHashMap<>();
        for (Use use : uses) {
            for (String base : use.extent() == Use.Extent.ITSELF ? List.<String>of() : use.types()) {
                Deque<TypeFact.Derivation> waiting = new ArrayDeque<>(byBase.getOrDefault(base, List.of()));
                while (!waiting.isEmpty()) {
                    String derived = waiting.remove().derived();
                    if (!found.containsKey(derived)) {
                        String predicate = base.equals(TypeFact.ANY_OBJECT)
                                ? "may be the object that " + use.predicate()
                                : "derives from " + names.getOrDefault(base, "a class") + ", which " + use.predicate();
                        found.put(
                                derived,
                                new Use(List.of(derived), use.extent(), Use.Grade.DOUBT, predicate, use.location()));
                        waiting.addAll(byBase.getOrDefault(derived, List.of()));
                    }
                }
            }
        }
        return found.values().stream();
    }

    /** A pointer to a class also leads to those that derive from it, by way of a node that stands for them all. */
    private static Map<String, List<TypeFact.Containment>> withSubclasses(Facts facts) {
        UnaryOperator<String> belowOrAt = type -> type + "...";
        return Stream.of(
                        facts.of(TypeFact.Containment.class),
                        facts.of(TypeFact.Containment.class)
                                .filter(part -> !part.byValue())
                                .map(part ->
                                        new TypeFact.Containment(part.outer(), belowOrAt.apply(part.inner()), false)),
                        facts.of(TypeFact.Derivation.class)
                                .flatMap(one -> Stream.of(one.derived(), belowOrAt.apply(one.derived()))
                                        .map(inner ->
                                                new TypeFact.Containment(belowOrAt.apply(one.base()), inner, false))))
                .flatMap(some -> some)
                .collect(Collectors.groupingBy(TypeFact.Containment::outer));
    }

    /** Two definitions that pass between files need not agree on what their members hold or point to. */
    private Stream<Use> twins() {
        return namesakes.values().stream()
                .map(List::getFirst)
                .filter(definition -> shared.containsKey(definition.type()))
                .flatMap(definition -> twinOf(definition).stream())
                .map(twin -> Use.doubt(List.of(twin.type()), "is defined twice", twin.location()));
    }

    private static Stream<Use> reflections(Facts facts) {
        List<String> classes = facts.of(TypeFact.Definition.class)
                .filter(definition -> definition.kind() != TypeFact.Definition.Kind.RECORD)
                .map(TypeFact.Definition::type)
                .toList();
        List<String> encoded = facts.of(TypeFact.Encoded.class)
                .flatMap(some -> some.types().stream())
                .toList();
        return Stream.concat(
                facts.of(Reflection.class)
                        .filter(Reflection::showsIvars)
                        .limit(1)
                        .map(one -> Use.doubt(classes, "may have its ivars reached by " + one.word(), one.location())),
                facts.of(Reflection.class)
                        .limit(1)
                        .map(one -> Use.doubt(
                                encoded, "may be reached as the program runs, by " + one.word(), one.location())));
    }

    private Stream<Use> unknownBuilds(Facts facts) {
        return facts.of(FileFact.UnknownBuild.class)
                .map(build -> Use.doubt(List.copyOf(names.keySet()), build.predicate(), build.location()));
    }

    private Stream<Use> usesOf(Map<Body.Key, Settled> settled) {
        return settled.entrySet().stream()
                .flatMap(entry -> definitions.getOrDefault(entry.getKey(), List.of()).stream()
                        .map(type -> new Use(
                                List.of(type.type()),
                                Use.Extent.HELD,
                                entry.getValue().grade(),
                                entry.getValue().predicate(),
                                type.location())));
    }

    public Outcome of(Body.Key key) {
        if (!definitions.containsKey(key)) {
            return new Outcome.InDoubt("its uses were not read");
        }
        // A header that the user names is theirs to vouch for.
        boolean isVouchedFor = namedFiles.contains(key.path()) && Language.isHeader(Path.of(key.path()));
        return firstOf(
                        key,
                        definition -> twinOf(definition)
                                .map(twin -> "it is defined again, and the two have to agree. Move it to one header ("
                                        + twin.location() + ")"))
                .or(() -> reason(breaks, key))
                .<Outcome>map(Outcome.WouldBreak::new)
                .or(() -> reason(doubts, key)
                        .or(() -> isVouchedFor ? Optional.empty() : reason(offers, key))
                        .map(Outcome.InDoubt::new))
                .orElse(new Outcome.Safe(filesInUse.contains(key.path())));
    }

    /** Where the project first shows that it has several threads. */
    public Optional<TypeFact.Threads> threads() {
        return threads;
    }

    /** Where a constructor stores the address of an object that this type is, holds or lies in. */
    public Optional<Location> selfAddress(Body.Key key) {
        return firstOf(key, definition -> Optional.ofNullable(selfAddresses.get(definition.type())));
    }

    /** What the new order has to obey. */
    public List<TypeFact.Sequence> sequencesOf(Body.Key key) {
        return definitions.getOrDefault(key, List.of()).stream()
                .flatMap(definition -> sequences.getOrDefault(definition.type(), List.of()).stream())
                .distinct()
                .toList();
    }

    private <T> Optional<T> firstOf(Body.Key key, Function<TypeFact.Definition, Optional<T>> reason) {
        return definitions.getOrDefault(key, List.of()).stream()
                .flatMap(definition -> reason.apply(definition).stream())
                .findFirst();
    }

    private Optional<String> reason(Map<String, Finding> findings, Body.Key key) {
        return firstOf(key, definition -> reason(findings, definition.type()));
    }

    /** In C two files may each have a type of one name. They are one type if they look alike, or if the name passes between files. */
    private Optional<TypeFact.Definition> twinOf(TypeFact.Definition definition) {
        return namesakes.getOrDefault(definition.type(), List.of()).stream()
                .filter(other -> other.kind() == definition.kind()
                        && !other.key().path().equals(definition.key().path()))
                .filter(other -> switch (other.kind()) {
                    case RECORD ->
                        other.members().equals(definition.members()) || shared.containsKey(definition.type());
                    case INTERFACE ->
                        !other.members().isEmpty() || !definition.members().isEmpty();
                    case MORE_IVARS -> false;
                })
                .findFirst();
    }

    private Optional<String> reason(Map<String, Finding> findings, String type) {
        return Optional.ofNullable(findings.get(type)).map(finding -> {
            String subject = finding.subject().equals(type)
                    ? "it"
                    : names.getOrDefault(finding.subject(), "a type")
                            + (finding.byValue() ? ", which holds it," : ", which leads to it,");
            return subject + " " + finding.use().predicate() + " ("
                    + finding.use().location() + ")";
        });
    }

    /** For each type, the first use of its own, or else that of the nearest type around it. */
    private Map<String, Finding> spread(List<Use> uses, boolean followsPointers) {
        return spread(uses, followsPointers, parts);
    }

    private static Map<String, Finding> spread(
            List<Use> uses, boolean followsPointers, Map<String, List<TypeFact.Containment>> parts) {
        Map<String, Finding> found = new HashMap<>();
        uses.forEach(use -> use.types().forEach(type -> found.putIfAbsent(type, new Finding(use, type, true))));
        walk(uses.stream().filter(use -> use.extent() != Use.Extent.ITSELF), false, parts, found);
        if (followsPointers) {
            walk(uses.stream().filter(use -> use.extent() == Use.Extent.REACHED), true, parts, found);
        }
        return found;
    }

    private static void walk(
            Stream<Use> uses,
            boolean followsPointers,
            Map<String, List<TypeFact.Containment>> parts,
            Map<String, Finding> found) {
        Map<String, Finding> reached = new LinkedHashMap<>();
        uses.forEach(use ->
                use.types().forEach(type -> reached.putIfAbsent(type, new Finding(use, type, !followsPointers))));
        Deque<String> waiting = new ArrayDeque<>(reached.keySet());
        while (!waiting.isEmpty()) {
            String outer = waiting.remove();
            for (TypeFact.Containment part : parts.getOrDefault(outer, List.of())) {
                if ((part.byValue() || followsPointers)
                        && reached.putIfAbsent(part.inner(), requireNonNull(reached.get(outer))) == null) {
                    waiting.add(part.inner());
                }
            }
        }
        reached.forEach(found::putIfAbsent);
    }
}
