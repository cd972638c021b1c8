package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.SourceLanguage;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.read.binary.dwarf.unit.UnitIndex;
import dev.truesize.read.binary.dwarf.unit.UnitScan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the definition that a declaration stands for. A C++ compiler describes a class in one unit and only declares it in the
 * others, and with {@code -gmodules} clang does the same for the types of a module, in C too.
 */
final class Definitions {
    private final Dwarf dwarf;
    private final TypeNames names;
    private final List<Entry> distinct;
    private final Map<String, Entry> classes = new HashMap<>();

    /** Names that several classes of different sizes have. A declaration does not say which it means. */
    private final Set<String> ambiguous = new HashSet<>();

    private final Map<ModuleKey, Entry> inModules = new HashMap<>();

    /** In C a typedef and a tag may share a name. */
    private record ModuleKey(boolean isTypedef, String name) {}

    Definitions(Dwarf dwarf, TypeNames names) {
        this.dwarf = dwarf;
        this.names = names;
        this.distinct = dwarf.distinctTypes();
        for (Entry entry : distinct) {
            if (Tag.isRecord(entry.tag)
                    && dwarf.languageOf(entry) == SourceLanguage.CPP
                    && !names.qualified(entry).isEmpty()
                    && !names.isLocal(entry)) {
                Entry first = classes.putIfAbsent(names.qualified(entry), entry);
                if (first != null && first.number(Attribute.BYTE_SIZE, 0) != entry.number(Attribute.BYTE_SIZE, 0)) {
                    ambiguous.add(names.qualified(entry));
                }
            }
        }
        for (UnitIndex unit : dwarf.units()) {
            if (unit.hasModules) {
                unit.root.children().stream()
                        .filter(entry -> entry.tag == Tag.MODULE)
                        .forEach(module -> addModuleTypes(module, 0));
            }
        }
    }

    private void addModuleTypes(Entry scope, int depth) {
        UnitScan.requireShallow(depth);
        for (Entry entry : scope.children()) {
            if (isNamedType(entry) && !isPlaceholder(entry)) {
                inModules.putIfAbsent(keyOf(entry), entry);
            }
            if (entry.tag == Tag.MODULE || entry.tag == Tag.NAMESPACE || Tag.isRecord(entry.tag)) {
                addModuleTypes(entry, depth + 1);
            }
        }
    }

    /** The entry that defines the type of {@code entry}, which is {@code entry} itself if no other does. */
    Entry resolve(Entry entry) {
        if (entry.has(Attribute.SIGNATURE)) {
            return dwarf.entry(entry.reference(Attribute.SIGNATURE));
        }
        if (!inModules.isEmpty() && isNamedType(entry) && isPlaceholder(entry) && names.isInModule(entry)) {
            Entry definition = inModules.get(keyOf(entry));
            if (definition != null) {
                return definition;
            }
        }
        return Tag.isRecord(entry.tag) && entry.isDeclaration() && !isAmbiguous(entry)
                ? classes.getOrDefault(names.qualified(entry), entry)
                : entry;
    }

    boolean isAmbiguous(Entry record) {
        return ambiguous.contains(names.qualified(record));
    }

    /** The definition that a type stands for, behind typedefs, qualifiers and declarations; null if it is no record. */
    @Nullable
    Entry recordBehind(long address) {
        Entry entry = behind(address);
        return entry != null && Tag.isRecord(entry.tag) && !entry.isDeclaration() ? entry : null;
    }

    /** As {@link #recordBehind}, for a type of any kind; null for {@code void}. */
    @Nullable
    Entry behind(long address) {
        long next = address;
        for (int steps = 0; next != Entry.NONE; steps++) {
            UnitScan.requireShallow(steps);
            Entry entry = resolve(dwarf.entry(next));
            if (!Tag.isQualifier(entry.tag) && entry.tag != Tag.TYPEDEF) {
                return entry;
            }
            next = entry.reference(Attribute.TYPE);
        }
        return null;
    }

    /** The records and typedefs to list. A module describes all its types, of which only those that the object uses count. */
    List<Entry> listed() {
        if (dwarf.units().stream().noneMatch(UnitIndex::isModule)) {
            return distinct;
        }
        List<Entry> listed = new ArrayList<>(
                distinct.stream().filter(entry -> !entry.index.isModule()).toList());
        Deque<Entry> pending = new ArrayDeque<>();
        dwarf.units().stream().filter(unit -> !unit.isModule()).forEach(unit -> pending.add(unit.root));
        Set<Long> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Entry entry = resolve(pending.remove());
            if (!seen.add(entry.address())) {
                continue;
            }
            if (entry.index.isModule()
                    && (entry.tag == Tag.TYPEDEF || (Tag.isRecord(entry.tag) && !entry.isDeclaration()))) {
                listed.add(entry);
            }
            pending.addAll(entry.children());
            if (entry.reference(Attribute.TYPE) != Entry.NONE) {
                pending.add(dwarf.entry(entry.reference(Attribute.TYPE)));
            }
        }
        return listed;
    }

    private static boolean isNamedType(Entry entry) {
        return entry.has(Attribute.NAME)
                && (Tag.isRecord(entry.tag) || entry.tag == Tag.ENUMERATION || entry.tag == Tag.TYPEDEF);
    }

    /** A struct with no tag cannot be looked up, so the typedef that names it is. */
    private boolean isPlaceholder(Entry entry) {
        if (entry.tag != Tag.TYPEDEF || entry.reference(Attribute.TYPE) == Entry.NONE) {
            return entry.isDeclaration();
        }
        Entry type = dwarf.entry(entry.reference(Attribute.TYPE));
        return type.is(Attribute.DECLARATION) && !type.has(Attribute.NAME);
    }

    private ModuleKey keyOf(Entry entry) {
        return new ModuleKey(entry.tag == Tag.TYPEDEF, names.qualified(entry));
    }
}
