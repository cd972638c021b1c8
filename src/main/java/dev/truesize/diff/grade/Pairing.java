package dev.truesize.diff.grade;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.BaselineKeys;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import dev.truesize.model.CanonicalType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds each old type's partner among the new ones, by the surest clue that there is. A partner is still compared in full.
 * An alias gets no partner, as it is followed by its name. */
public final class Pairing {
    private final Sides sides;
    private final Map<String, String> partners = new TreeMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, List<String>> rivals = new HashMap<>();

    /** What two types must share to be paired, given a type and its key. */
    private interface Clue extends BiFunction<String, Baseline.Type, Stream<?>> {}

    public Pairing(Sides sides) {
        this.sides = sides;
        if (sides.haveDefinitions()
                && !(sides.before().isSource() && sides.after().isSource())) {
            Namesakes.pair(sides.before().catalog(), sides.after().catalog()).forEach(this::pair);
        }
        pairByKey();
        pairBy((key, type) -> names(key, type).map(Names::byPlace).map(Names::compilerNeutral));
        if (sides.crossLanguages()) {
            pairBy(Pairing::foldedNames);
        } else {
            pairBy((_, type) -> enumerators(type));
            pairMergedEnums();
        }
        if (sides.areVersions()) {
            pairByUse();
            pairBy((key, type) -> type.members().isEmpty()
                    ? Stream.empty()
                    : Stream.of(List.of(outline(type), Names.templateArguments(Catalog.bareName(key)))));
            pairBy(this::contents);
        }
    }

    /** The key of each new type, by that of its old partner. */
    public Map<String, String> partners() {
        return partners;
    }

    public @Nullable String partnerOf(String oldKey) {
        return partners.get(oldKey);
    }

    public boolean hasOldPartner(String newKey) {
        return taken.contains(newKey);
    }

    /** The types on the other side that an unpaired type could equally be. */
    public List<String> rivalsFor(String key) {
        return rivals.getOrDefault(key, List.of());
    }

    /** As {@code audit} finds a baseline's types again. */
    private void pairByKey() {
        Map<String, Baseline.Type> old = new TreeMap<>(sides.before().catalog().types());
        Map<String, Baseline.Type> fresh = new TreeMap<>(sides.after().catalog().types());
        old.keySet().removeAll(partners.keySet());
        fresh.keySet().removeAll(taken);
        old.values().removeIf(Catalog::isAlias);
        fresh.values().removeIf(Catalog::isAlias);
        IdentityHashMap<Baseline.Type, String> newKeys = new IdentityHashMap<>();
        fresh.forEach((key, type) -> newKeys.put(type, key));
        BaselineKeys.underStoredKeys(fresh, old).forEach((key, type) -> {
            if (old.containsKey(key)) {
                pair(key, Objects.requireNonNull(newKeys.get(type)));
            }
        });
    }

    /** An enum with no name is only a group of constants, which may have joined another group. */
    private void pairMergedEnums() {
        sides.before().catalog().types().forEach((key, type) -> {
            if (Names.isUnnamedEnum(key) && !partners.containsKey(key)) {
                enumerators(type)
                        .flatMap(name -> sides.after().unnamedEnumsWith(name))
                        .findFirst()
                        .ifPresent(other -> pair(key, other));
            }
        });
    }

    /** A type that is gone was renamed if a new one stands in its place: as the type of a member, or as a base. */
    private void pairByUse() {
        Deque<String> pending = new ArrayDeque<>(partners.keySet());
        while (!pending.isEmpty()
                && partners.size() < sides.before().catalog().types().size()) {
            String holder = pending.remove();
            Map<String, String> now = uses(sides.after().catalog().get(Objects.requireNonNull(partners.get(holder))));
            uses(sides.before().catalog().get(holder)).forEach((place, name) -> {
                List<String> old = sides.before().catalog().named(name).stream()
                        .filter(key -> !partners.containsKey(key))
                        .toList();
                List<String> fresh = sides.after().catalog().named(now.getOrDefault(place, "")).stream()
                        .filter(key -> !taken.contains(key))
                        .toList();
                if (old.size() == 1
                        && fresh.size() == 1
                        && Names.templateArguments(name)
                                .equals(Names.templateArguments(Catalog.bareName(fresh.getFirst())))) {
                    pair(old.getFirst(), fresh.getFirst());
                    pending.add(old.getFirst());
                }
            });
        }
    }

