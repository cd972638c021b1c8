package dev.truesize.diff.grade;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.TypeDifference;
import dev.truesize.model.CanonicalType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Chooses the members of two versions of a type that are to be compared, under paths that pair them. */
final class MemberAlignment {
    /** No real record is nested deeper, and a damaged baseline may have one that holds itself. */
    private static final int MAX_OPENINGS = 16;

    private MemberAlignment() {}

    static TypeDifference of(Baseline.Type before, Baseline.Type after, Sides sides, TypeMatcher matcher) {
        if (!sides.haveDefinitions()) {
            return TypeDifference.of(
                    before,
                    places(before, after, sides.after().version()),
                    after,
                    places(after, before, sides.before().version()));
        }
        Map<String, Baseline.Member> was = own(before);
        Map<String, Baseline.Member> now = withOldBaseNames(was, own(after), matcher);
        for (int round = 0; round < MAX_OPENINGS; round++) {
            now = sides.crossLanguages() ? spelledAs(was, now) : now;
            Map<String, Baseline.Member> openedWas =
                    opened(was, now, sides.before().catalog());
            Map<String, Baseline.Member> openedNow =
                    opened(now, was, sides.after().catalog());
            if (openedWas.size() == was.size() && openedNow.size() == now.size()) {
                break;
            }
            was = openedWas;
            now = openedNow;
        }
        return TypeDifference.of(before, withoutWrappers(was), after, withoutWrappers(now));
    }

    /** Version 1 of a baseline lacks the members of embedded types, so the other side's are left out too. */
    private static Map<String, Baseline.Member> places(Baseline.Type type, Baseline.Type other, int otherVersion) {
        Map<String, Baseline.Member> places = new LinkedHashMap<>(type.layout().members());
        if (otherVersion == 1) {
            places.keySet()
                    .removeIf(path ->
                            !other.members().containsKey(path) && (path.contains(".") || path.matches(".*::.+")));
        }
        return places;
    }

    private static Map<String, Baseline.Member> own(Baseline.Type type) {
        Map<String, Baseline.Member> own = new LinkedHashMap<>(type.members());
        own.values().removeIf(member -> member.declared() == null);
        return own;
    }

    /** A base whose class was renamed is still the same base. */
    private static Map<String, Baseline.Member> withOldBaseNames(
            Map<String, Baseline.Member> was, Map<String, Baseline.Member> now, TypeMatcher matcher) {
        Map<String, Baseline.Member> renamed = new LinkedHashMap<>();
        now.forEach((path, member) -> renamed.put(
                !path.endsWith("::") || was.containsKey(path)
                        ? path
                        : was.entrySet().stream()
                                .filter(old -> old.getKey().endsWith("::")
                                        && !now.containsKey(old.getKey())
                                        && !renamed.containsKey(old.getKey())
                                        && matcher.matchMention(typeOf(old.getValue()), typeOf(member))
                                                == Likeness.SAME)
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElse(path),
                member));
        return renamed;
    }

    /** The members, each under the path of the {@code model} that differs only by the conventions of a language. */
    private static Map<String, Baseline.Member> spelledAs(
            Map<String, Baseline.Member> model, Map<String, Baseline.Member> members) {
        Map<String, String> paths = new HashMap<>();
        model.keySet().stream()
                .filter(path -> !members.containsKey(path))
                .forEach(path -> paths.putIfAbsent(Names.folded(path), path));
        Map<String, Baseline.Member> spelled = new LinkedHashMap<>();
        members.forEach((path, member) -> {
            String other = model.containsKey(path) ? null : paths.remove(Names.folded(path));
            spelled.put(other == null ? path : other, member);
        });
        return spelled;
    }

    /** Adds the members of each embedded record that the other side spells out in place. */
    private static Map<String, Baseline.Member> opened(
            Map<String, Baseline.Member> members, Map<String, Baseline.Member> others, Catalog catalog) {
        Map<String, Baseline.Member> opened = new LinkedHashMap<>();
        members.forEach((path, member) -> {
            Baseline.Member counterpart = others.get(path);
            Map<String, Baseline.Member> inner =
                    counterpart == null || isUnnamed(counterpart) ? inside(path, member, catalog) : Map.of();
            boolean opens = !inner.isEmpty() && (counterpart != null || areSpelledOut(inner, member, members, others));
            opened.put(path, opens ? asUnnamed(member) : member);
            opened.putAll(opens ? inner : Map.of());
        });
        return opened;
    }

    private static Map<String, Baseline.Member> inside(String path, Baseline.Member member, Catalog catalog) {
        Map<String, Baseline.Member> inner = new LinkedHashMap<>();
        if (typeOf(member).innermost() instanceof CanonicalType.Named(String name)) {
            String prefix =
                    path + (path.endsWith("::") ? "" : typeOf(member) instanceof CanonicalType.Array ? "[0]." : ".");
            catalog.named(name).stream()
                    .limit(1)
                    .forEach(key -> own(catalog.get(key))
                            .forEach((own, part) -> inner.put(
                                    prefix + own,
                                    new Baseline.Member(
                                            member.bitOffset() + part.bitOffset(), part.bitSize(), part.declared()))));
        }
        return inner;
    }

    /** Whether the other side has an unpaired member in the place of each inner one, and no record in that of the whole. */
    private static boolean areSpelledOut(
            Map<String, Baseline.Member> inner,
            Baseline.Member whole,
            Map<String, Baseline.Member> members,
            Map<String, Baseline.Member> others) {
        List<Baseline.Member> unpaired = others.entrySet().stream()
                .filter(other ->
                        !members.containsKey(other.getKey()) && other.getValue().overlaps(whole))
                .map(Map.Entry::getValue)
                .toList();
        return unpaired.stream()
                        .noneMatch(other -> other.liesAt(whole)
                                && !isUnnamed(other)
                                && typeOf(other).innermost() instanceof CanonicalType.Named)
                && inner.values().stream().allMatch(part -> unpaired.stream().anyMatch(part::liesAt));
    }

    private static Baseline.Member asUnnamed(Baseline.Member member) {
        Baseline.Declared declared = Objects.requireNonNull(member.declared());
        return new Baseline.Member(
                member.bitOffset(),
                member.bitSize(),
                new Baseline.Declared(unnamed(declared.type()), declared.spelling()));
    }

    private static CanonicalType unnamed(CanonicalType type) {
        return type instanceof CanonicalType.Array(var element, long length)
                ? new CanonicalType.Array(unnamed(element), length)
                : CanonicalType.Named.UNNAMED;
    }

    /** A record whose members are compared in place adds nothing of its own, unless it is an array's element. */
    private static Map<String, Baseline.Member> withoutWrappers(Map<String, Baseline.Member> members) {
        Map<String, Baseline.Member> leaves = new LinkedHashMap<>(members);
        leaves.values().removeIf(member -> typeOf(member).equals(CanonicalType.Named.UNNAMED));
        return leaves;
    }

    private static boolean isUnnamed(Baseline.Member member) {
        return typeOf(member).innermost().equals(CanonicalType.Named.UNNAMED);
    }

    private static CanonicalType typeOf(Baseline.Member member) {
        return Objects.requireNonNull(member.declared()).type();
    }
}
