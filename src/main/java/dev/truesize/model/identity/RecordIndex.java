package dev.truesize.model.identity;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds records by name as C does: {@code struct item} is a tag, and {@code item} is a typedef. Only where there is no
 * such typedef does a bare name stand for the tag.
 */
public final class RecordIndex {
    private static final Comparator<NamedRecord> BY_PLACE = Comparator.comparing(NamedRecord::location);

    private final Map<String, List<NamedRecord>> byOwnName = new HashMap<>();
    private final Map<String, List<NamedRecord>> byTypedef = new HashMap<>();
    private final Map<String, List<NamedRecord>> byBareTag = new HashMap<>();

    private final Digest digest = new Digest();

    public RecordIndex(List<NamedRecord> records) {
        for (NamedRecord record : records) {
            add(byOwnName, record.name(), record);
            record.aliases().forEach(alias -> add(byTypedef, alias, record));
            String tag = record.record().tag();
            if (tag != null && record.role().hasOwnTag()) {
                add(byBareTag, tag, record);
            }
        }
    }

    /** Each different definition of a name, in an order that does not depend on the order of the files. */
    public List<NamedRecord> find(String name) {
        List<NamedRecord> own = byOwnName.getOrDefault(name, List.of());
        boolean realigned = own.stream().anyMatch(record -> record.role() == NamedRecord.Role.REALIGNED_TYPEDEF);
        List<NamedRecord> exact = realigned
                ? own
                : Stream.concat(own.stream(), byTypedef.getOrDefault(name, List.of()).stream())
                        .toList();
        List<NamedRecord> found = exact.isEmpty() ? byBareTag.getOrDefault(name, List.of()) : exact;
        if (found.size() < 2) {
            return found;
        }
        Map<String, NamedRecord> byDigest = new TreeMap<>();
        found.stream().sorted(BY_PLACE).forEach(record -> byDigest.putIfAbsent(digest.ofType(record.type()), record));
        return byDigest.values().stream().sorted(BY_PLACE).toList();
    }

    /** The one definition of a name. */
    public NamedRecord require(String name) {
        List<NamedRecord> found = find(name);
        if (found.isEmpty()) {
            throw InputException.unknown("type", name, names());
        }
        if (found.size() > 1) {
            throw ambiguous(name, found);
        }
        return found.getFirst();
    }

    /** The refusal to choose between definitions. */
    public static InputException ambiguous(String name, List<NamedRecord> definitions) {
        return new InputException(
                "%s is defined in different ways, at %s. Name only the files that have the one you mean"
                        .formatted(
                                name,
                                definitions.stream()
                                        .sorted(BY_PLACE)
                                        .map(record -> record.location().toString())
                                        .collect(joining(" and "))));
    }

    public SortedSet<String> names() {
        SortedSet<String> names = new TreeSet<>(byOwnName.keySet());
        names.addAll(byTypedef.keySet());
        names.addAll(byBareTag.keySet());
        return names;
    }

    private static void add(Map<String, List<NamedRecord>> index, String name, NamedRecord record) {
        index.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(record);
    }
}
