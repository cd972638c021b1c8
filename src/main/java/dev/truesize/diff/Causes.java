package dev.truesize.diff;

import static java.util.Objects.requireNonNull;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.TypeDifference.MemberPair;
import dev.truesize.diff.grade.Change;
import dev.truesize.diff.grade.Change.Kind;
import dev.truesize.diff.grade.Graded;
import dev.truesize.diff.grade.Pairing;
import dev.truesize.diff.grade.Sides;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a type's own changes from those that follow from another type's, so that each cause is told once. */
final class Causes {
    private static final Set<Kind> OF_PLACE = Set.of(Kind.SIZE, Kind.ALIGNMENT, Kind.MEMBER_MOVED);
    private static final Set<Kind> OF_MEMBER =
            Set.of(Kind.MEMBER_RESIZED, Kind.MEMBER_RETYPED, Kind.SIGNATURE, Kind.TYPE_CHANGED);
    private static final Set<Kind> OF_VTABLE =
            Set.of(Kind.VIRTUAL_ADDED, Kind.VIRTUAL_REMOVED, Kind.VIRTUAL_MOVED, Kind.BASES);

    private final Sides sides;
    private final Pairing pairing;
    private final Map<String, Graded> graded;
    private final Map<String, List<String>> holders = new HashMap<>();

    /** The side that knows what each type holds. An early baseline does not, and its types go by the same keys. */
    private final Catalog catalog;

    /** {@code graded} has each type that was compared, by its old key. */
    Causes(Sides sides, Pairing pairing, Map<String, Graded> graded) {
        this.sides = sides;
        this.pairing = pairing;
        this.graded = graded;
        this.catalog = (sides.before().hasDefinitions() ? sides.before() : sides.after()).catalog();
        if (graded.values().stream().anyMatch(Graded::breaks)) {
            graded.keySet()
                    .forEach(key -> heldBy(key)
                            .forEach(held -> holders.computeIfAbsent(held, _ -> new ArrayList<>())
                                    .add(key)));
        }
    }

    /** A type's changes, less those that a type which it holds accounts for. */
    List<Change> ownChanges(String key) {
        Graded type = requireNonNull(graded.get(key));
        if (!type.breaks() || heldBy(key).noneMatch(this::breaks)) {
            return type.changes();
        }
        List<Change> own = new ArrayList<>(type.changes());
        boolean heldTypeResized =
                own.removeIf(change -> change.kind() == Kind.MEMBER_RESIZED && comesFromHeldType(key, change));
        own.removeIf(change -> comesFromHeldType(key, change));
        if (heldBy(key).anyMatch(held -> has(held, Set.of(Kind.PASSING)) || has(held, OF_VTABLE))) {
            own.removeIf(change -> change.kind() == Kind.PASSING);
        }
        if (Catalog.closure(List.of(key), catalog::bases).stream().skip(1).anyMatch(base -> has(base, OF_VTABLE))
                && own.stream()
                        .noneMatch(
                                change -> change.kind() == Kind.VIRTUAL_ADDED || change.kind() == Kind.VIRTUAL_REMOVED)
                && virtualsKeepTheirOrder(key)) {
            own.removeIf(change -> change.kind() == Kind.VIRTUAL_MOVED);
        }
        boolean isPushed =
                heldTypeResized || heldBy(key).anyMatch(held -> has(held, Set.of(Kind.SIZE, Kind.ALIGNMENT)));
        if (isPushed
                && keepOrder(type.members())
                && own.stream().filter(Change::breaks).allMatch(change -> OF_PLACE.contains(change.kind()))) {
            own.removeIf(Change::breaks);
        }
        return own;
    }

    /** The types that hold this one at any depth, nearest first. */
    List<Finding.Reached> reachedBy(String key) {
        return Catalog.closure(List.of(key), held -> holders.getOrDefault(held, List.of()).stream()).stream()
                .skip(1)
                .map(holder -> new Finding.Reached(
                        holder,
                        sides.before().catalog().get(holder).size(),
                        partnerOf(holder).size()))
                .toList();
    }

