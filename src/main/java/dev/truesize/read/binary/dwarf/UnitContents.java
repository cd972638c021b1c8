package dev.truesize.read.binary.dwarf;

import dev.truesize.model.Range;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.LineTable;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.read.binary.dwarf.unit.UnitIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one unit declares, by name and by address. */
final class UnitContents {
    final LineTable lines;
    private final Dwarf dwarf;
    private final NavigableMap<Long, Extent> functions = new TreeMap<>();
    private final Map<String, List<Long>> types = new HashMap<>();
    private final Map<String, List<Long>> globals = new HashMap<>();

    /** The entry of each variable with static storage, by its address in the program. */
    final Map<Long, Long> globalsByAddress = new HashMap<>();

    private record Extent(Range code, long entry) {}

    UnitContents(UnitIndex unit) {
        this.dwarf = unit.dwarf;
        this.lines = new LineTable(unit);
        unit.root.forEachLater(this::add);
    }

    private void add(Entry entry) {
        if (entry.tag == Tag.SUBPROGRAM) {
            entry.code().forEach(code -> functions.put(code.min(), new Extent(code, entry.address())));
        } else if (Tag.isRecord(entry.tag) || entry.tag == Tag.TYPEDEF) {
            String name = entry.name();
            add(types, name.contains("<") ? name.substring(0, name.indexOf('<')) : name, entry);
        } else if (entry.tag == Tag.VARIABLE) {
            long address = entry.programAddress(Attribute.LOCATION);
            if (address > 0) {
                globalsByAddress.put(address, entry.address());
            }
            if (address > 0 || entry.isDeclaration()) {
                add(globals, entry.name(), entry);
            }
        }
    }

    private static void add(Map<String, List<Long>> index, String name, Entry entry) {
        index.computeIfAbsent(name, _ -> new ArrayList<>()).add(entry.address());
    }

    Optional<Entry> functionAt(long address) {
        return Optional.ofNullable(functions.floorEntry(address))
                .map(Map.Entry::getValue)
                .filter(function -> function.code().contains(address))
                .map(function -> dwarf.entry(function.entry()));
    }

    /** The records and typedefs in any scope that have this name, without template arguments. */
    Stream<Entry> types(String name) {
        return types.getOrDefault(name, List.of()).stream().map(dwarf::entry);
    }

    Stream<Entry> globals(String name) {
        return globals.getOrDefault(name, List.of()).stream().map(dwarf::entry);
    }
}
