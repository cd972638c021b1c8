package dev.truesize.diff;

import dev.truesize.compare.Catalog;
import dev.truesize.diff.grade.Change;
import dev.truesize.diff.grade.Graded;
import dev.truesize.diff.grade.Grader;
import dev.truesize.diff.grade.Pairing;
import dev.truesize.diff.grade.Sides;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows each typedef of a record or an enum by its name. It may leave one type for another, while both stay as they are. */
record Aliases(Sides sides, Pairing pairing, Grader grader) {

    /** A typedef that has changed, or could not be compared. The new key is null if the typedef is gone. */
    record Followed(String name, String oldKey, @Nullable String newKey, Graded graded) {}

    /** Follows the aliases among these old types, and those of the records and enums among them. */
    List<Followed> follow(Collection<String> oldKeys) {
        Catalog old = sides.before().catalog();
        Map<String, String> keysByName = new TreeMap<>();
        for (String key : sides.haveDefinitions() ? oldKeys : List.<String>of()) {
            if (!Catalog.isTypedef(old.get(key))) {
                aliasesWithoutEntry(key).forEach(alias -> keysByName.putIfAbsent(alias, key));
            } else if (pairing.partnerOf(key) == null) {
                keysByName.put(Catalog.bareName(key), key);
            }
        }
        List<Followed> followed = new ArrayList<>();
        keysByName.forEach((name, key) -> follow(name, key).ifPresent(followed::add));
        return followed;
    }

    /** Source has an entry for each typedef, under its full name, except for one that repeats its record's tag. */
    private Stream<String> aliasesWithoutEntry(String key) {
        Catalog old = sides.before().catalog();
        return old.get(key).typedefs().stream()
                .filter(alias ->
                        old.aliased(alias).size() == 1 && old.typedef(alias).isEmpty())
                .filter(alias -> !sides.before().isSource() || alias.equals(Catalog.bareName(key)));
    }

    private Optional<Followed> follow(String name, String oldKey) {
        Catalog later = sides.after().catalog();
        List<String> newKeys = Stream.of(later.typedef(name), later.aliased(name), later.named(name))
                .filter(keys -> !keys.isEmpty())
                .findFirst()
                .orElse(List.of());
        if (newKeys.isEmpty()) {
            return removal(name, oldKey);
        }
        String newKey = newKeys.getFirst();
        boolean isAlias = Catalog.isAlias(sides.before().catalog().get(oldKey))
                || !Catalog.isTypedef(sides.before().catalog().get(oldKey))
                || Catalog.isAlias(later.get(newKey));
        if (newKeys.size() > 1 || !isAlias || newKey.equals(pairing.partnerOf(oldKey))) {
            return Optional.empty();
        }
        Graded graded = grader.gradeMeanings(oldKey, newKey);
        return graded.changes().isEmpty() && graded.gaps().isEmpty()
                ? Optional.empty()
                : Optional.of(new Followed(name, oldKey, newKey, graded));
    }

    /** Only source lists every typedef. One that goes together with its record is told with that record. */
    private Optional<Followed> removal(String name, String oldKey) {
        Catalog old = sides.before().catalog();
        if (!sides.areVersions() || !sides.after().isSource() || !Catalog.isAlias(old.get(oldKey))) {
            return Optional.empty();
        }
        List<String> targets = old.heldBy(oldKey)
                .filter(key -> !Catalog.isTypedef(old.get(key)))
                .toList();
        Optional<Change> change = targets.isEmpty()
                ? Optional.of(new Change(Change.Kind.TYPE_REMOVED, null, "it is no longer defined"))
                : Optional.ofNullable(pairing.partnerOf(targets.getFirst()))
                        .map(type ->
                                new Change(Change.Kind.RENAMED, null, "this name is gone, and " + type + " remains"));
        return change.map(one -> new Followed(name, oldKey, null, Graded.of(one)));
    }
}
