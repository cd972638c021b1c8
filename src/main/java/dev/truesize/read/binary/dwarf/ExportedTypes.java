package dev.truesize.read.binary.dwarf;

import dev.truesize.model.CanonicalType;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.read.binary.dwarf.unit.UnitScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the debug entries of a library's exported functions and variables, and the types that those name. */
final class ExportedTypes {
    /** C++'s vtables, type information, thunks and guard variables, which no source declares. */
    private static final List<String> COMPILERS_OWN = List.of("_ZT", "_ZG");

    private final Dwarf dwarf;
    private final TypeNames names;
    private final CanonicalTypes types;
    private final Map<String, Long> symbols;
    private final Set<Long> undescribed;
    private final List<TypeDetails.Export> exports = new ArrayList<>();

    /** {@code symbols} has the address of each exported symbol, by its name in the symbol table. */
    ExportedTypes(Dwarf dwarf, TypeNames names, CanonicalTypes types, Map<String, Long> symbols) {
        this.dwarf = dwarf;
        this.names = names;
        this.types = types;
        this.symbols = new HashMap<>(symbols);
        this.symbols.keySet().removeIf(name -> COMPILERS_OWN.stream().anyMatch(name::startsWith));
        this.undescribed = new HashSet<>(this.symbols.values());
    }

    List<TypeDetails.Export> exports() {
        Set<Long> addresses = Set.copyOf(undescribed);
        dwarf.units().forEach(unit -> unit.forEachDefinition(entry -> add(entry, addresses)));
        symbols.keySet().stream()
                .filter(name -> undescribed.contains(symbols.get(name)))
                .sorted()
                .forEach(name -> exports.add(new TypeDetails.Export(name, null)));
        return exports;
    }

    /** An alias or a versioned symbol has another name than its entry, and so is found by its address. */
    private void add(Entry definition, Set<Long> addresses) {
        List<Entry> declarations = withDeclarations(definition);
        String name = first(declarations, Attribute.NAME);
        String linkageName =
                first(declarations, Attribute.LINKAGE_NAME) + first(declarations, Attribute.MIPS_LINKAGE_NAME);
        long address =
                definition.programAddress(definition.tag == Tag.VARIABLE ? Attribute.LOCATION : Attribute.LOW_PC);
        Long exported = address > 0 && addresses.contains(address)
                ? Long.valueOf(address)
                : declarations.stream().anyMatch(entry -> entry.is(Attribute.EXTERNAL))
                        ? symbols.get(linkageName.isEmpty() ? name : linkageName)
                        : null;
        if (exported == null) {
            return;
        }
        undescribed.remove(exported);
        Set<String> named = new LinkedHashSet<>();
        declarations.forEach(entry -> addTypesOf(entry, named, new HashSet<>(), 0));
        exports.add(new TypeDetails.Export(name, List.copyOf(named)));
        declarations.stream()
                .filter(entry -> definition.tag == Tag.VARIABLE && entry.has(Attribute.TYPE))
                .forEach(entry -> types.addVariable(name, entry));
    }

    /** A definition leaves its name and its types to the declaration, or to the inline function that it is a copy of. */
    private List<Entry> withDeclarations(Entry definition) {
        List<Entry> entries = new ArrayList<>(List.of(definition));
        while (true) {
            UnitScan.requireShallow(entries.size());
            Entry last = entries.getLast();
            long next = last.reference(
                    last.has(Attribute.ABSTRACT_ORIGIN) ? Attribute.ABSTRACT_ORIGIN : Attribute.SPECIFICATION);
            if (next == Entry.NONE) {
                return entries;
            }
            entries.add(dwarf.entry(next));
        }
    }

    private static String first(List<Entry> entries, Attribute attribute) {
        return entries.stream()
                .filter(entry -> entry.has(attribute))
                .findFirst()
                .map(entry -> entry.string(attribute))
                .orElse("");
    }

    /** Follows an entry's type and parameters through pointers and typedefs, as far as the first record or enum. */
    private void addTypesOf(Entry entry, Set<String> named, Set<Long> seen, int depth) {
        UnitScan.requireShallow(depth);
        boolean isFunction = entry.tag == Tag.SUBPROGRAM || entry.tag == Tag.SUBROUTINE;
        Stream<Entry> parameters = isFunction
                ? entry.children().stream().filter(child -> child.tag == Tag.FORMAL_PARAMETER)
                : Stream.empty();
        for (Entry user : Stream.concat(Stream.of(entry), parameters).toList()) {
            long address = user.reference(Attribute.TYPE);
            if (address != Entry.NONE && seen.add(address)) {
                Entry type = dwarf.entry(address);
                if (types.of(address) instanceof CanonicalType.Named(String name)) {
                    named.add(name);
                } else {
                    if (type.tag == Tag.TYPEDEF) {
                        named.add(names.qualified(type));
                    }
                    addTypesOf(type, named, seen, depth + 1);
                }
            }
        }
    }
}