    /** The name of the record or enum that each member holds or points to, and that of each base, by its place. */
    private static Map<String, String> uses(Baseline.Type type) {
        Map<String, String> uses = new LinkedHashMap<>();
        type.members().forEach((path, member) -> {
            CanonicalType used =
                    member.declared() == null ? null : member.declared().type().innermost();
            while (used instanceof CanonicalType.Pointer(var pointee)) {
                used = pointee;
            }
            if (used instanceof CanonicalType.Named(String name)) {
                uses.put(path, name);
            }
        });
        if (type.definition() != null && type.definition().form() instanceof Definition.Aggregate record) {
            for (int i = 0; i < record.bases().size(); i++) {
                uses.put(
                        "base " + (i + 1) + " of " + record.bases().size(),
                        record.bases().get(i).name());
            }
        }
        return uses;
    }

    /** Pairs the types that are left wherever a clue leads to one type on each side. */
    private void pairBy(Clue clue) {
        Map<Object, List<String>> old = index(sides.before().catalog(), partners.keySet(), clue);
        Map<Object, List<String>> fresh = index(sides.after().catalog(), taken, clue);
        old.forEach((shared, was) -> {
            List<String> now = fresh.getOrDefault(shared, List.of());
            if (was.size() == 1 && now.size() == 1) {
                if (!partners.containsKey(was.getFirst()) && !taken.contains(now.getFirst())) {
                    pair(was.getFirst(), now.getFirst());
                }
            } else if (!sides.areVersions() && !now.isEmpty()) {
                was.forEach(key -> rivals.putIfAbsent(key, now));
                now.forEach(key -> rivals.putIfAbsent(key, was));
            }
        });
    }

    private static Map<Object, List<String>> index(Catalog catalog, Set<String> paired, Clue clue) {
        Map<Object, List<String>> index = new LinkedHashMap<>();
        catalog.types().forEach((key, type) -> {
            if (!paired.contains(key) && !Catalog.isAlias(type)) {
                clue.apply(key, type)
                        .distinct()
                        .forEach(shared -> index.computeIfAbsent(shared, _ -> new ArrayList<>(1))
                                .add(key));
            }
        });
        return index;
    }

    private void pair(String oldKey, String newKey) {
        partners.put(oldKey, newKey);
        taken.add(newKey);
    }

    private static Stream<String> names(String key, Baseline.Type type) {
        return Stream.concat(Stream.of(Catalog.bareName(key)), type.typedefs().stream());
    }

    /** A name is a weak clue across languages, so an enum pairs only with an enum, and a record with a record. */
    private static Stream<?> foldedNames(String key, Baseline.Type type) {
        if (Catalog.isTypedef(type) || Names.isOfRustsOrGosLibrary(Catalog.bareName(key))) {
            return Stream.empty();
        }
        boolean isEnum = type.definition() != null && type.definition().form() instanceof Definition.Enumeration;
        return names(key, type).map(name -> List.of(isEnum, Names.foldedType(name)));
    }

    /** The enumerators of C share one scope, so each tells its enum. */
    static Stream<String> enumerators(Baseline.Type type) {
        return Catalog.enumerators(type).keySet().stream();
    }

    /** All that a type is, apart from its name. Instances of templates, and a binary's typedefs, come and go with their uses. */
    private Stream<?> contents(String key, Baseline.Type type) {
        Definition definition = type.definition();
        String name = Catalog.bareName(key);
        if (definition == null
                || !Names.templateArguments(name).isEmpty()
                || (Catalog.isTypedef(type) && !sides.after().isSource())
                || (defines(sides.before(), name) && defines(sides.after(), name))) {
            return Stream.empty();
        }
        return Stream.of(List.of(
                outline(type),
                definition.visibility(),
                definition.form(),
                Catalog.declarations(type).map(Baseline.Declared::type).toList()));
    }

    private static boolean defines(Sides.Side side, String name) {
        return !side.catalog().named(name).isEmpty()
                || !side.catalog().typedef(name).isEmpty();
    }

    /** The size, and the name and place of each member, which a type that was only renamed still has. */
    static List<Object> outline(Baseline.Type type) {
        List<String> members = type.members().entrySet().stream()
                .filter(member -> type.definition() == null || member.getValue().declared() != null)
                .map(member -> member.getKey() + " " + member.getValue())
                .toList();
        return List.of(type.size(), members);
    }
}
