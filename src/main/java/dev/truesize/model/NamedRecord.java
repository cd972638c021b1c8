package dev.truesize.model;

import java.util.ArrayList;
import java.util.List;

/**
 * A record together with a way to name it in C.
 *
 * @param name {@code struct x}, {@code union x}, or a typedef's name
 * @param typeExpression C that names the type at the end of its file
 * @param type the record, or the typedef that names it, whose alignment may differ
 * @param aliases other typedefs of the same record
 * @param inner whether it is the tagless type of another record's member, verified but not listed
 */
public record NamedRecord(
        String name, String typeExpression, CType type, List<String> aliases, Location location, boolean inner) {
    public NamedRecord {
        aliases = List.copyOf(aliases);
    }

    public RecordType record() {
        return (RecordType) type.unaliased();
    }

    /** Every name that a user might call it by. */
    public List<String> names() {
        List<String> names = new ArrayList<>(List.of(name));
        if (record().tag() != null) {
            names.add(record().tag());
        }
        names.addAll(aliases);
        return names;
    }
}
