package dev.truesize.advice;

import static java.util.stream.Collectors.joining;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.Graphs;
import dev.truesize.model.RecordType;
import dev.truesize.model.swift.SwiftName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries a type's saving into the types that hold it by value, on one target. */
public final class Containers {
    private final ToLongFunction<LaidOutType> counts;
    private final boolean counted;

    /** By {@link #key}: the records that hold it directly, as a member, an element or a base. */
    private final Map<String, List<RecordType>> holders = new HashMap<>();

    private final Map<String, List<LaidOutType>> holdingClasses = new HashMap<>();
    private final IdentityHashMap<RecordType, String> keys = new IdentityHashMap<>();
    private final IdentityHashMap<RecordType, LaidOutRecord> audited = new IdentityHashMap<>();
    private final Set<RecordType> indexed = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The Swift types that hold each one at any depth, or inherit from it. */
    private final Map<SwiftName, List<LaidOutSwiftType>> swiftHolders = new HashMap<>();

    /** {@code counts} is null if none were given. */
    public Containers(List<LaidOutType> types, @Nullable ToLongFunction<LaidOutType> counts) {
        this.counted = counts != null;
        this.counts = counts != null ? counts : _ -> 0;
        for (LaidOutType type : types) {
            if (type instanceof LaidOutRecord one) {
                audited.put(one.record(), one);
                index(one.record());
            } else if (type instanceof LaidOutSwiftType swift) {
                swift.heldTypes()
                        .forEach(held -> swiftHolders
                                .computeIfAbsent(held, _ -> new ArrayList<>())
                                .add(swift));
            } else {
                partsOf(type).forEach(record -> {
                    index(record);
                    holdingClasses
                            .computeIfAbsent(key(record), _ -> new ArrayList<>())
                            .add(type);
                });
            }
        }
    }

    /** Empty if the smaller type would bring together what a type that holds it keeps apart, or make a Swift holder larger. */
    Optional<Saving> carry(Saving saving) {
        if (saving.now() instanceof LaidOutSwiftType now && saving.best() instanceof LaidOutSwiftType best) {
            List<Saving> carried = best.usedSize() == now.usedSize() ? List.of() : carriedInSwift(best);
            return carried.stream().anyMatch(outer -> outer.size() < 0)
                    ? Optional.empty()
                    : Optional.of(with(saving, carried));
        }
        if (!(saving.now() instanceof LaidOutRecord now && saving.best() instanceof LaidOutRecord best)
                || saving.size() == 0) {
            return Optional.of(saving);
        }
        Map<String, RecordType> changed = new HashMap<>(Map.of(key(now.record()), best.record()));
        Set<String> reached = keysAround(List.of(now.record()));
        List<Saving> carried = new ArrayList<>();
        Set<LaidOutType> done = Collections.newSetFromMap(new IdentityHashMap<>());
        for (String key : reached) {
            for (RecordType holder : holders.getOrDefault(key, List.of())) {
                LaidOutRecord outer = audited.get(holder);
                if (outer != null && done.add(outer)) {
                    carried.add(saving(outer, outer.withRecord(substitute(holder, reached, changed))));
                }
            }
            holdingClasses.getOrDefault(key, List.of()).stream()
                    .filter(done::add)
                    .forEach(outer -> carried.add(saving(
                            outer,
                            outer.withMembers(outer.members().stream()
                                    .map(ivar -> substitute(ivar.field(), reached, changed))
                                    .toList()))));
        }
        if (!carried.stream().allMatch(outer -> new Separation(outer.now()).survivesIn(outer.best()))) {
            return Optional.empty();
        }
        return Optional.of(with(saving, carried));
    }

    private List<Saving> carriedInSwift(LaidOutSwiftType best) {
        return swiftHolders.getOrDefault(best.declaration().name(), List.of()).stream()
                .filter(outer -> outer.layout().isSized())
                .map(outer -> saving(outer, outer.after(best)))
                .toList();
    }

