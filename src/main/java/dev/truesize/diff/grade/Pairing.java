package dev.truesize.diff.grade;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.BaselineKeys;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import java.util.ArrayList;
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

/** Finds each old type's partner among the new ones, by the surest clue that there is. A partner is still compared in full. */
public final class Pairing {
    private final Sides sides;
    private final Map<String, String> partners = new TreeMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, List<String>> rivals = new HashMap<>();

    /** What two types must share to be paired, given a type and its key. */
    private interface Clue extends BiFunction<String, Baseline.Type, Stream<?>> {}

    public Pairing(Sides sides) {
        this.sides = sides;
        pairByKey();
        pairBy((key, type) -> names(key, type).map(Names::compilerNeutral));
        if (sides.crossLanguages()) {
            pairBy((key, type) ->
                    Catalog.isTypedef(type) ? Stream.empty() : names(key, type).map(Names::foldedType));
        } else {
            pairBy((_, type) -> enumerators(type));
        }
        if (sides.areVersions()) {
            pairBy((_, type) -> contents(type));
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
        IdentityHashMap<Baseline.Type, String> newKeys = new IdentityHashMap<>();
        sides.after().catalog().types().forEach((key, type) -> newKeys.put(type, key));
        Map<String, Baseline.Type> old = sides.before().catalog().types();
        BaselineKeys.underStoredKeys(sides.after().catalog().types(), old).forEach((key, type) -> {
            if (old.containsKey(key)) {
                pair(key, Objects.requireNonNull(newKeys.get(type)));
            }
        });
    }

    /** Pairs the types that are left wherever a clue leads to one type on each side. */
    private void pairBy(Clue clue) {
        Map<Object, List<String>> old = index(sides.before().catalog(), partners.keySet(), clue);
        Map<Object, List<String>> fresh = index(sides.after().catalog(), taken, clue);
        old.forEach((shared, oldKeys) -> {
            List<String> was = likeliest(oldKeys);
            List<String> now = likeliest(fresh.getOrDefault(shared, List.of()));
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

    private List<String> likeliest(List<String> keys) {
        List<String> own = keys.stream()
                .filter(key -> !Names.mayBeOfStandardLibrary(Catalog.bareName(key)))
                .toList();
        return sides.crossLanguages() && !own.isEmpty() ? own : keys;
    }

    private static Map<Object, List<String>> index(Catalog catalog, Set<String> paired, Clue clue) {
        Map<Object, List<String>> index = new LinkedHashMap<>();
        catalog.types().forEach((key, type) -> {
            if (!paired.contains(key)) {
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

    /** The enumerators of C share one scope, so each tells its enum. */
    private static Stream<String> enumerators(Baseline.Type type) {
        return type.definition() != null && type.definition().form() instanceof Definition.Enumeration values
                ? values.enumerators().keySet().stream()
                : Stream.empty();
    }

    /** A type that was only renamed still has its members. */
    private static Stream<?> contents(Baseline.Type type) {
        List<String> members = type.members().entrySet().stream()
                .filter(member -> type.definition() == null || member.getValue().declared() != null)
                .map(member -> member.getKey() + " " + member.getValue())
                .toList();
        return members.isEmpty() ? Stream.empty() : Stream.of(List.of(type.size(), members));
    }
}
