package dev.truesize.read.binary.dwarf;

import dev.truesize.input.Purpose;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Location;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The named records of one object, and the types in it that cannot be read. */
final class TypeListing {
    private static final String NO_SIZE = "its debug information gives no constant size";
    private static final String OBJC_CLASS =
            "debug information has no true offsets for an Objective-C class. Name the Mach-O program that implements it";

    final List<DebugTypes.Named> named = new ArrayList<>();
    final List<Unread> unread = new ArrayList<>();
    final List<Unread.Type> objCClasses = new ArrayList<>();

    private final Location object;
    private final TypeNames names;
    private final Definitions definitions;
    private final TypeBuilder builder;
    private final Dwarf dwarf;
    private final @Nullable CanonicalTypes canonical;
    private final IdentityHashMap<RecordType, DebugTypes.Named> byType = new IdentityHashMap<>();

    TypeListing(
            Dwarf dwarf, Location object, Target target, RecordPool pool, Predicate<Entry> wanted, Purpose purpose) {
        this.dwarf = dwarf;
        this.object = object;
        this.names = new TypeNames(dwarf);
        this.definitions = new Definitions(dwarf, names);
        this.canonical = purpose == Purpose.COMPARING
                ? new CanonicalTypes(dwarf, names, definitions, target, object, this::describe)
                : null;
        this.builder = new TypeBuilder(dwarf, names, definitions, target, pool, canonical);
        unread.addAll(dwarf.unread());
        List<Entry> listed = definitions.listed().stream().filter(wanted).toList();
        listed.stream().filter(entry -> Tag.isRecord(entry.tag)).forEach(this::addRecord);
        listed.stream().filter(entry -> entry.tag == Tag.TYPEDEF).forEach(this::addTypedef);
    }

    /** The wanted enums, and all that the records use. {@code symbols} are the exported ones; null if that is not known. */
    TypeDetails details(Predicate<Entry> wanted, @Nullable Map<String, Long> symbols) {
        if (canonical == null) {
            return TypeDetails.NONE;
        }
        for (Entry enumeration : dwarf.distinctEnums().stream().filter(wanted).toList()) {
            var _ = canonical.of(enumeration.address());
        }
        return canonical.details(
                symbols == null ? null : new ExportedTypes(dwarf, names, canonical, symbols).exports());
    }

    private Described describe(Entry record) {
        return builder.record(record);
    }

    private void addRecord(Entry record) {
        String name = names.qualified(record);
        if (name.isEmpty()) {
            return;
        }
        if (record.has(Attribute.OBJC_CLASS)) {
            if (record.is(Attribute.OBJC_IMPLEMENTED)) {
                objCClasses.add(unread(List.of(name), record, OBJC_CLASS));
            }
        } else if (!record.hasConstantSize()) {
            unread.add(unread(List.of(TypeNames.keyword(record) + " " + name, name), record, NO_SIZE));
        } else {
            Described described = builder.record(record);
            list(CSyntax.spell(described.type()), described.type(), described);
        }
    }

    private void addTypedef(Entry typedef) {
        Entry record = definitions.recordBehind(typedef.address());
        if (record == null
                || record.has(Attribute.OBJC_CLASS)
                || names.qualified(typedef).isEmpty()) {
            return;
        }
        String name = names.qualified(typedef);
        if (!record.hasConstantSize()) {
            if (names.qualified(record).isEmpty()) {
                unread.add(unread(List.of(name), record, NO_SIZE));
            }
            return;
        }
        Described described = builder.record(record);
        DebugTypes.Named known = byType.get(described.type());
        // Each template repeats typedefs such as value_type, which no one calls a type by.
        if (known != null
                && !name.contains("<")
                && !name.equals(described.type().tag())) {
            known.aliases().add(name);
        } else if (known == null && described.type().tag() == null) {
            list(name, new CType.Alias(name, described.type(), LeafTypes.alignment(typedef)), described);
        }
    }

    private void list(String name, CType type, Described described) {
        if (!byType.containsKey(described.type())) {
            named.add(new DebugTypes.Named(
                    name, type, described, new LinkedHashSet<>(), locate(described.path(), described.line())));
            byType.put(described.type(), named.getLast());
        }
    }

    private Unread.Type unread(List<String> itsNames, Entry record, String reason) {
        return new Unread.Type(itsNames, locate(record.path(), record.line()), reason);
    }

    private Location locate(String path, int line) {
        return path.isEmpty() ? object : new Location(path, line);
    }
}