    private static Saving with(Saving saving, List<Saving> carried) {
        return new Saving(
                saving.now(),
                saving.best(),
                saving.count(),
                carried.stream()
                        .filter(one -> one.size() > 0)
                        .sorted(Comparator.comparing(Saving::total)
                                .thenComparingLong(Saving::block)
                                .thenComparingLong(Saving::size)
                                .reversed())
                        .toList());
    }

    /** Whether {@code outer} holds {@code inner} by value, at any depth. */
    public boolean holds(LaidOutType outer, LaidOutType inner) {
        return holdersOf(List.of(inner)).test(outer);
    }

    /** A test of whether a type holds any of these by value, at any depth. */
    public Predicate<LaidOutType> holdersOf(List<LaidOutType> inner) {
        Set<String> reached = keysAround(inner.stream()
                .flatMap(type -> type instanceof LaidOutRecord one ? Stream.of(one.record()) : Stream.empty())
                .toList());
        return outer -> partsOf(outer).map(this::key).anyMatch(reached::contains);
    }

    private Saving saving(LaidOutType now, LaidOutType after) {
        return new Saving(
                now, after, counted ? OptionalLong.of(counts.applyAsLong(now)) : OptionalLong.empty(), List.of());
    }

    /** The keys of these records, and of all records that hold one of them at any depth. */
    private Set<String> keysAround(List<RecordType> records) {

        return Graphs.reachable(
                records.stream().map(this::key).toList(),
                key -> holders.getOrDefault(key, List.of()).stream()
                        .map(this::key)
                        .toList());
    }

    /** The model cannot lay out again what only the compiler has laid out. */
    private RecordType substitute(RecordType record, Set<String> reached, Map<String, RecordType> changed) {
        RecordType result = changed.get(key(record));
        if (result != null || !reached.contains(key(record)) || record.stored() != null) {
            return result != null ? result : record;
        }
        result = record.withFields(record.fields().stream()
                .map(field -> substitute(field, reached, changed))
                .toList());
        if (!record.asClass().bases().isEmpty()) {
            result = result.withCpp(record.asClass()
                    .withBases(record.asClass().bases().stream()
                            .map(base -> new CppClass.Base(substitute(base.type(), reached, changed), base.virtual()))
                            .toList()));
        }
        changed.put(key(record), result);
        return result;
    }

    private Field substitute(Field field, Set<String> reached, Map<String, RecordType> changed) {
        return field.type().innermost() instanceof RecordType inner && reached.contains(key(inner))
                ? field.withType(field.type().withInnermost(substitute(inner, reached, changed)), field.typeName())
                : field;
    }

    private void index(RecordType record) {
        if (indexed.add(record)) {
            partsOf(record).forEach(part -> {
                holders.computeIfAbsent(key(part), _ -> new ArrayList<>()).add(record);
                index(part);
            });
        }
    }

    /** Each file that is read has its own copy of a record, so copies are known by their tag and members. */
    private String key(RecordType record) {
        return keys.computeIfAbsent(
                record,
                _ -> record.tag()
                        + record.fields().stream()
                                .map(field -> field.label()
                                        + (record.cpp() == null ? " " + field.typeName() : "")
                                        + field.bitWidth().orElse(0))
                                .collect(joining(";", "{", "}")));
    }

    private static Stream<RecordType> partsOf(LaidOutType type) {
        return type instanceof LaidOutRecord one
                ? partsOf(one.record())
                : type.members().stream()
                        .flatMap(member -> recordIn(member.field().type()));
    }

    private static Stream<RecordType> partsOf(RecordType record) {
        return Stream.concat(
                record.fields().stream().flatMap(field -> recordIn(field.type())),
                record.asClass().bases().stream().map(CppClass.Base::type));
    }

    private static Stream<RecordType> recordIn(CType type) {
        return type.innermost() instanceof RecordType record ? Stream.of(record) : Stream.empty();
    }
}
