package dev.truesize.model;

import java.util.List;

/**
 * What some files declare for one target.
 *
 * @param classes those that were asked for and all their ancestors; in a single file's, perhaps more
 * @param symbols read only on request. A name that files declare in different ways is there once for each
 */
public record Declarations(List<NamedRecord> records, List<ObjCClass> classes, List<Unread> unread, Symbols symbols) {
    public Declarations {
        records = List.copyOf(records);
        classes = List.copyOf(classes);
        unread = List.copyOf(unread);
    }

    public Declarations(List<NamedRecord> records, List<ObjCClass> classes, List<Unread> unread) {
        this(records, classes, unread, Symbols.NONE);
    }

    public Declarations withClasses(List<ObjCClass> replacement) {
        return new Declarations(records, replacement, unread, symbols);
    }

    public Declarations withSymbols(Symbols replacement) {
        return new Declarations(records, classes, unread, replacement);
    }

    /** How many records and classes were asked for. */
    public int count() {
        return records.size() + (int) classes.stream().filter(ObjCClass::listed).count();
    }

    public boolean isEmpty() {
        return count() == 0;
    }
}