    /** Whether a member, or a typedef, is declared as it was, with a type that has a breaking change of its own. */
    private boolean comesFromHeldType(String key, Change change) {
        if (!sides.haveDefinitions()) {
            return change.member() != null && liesInBrokenType(key, change);
        }
        if (!OF_MEMBER.contains(change.kind())) {
            return false;
        }
        List<Baseline.Declared> was = declarations(sides.before().catalog().get(key), change);
        List<Baseline.Declared> now = declarations(partnerOf(key), change);
        return was.size() == 1
                && now.size() == 1
                && (!sides.areVersions()
                        || was.getFirst().spelling().equals(now.getFirst().spelling()))
                && (change.kind() == Kind.MEMBER_RESIZED || sides.areVersions())
                && catalog.heldBy(was.getFirst())
                        .anyMatch(held -> Catalog.isTypedef(catalog.get(held))
                                ? breaks(held)
                                : change.kind() == Kind.MEMBER_RESIZED
                                        && (has(held, Set.of(Kind.SIZE)) || isBase(change))
                                        && breaks(held));
    }

    private static boolean isBase(Change change) {
        return change.member() != null && change.member().endsWith("::");
    }

    /** An early baseline has the members of an embedded type again in each holder. */
    private boolean liesInBrokenType(String key, Change change) {
        String path = requireNonNull(change.member());
        return catalog.get(key).members().entrySet().stream()
                .filter(member -> member.getKey().equals(path)
                        ? change.kind() == Kind.MEMBER_RESIZED
                        : Stream.of(".", "[", "")
                                .anyMatch(sign ->
                                        (!sign.isEmpty() || member.getKey().endsWith("::"))
                                                && path.startsWith(member.getKey() + sign)))
                .flatMap(member -> Stream.ofNullable(member.getValue().declared()))
                .flatMap(catalog::heldBy)
                .anyMatch(this::breaks);
    }

    private static List<Baseline.Declared> declarations(Baseline.Type type, Change change) {
        return Catalog.isTypedef(type)
                ? Catalog.declarations(type).toList()
                : Stream.ofNullable(change.member())
                        .flatMap(path -> Stream.ofNullable(type.members().get(path)))
                        .flatMap(member -> Stream.ofNullable(member.declared()))
                        .toList();
    }

    private static boolean keepOrder(List<MemberPair> members) {
        List<MemberPair> byOldOffset = members.stream()
                .filter(pair -> pair.was() != null && pair.now() != null)
                .filter(pair -> requireNonNull(pair.was()).declared() != null
                        || !pair.path().matches(".*(\\.|::).+"))
                .sorted(Comparator.comparingLong(
                                (MemberPair pair) -> requireNonNull(pair.was()).bitOffset())
                        .thenComparingLong(pair -> requireNonNull(pair.now()).bitOffset()))
                .toList();
        return isAscending(byOldOffset.stream()
                .map(pair -> requireNonNull(pair.now()).bitOffset())
                .toList());
    }

    private boolean virtualsKeepTheirOrder(String key) {
        Map<String, Long> was = Catalog.slots(sides.before().catalog().get(key));
        Map<String, Long> now = Catalog.slots(partnerOf(key));
        return isAscending(was.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .flatMap(function -> Stream.ofNullable(now.get(function.getKey())))
                .toList());
    }

    private static boolean isAscending(List<Long> figures) {
        return figures.equals(figures.stream().sorted().toList());
    }

    private Stream<String> heldBy(String key) {
        return catalog.types().containsKey(key)
                ? catalog.heldBy(key).filter(held -> !held.equals(key)).distinct()
                : Stream.empty();
    }

    private Baseline.Type partnerOf(String key) {
        return sides.after().catalog().get(requireNonNull(pairing.partnerOf(key)));
    }

    private boolean breaks(String key) {
        return graded.containsKey(key) && graded.get(key).breaks();
    }

    private boolean has(String key, Set<Kind> kinds) {
        return graded.containsKey(key)
                && graded.get(key).changes().stream().anyMatch(change -> kinds.contains(change.kind()));
    }
}
