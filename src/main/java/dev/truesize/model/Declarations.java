package dev.truesize.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What one translation unit declares for one target.
 *
 * @param classes those that were asked for and all their ancestors; before a {@link #merge}, perhaps more
 */
public record Declarations(List<NamedRecord> records, List<ObjCClass> classes, List<Skipped> skipped) {
    public Declarations {
        records = List.copyOf(records);
        classes = List.copyOf(classes);
        skipped = List.copyOf(skipped);
    }

    /**
     * Everything that several files declare, with a type from a header that they share taken once. Of the classes
     * that were not asked for, only the ancestors of the others are kept.
     *
     * @param identity gives the same name to all the spellings of one file's path
     */
    public static Declarations merge(List<Declarations> parts, UnaryOperator<String> identity) {
        Map<String, NamedRecord> records = new LinkedHashMap<>();
        Map<String, ObjCClass> classes = new LinkedHashMap<>();
        Set<Skipped> skipped = new LinkedHashSet<>();
        List<Skipped> clashes = new ArrayList<>();
        for (Declarations part : parts) {
            part.records.forEach(record -> records.putIfAbsent(
                    record.name() + "@" + record.location().line()
                            + identity.apply(record.location().file()),
                    record));
            for (ObjCClass next : part.classes) {
                ObjCClass known = classes.get(next.name());
                if (known != null && known.clashesWith(next)) {
                    clashes.add(new Skipped(
                            next.name(), next.location(), "a class of this name is in " + known.location() + " too"));
                } else {
                    classes.merge(next.name(), next, ObjCClass::merge);
                }
            }
            skipped.addAll(part.skipped);
        }
        classes.keySet().retainAll(listedAndAncestors(classes));
        clashes.stream().filter(clash -> classes.containsKey(clash.name())).forEach(skipped::add);
        return new Declarations(List.copyOf(records.values()), List.copyOf(classes.values()), List.copyOf(skipped));
    }

    private static Set<String> listedAndAncestors(Map<String, ObjCClass> classes) {
        Set<String> needed = new HashSet<>();
        for (ObjCClass one : classes.values()) {
            ObjCClass next = one.listed() ? one : null;
            while (next != null && needed.add(next.name())) {
                next = classes.get(next.superclass());
            }
        }
        return needed;
    }

    public Declarations withClasses(List<ObjCClass> replacement) {
        return new Declarations(records, replacement, skipped);
    }

    /** How many records and classes were asked for. */
    public int count() {
        return records.size() + (int) classes.stream().filter(ObjCClass::listed).count();
    }

    public boolean isEmpty() {
        return count() == 0;
    }

    /** A declaration that was asked for and is beyond the model. */
    public record Skipped(String name, Location location, String reason) {
        private static final String FILE = "the file";

        /** A whole file that did not compile. */
        public static Skipped file(String path, String reason) {
            return new Skipped(FILE, new Location(path, 0), reason);
        }

        public boolean isFile() {
            return name.equals(FILE);
        }
    }
}
