package dev.truesize.diff;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.BaselineKeys;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import dev.truesize.diff.grade.Names;
import dev.truesize.diff.grade.Sides;
import dev.truesize.model.declared.Selection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The types of one side that a run is about.
 *
 * @param chosen the keys of the public types, or of those that the selection takes. Only these can be new or removed
 * @param withHeld the same, and all that those types hold by value or point to without a name
 * @param unknown the names of the chosen types that are not exact, or could not be read
 */
record Subjects(Set<String> chosen, Set<String> withHeld, Set<String> unknown) {

    static Subjects of(Sides.Side side, Selection selection) {
        Catalog catalog = side.catalog();
        List<String> chosen = catalog.types().keySet().stream()
                .filter(key -> takes(key, catalog.get(key), selection))
                .toList();
        Set<String> withHeld =
                Catalog.closure(chosen, key -> Stream.concat(heldBy(key, catalog), catalog.unnamedPointees(key)));
        Set<String> unknown = side.stored().unknown().entrySet().stream()
                .filter(type -> selection.takes(
                        names(type.getKey(), List.of()), !type.getValue().isPrivate()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return new Subjects(Set.copyOf(chosen), withHeld, unknown);
    }

    /** A header's typedef of a record that only a source file defines leaves that record opaque. */
    private static Stream<String> heldBy(String key, Catalog catalog) {
        return catalog.heldBy(key).filter(held -> {
            Definition definition = catalog.get(held).definition();
            return !Catalog.isAlias(catalog.get(key))
                    || definition == null
                    || definition.visibility() != Definition.Visibility.PRIVATE;
        });
    }

    private static boolean takes(String key, Baseline.Type type, Selection selection) {
        if (!selection.globs().isEmpty()) {
            return selection.takes(names(key, type.typedefs()), true);
        }
        return type.definition() == null
                || type.definition().visibility() == Definition.Visibility.PUBLIC
                || (selection.all() && type.definition().visibility() == Definition.Visibility.PRIVATE);
    }

    /** Every name by which {@code --type} can choose one of a side's types. */
    static Stream<String> allNames(Sides.Side side) {
        return Stream.concat(
                side.catalog().types().entrySet().stream()
                        .flatMap(type -> names(type.getKey(), type.getValue().typedefs()).stream()),
                side.stored().unknown().keySet().stream().flatMap(name -> names(name, List.of()).stream()));
    }

    private static List<String> names(String key, List<String> typedefs) {
        String name = Catalog.bareName(key);
        return Stream.concat(Stream.of(BaselineKeys.nameIn(key), name, Names.unqualified(name)), typedefs.stream())
                .toList();
    }
}
