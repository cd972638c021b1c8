package dev.truesize.compare;

import dev.truesize.model.CanonicalType;
import dev.truesize.model.CppNames;
import dev.truesize.model.Sizes;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** All types of one target by key, and the way from a type to those that it names. */
public final class Catalog {
    private static final String TYPEDEF = "typedef ";

    private final Map<String, Baseline.Type> types = new TreeMap<>();
    private final Map<String, List<String>> byTag = new HashMap<>();
    private final Map<String, List<String>> byAlias = new HashMap<>();
    private final Map<String, List<String>> typedefs = new HashMap<>();

    public Catalog(List<Map<String, Baseline.Type>> groups) {
        groups.forEach(types::putAll);
        types.forEach((key, type) -> {
            (isTypedef(type) ? typedefs : byTag)
                    .computeIfAbsent(bareName(key), _ -> new ArrayList<>(1))
                    .add(key);
            type.typedefs()
                    .forEach(alias -> byAlias.computeIfAbsent(alias, _ -> new ArrayList<>(1))
                            .add(key));
        });
    }

    /** The name in a key, without its keyword and its path. */
    public static String bareName(String key) {
        String name = BaselineKeys.nameIn(key);
        return name.startsWith(TYPEDEF) ? name.substring(TYPEDEF.length()) : CppNames.withoutKeyword(name);
    }

    public static boolean isTypedef(Baseline.Type type) {
        return type.definition() != null && type.definition().form() instanceof Definition.Typedef;
    }

    /** Whether a type is a typedef that only gives a record or an enum a further name. */
    public static boolean isAlias(Baseline.Type type) {
        return isTypedef(type) && declarations(type).allMatch(target -> target.type() instanceof CanonicalType.Named);
    }

    public Map<String, Baseline.Type> types() {
        return types;
    }

    public Baseline.Type get(String key) {
        return Objects.requireNonNull(types.get(key));
    }

    /** The keys of the records and enums that a canonical type may mean by this name. */
    public List<String> named(String name) {
        List<String> tagged = byTag.get(name);
        return tagged != null ? tagged : aliased(name);
    }

    /** The keys of the records and enums that have this typedef. */
    public List<String> aliased(String name) {
        return byAlias.getOrDefault(name, List.of());
    }

    /** The keys of the typedefs of this name. */
    public List<String> typedef(String name) {
        return typedefs.getOrDefault(name, List.of());
    }

    /** The keys of what a declaration holds by value, and of the typedefs that it is spelled with. */
    public Stream<String> heldBy(Baseline.Declared declared) {
        return Stream.concat(keysOf(declared.type().innermost()), typedefsIn(declared));
    }

    /** The keys of the types that a type holds by value or inherits from, and of the typedefs that it uses. */
    public Stream<String> heldBy(String key) {
        Baseline.Type type = get(key);
        return Stream.of(
                        type.members().values().stream().flatMap(this::heldBy),
                        isTypedef(type)
                                ? declarations(type).flatMap(this::heldBy)
                                : declarations(type).flatMap(this::typedefsIn),
                        bases(key))
                .flatMap(keys -> keys);
    }

    /** The keys of the records without a name that a type points to, which are declared as part of that type. */
    public Stream<String> unnamedPointees(String key) {
        return declarations(get(key))
                .flatMap(declared -> declared.type().parts())
                .filter(part -> part instanceof CanonicalType.Named(String name) && name.startsWith("{"))
                .flatMap(this::keysOf);
    }

    /** Of several types with one name, a member holds one of its own size. */
    private Stream<String> heldBy(Baseline.Member member) {
        List<String> keys = member.declared() == null
                ? List.of()
                : keysOf(member.declared().type().innermost()).toList();
        List<String> fitting = keys.stream()
                .filter(key -> Sizes.bytesFor(member.bitSize()) == get(key).size())
                .toList();
        return (fitting.isEmpty() ? keys : fitting).stream();
    }

    /** As {@link #heldBy(String)}, and through pointers and signatures too. */
    Stream<String> reachedBy(String key) {
        return Stream.concat(
                declarations(get(key))
                        .flatMap(declared ->
                                Stream.concat(declared.type().parts().flatMap(this::keysOf), typedefsIn(declared))),
                bases(key));
    }

    public Stream<String> bases(String key) {
        Definition definition = get(key).definition();
        return definition != null && definition.form() instanceof Definition.Aggregate record
                ? record.bases().stream().flatMap(base -> named(base.name()).stream())
                : Stream.empty();
    }

    /** The types of a type's own members and virtual functions, or the type that a typedef names. */
    public static Stream<Baseline.Declared> declarations(Baseline.Type type) {
        return Stream.concat(
                type.members().values().stream().flatMap(member -> Stream.ofNullable(member.declared())),
                switch (type.definition() == null ? null : type.definition().form()) {
                    case Definition.Aggregate record ->
                        record.virtuals().values().stream().map(Definition.Virtual::type);
                    case Definition.Typedef typedef -> Stream.of(typedef.target());
                    case Definition.Enumeration _ -> Stream.empty();
                    case null -> Stream.empty();
                });
    }

    /** Empty for a type that is no enum. */
    public static Map<String, BigInteger> enumerators(Baseline.Type type) {
        return type.definition() != null && type.definition().form() instanceof Definition.Enumeration values
                ? values.enumerators()
                : Map.of();
    }

    /** The slot of each of a type's virtual functions that has one, by signature. */
    public static Map<String, Long> slots(Baseline.Type type) {
        Map<String, Long> slots = new HashMap<>();
        if (type.definition() != null && type.definition().form() instanceof Definition.Aggregate record) {
            record.virtuals()
                    .forEach((signature, function) ->
                            Stream.ofNullable(function.slot()).forEach(slot -> slots.put(signature, slot)));
        }
        return slots;
    }

    /** These keys and all that {@code next} leads to from them, nearest first. */
    public static Set<String> closure(Collection<String> start, Function<String, Stream<String>> next) {
        Set<String> found = new LinkedHashSet<>(start);
        Deque<String> pending = new ArrayDeque<>(found);
        while (!pending.isEmpty()) {
            next.apply(pending.remove()).forEach(key -> {
                if (found.add(key)) {
                    pending.add(key);
                }
            });
        }
        return found;
    }

    private Stream<String> keysOf(CanonicalType type) {
        return type instanceof CanonicalType.Named(String name) ? named(name).stream() : Stream.empty();
    }

    /** A canonical type has lost its typedefs, so they are found among the words of the spelling. */
    private Stream<String> typedefsIn(Baseline.Declared declared) {
        return typedefs.isEmpty()
                ? Stream.empty()
                : CppNames.qualifiedNames(declared.spelling()).stream().flatMap(word -> typedef(word).stream());
    }
}
