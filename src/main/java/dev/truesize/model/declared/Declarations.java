package dev.truesize.model.declared;

import dev.truesize.model.NamedRecord;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.swift.SwiftDeclaration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What some files declare for one target.
 *
 * @param classes those that were asked for and all their ancestors; in a single file's, perhaps more
 * @param swiftTypes those that were asked for, and all others of the input. Each class is among the {@code classes} too
 * @param symbols read only on request. A name that files declare in different ways is there once for each
 * @param notes what the user should know of how the files were read
 */
public record Declarations(
        List<NamedRecord> records,
        List<ObjCClass> classes,
        List<SwiftDeclaration> swiftTypes,
        List<Unread> unread,
        Symbols symbols,
        List<String> notes,
        TypeDetails details) {
    public Declarations {
        records = List.copyOf(records);
        classes = List.copyOf(classes);
        swiftTypes = List.copyOf(swiftTypes);
        unread = List.copyOf(unread);
        notes = List.copyOf(notes);
    }

    /** With no details. */
    public Declarations(
            List<NamedRecord> records,
            List<ObjCClass> classes,
            List<SwiftDeclaration> swiftTypes,
            List<Unread> unread,
            Symbols symbols,
            List<String> notes) {
        this(records, classes, swiftTypes, unread, symbols, notes, TypeDetails.NONE);
    }

    /** With no Swift types. */
    public Declarations(
            List<NamedRecord> records,
            List<ObjCClass> classes,
            List<Unread> unread,
            Symbols symbols,
            List<String> notes) {
        this(records, classes, List.of(), unread, symbols, notes);
    }

    public Declarations(List<NamedRecord> records, List<ObjCClass> classes, List<Unread> unread) {
        this(records, classes, unread, Symbols.NONE, List.of());
    }

    public Declarations withRecords(List<NamedRecord> replacement) {
        return new Declarations(replacement, classes, swiftTypes, unread, symbols, notes, details);
    }

    public Declarations withClasses(List<ObjCClass> replacement) {
        return new Declarations(records, replacement, swiftTypes, unread, symbols, notes, details);
    }

    public Declarations withSwiftTypes(List<SwiftDeclaration> replacement) {
        return new Declarations(records, classes, replacement, unread, symbols, notes, details);
    }

    public List<SwiftDeclaration> listedSwiftTypes() {
        return swiftTypes.stream().filter(SwiftDeclaration::listed).toList();
    }

    /** The names of those {@link #classes} that a Swift declaration describes better. */
    public Set<String> runtimeNamesOfSwiftClasses() {
        return swiftTypes.stream()
                .flatMap(type -> Stream.ofNullable(type.runtimeName()))
                .collect(Collectors.toSet());
    }

    public Declarations withSymbols(Symbols replacement) {
        return new Declarations(records, classes, swiftTypes, unread, replacement, notes, details);
    }

    public Declarations withDetails(TypeDetails replacement) {
        return new Declarations(records, classes, swiftTypes, unread, symbols, notes, replacement);
    }

    /** With more that was not read, and more notes. */
    public Declarations plus(List<? extends Unread> moreUnread, List<String> moreNotes) {
        return new Declarations(
                records,
                classes,
                swiftTypes,
                Stream.concat(unread.stream(), moreUnread.stream()).toList(),
                symbols,
                Stream.concat(notes.stream(), moreNotes.stream()).toList(),
                details);
    }

    /** How many types were asked for. */
    public int count() {
        Set<String> ofSwift = runtimeNamesOfSwiftClasses();
        long ofObjC = classes.stream()
                .filter(one -> one.listed() && !ofSwift.contains(one.name()))
                .count();
        return records.size() + (int) ofObjC + listedSwiftTypes().size();
    }

    public boolean isEmpty() {
        return count() == 0;
    }
}
