package dev.truesize.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * What some files declare for one target.
 *
 * @param classes those that were asked for and all their ancestors; in a single file's, perhaps more
 * @param symbols read only on request. A name that files declare in different ways is there once for each
 * @param notes what the user should know of how the files were read
 */
public record Declarations(
        List<NamedRecord> records, List<ObjCClass> classes, List<Unread> unread, Symbols symbols, List<String> notes) {
    public Declarations {
        records = List.copyOf(records);
        classes = List.copyOf(classes);
        unread = List.copyOf(unread);
        notes = List.copyOf(notes);
    }

    public Declarations(List<NamedRecord> records, List<ObjCClass> classes, List<Unread> unread) {
        this(records, classes, unread, Symbols.NONE, List.of());
    }

    public Declarations withRecords(List<NamedRecord> replacement) {
        return new Declarations(replacement, classes, unread, symbols, notes);
    }

    public Declarations withClasses(List<ObjCClass> replacement) {
        return new Declarations(records, replacement, unread, symbols, notes);
    }

    public Declarations withSymbols(Symbols replacement) {
        return new Declarations(records, classes, unread, replacement, notes);
    }

    /** With more that was not read, and more notes. */
    public Declarations plus(List<? extends Unread> moreUnread, List<String> moreNotes) {
        return new Declarations(
                records,
                classes,
                Stream.concat(unread.stream(), moreUnread.stream()).toList(),
                symbols,
                Stream.concat(notes.stream(), moreNotes.stream()).toList());
    }

    /** How many records and classes were asked for. */
    public int count() {
        return records.size() + (int) classes.stream().filter(ObjCClass::listed).count();
    }

    public boolean isEmpty() {
        return count() == 0;
    }
}
