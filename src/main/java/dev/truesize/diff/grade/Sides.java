package dev.truesize.diff.grade;

import dev.truesize.compare.Baseline;
import dev.truesize.compare.Catalog;
import dev.truesize.compare.Definition;
import dev.truesize.model.Location;
import dev.truesize.model.declared.TypeDetails;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The old and the new types of one target, and how the two sides are related. */
public record Sides(Side before, Side after) {

    /** One side's types. Its language is the one that is furthest from C among them.
     *
     * @param unnamedEnums the keys of the enums that have no name, by each of their enumerators
     */
    public record Side(
            Baseline.OnTarget stored,
            int version,
            Catalog catalog,
            Definition.Language language,
            Map<String, List<String>> unnamedEnums) {
        public static Side of(Baseline.OnTarget stored, int version) {
            Catalog catalog = new Catalog(List.of(stored.types(), stored.others()));
            Map<String, List<String>> unnamedEnums = new HashMap<>();
            catalog.types()
                    .forEach((key, type) -> Pairing.enumerators(type)
                            .filter(_ -> Names.isUnnamedEnum(key))
                            .forEach(name -> unnamedEnums
                                    .computeIfAbsent(name, _ -> new ArrayList<>(1))
                                    .add(key)));
            return new Side(
                    stored,
                    version,
                    catalog,
                    catalog.types().values().stream()
                            .flatMap(type -> Stream.ofNullable(type.definition()))
                            .map(Definition::language)
                            .filter(language -> language != Definition.Language.OBJC)
                            .max(Comparator.naturalOrder())
                            .orElse(Definition.Language.C),
                    unnamedEnums);
        }

        /** Where a type is defined, or else the {@code file} that the side was read from. */
        public Location locate(String key, String file) {
            Definition definition = catalog.get(key).definition();
            return definition == null ? new Location(file, 0) : definition.location();
        }

        /** The one unnamed enum that has this enumerator. In C++ several classes may, and then the name tells nothing. */
        Stream<String> unnamedEnumsWith(String enumerator) {
            List<String> keys = unnamedEnums.getOrDefault(enumerator, List.of());
            return keys.size() == 1 ? keys.stream() : Stream.empty();
        }

        public boolean isSource() {
            return stored.origin() == TypeDetails.Origin.SOURCE;
        }

        /** False for a baseline before version 3, which has only sizes and offsets. */
        public boolean hasDefinitions() {
            return stored.origin() != null;
        }
    }

    public boolean haveDefinitions() {
        return before.hasDefinitions() && after.hasDefinitions();
    }

    /** Whether names follow different conventions, so that {@code sensor_id} and {@code SensorId} are one. */
    public boolean crossLanguages() {
        return haveDefinitions() && before.language() != after.language();
    }

    /**
     * Whether the sides are two versions of one thing, so that a type which one lacks was added or removed. Otherwise they are
     * two views, such as a header and a library, each of which may leave types out.
     */
    public boolean areVersions() {
        return !haveDefinitions() || (!crossLanguages() && before.isSource() == after.isSource());
    }

    /** Whether the new side says which types count. Of two views the source does, or else the one in C. */
    public boolean newSideLeads() {
        if (areVersions()) {
            return false;
        }
        return before.isSource() != after.isSource() ? after.isSource() : after.language() == Definition.Language.C;
    }
}
