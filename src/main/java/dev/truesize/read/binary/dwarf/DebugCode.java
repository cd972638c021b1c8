package dev.truesize.read.binary.dwarf;

import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.compiler.CompilerCheck;
import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Declarations;
import dev.truesize.read.binary.container.Part;
import dev.truesize.read.binary.container.SeparateFiles;
import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Dwarf;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.LineTable;
import dev.truesize.read.binary.dwarf.unit.Tag;
import dev.truesize.read.binary.dwarf.unit.UnitIndex;
import dev.truesize.read.binary.dwarf.unit.UnitScan;
import dev.truesize.target.Abi;
import dev.truesize.target.Compiler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The debug information of one program or library, by address. A unit is indexed when it is first asked about. Not thread-safe. */
public final class DebugCode {
    /** A frame's scopes are read again for each call in them. */
    private static final long ALLOWANCE_PER_CALL = 16 << 20;

    final TypeNames names;
    private final Dwarf dwarf;
    private final Definitions definitions;
    private final CompilerFigures figures = new CompilerFigures();
    private final TypeBuilder builder;
    private final Layouts layouts;
    private final NavigableMap<Long, UnitIndex> unitsByAddress = new TreeMap<>();
    private final IdentityHashMap<UnitIndex, UnitContents> contents = new IdentityHashMap<>();
    private final NavigableMap<Long, Long> globals = new TreeMap<>();
    private final Map<Long, Optional<DebugType>> types = new HashMap<>();
    private @Nullable Map<String, List<Entry>> recordsByName;

    /**
     * What is known of one return address.
     *
     * @param frames the function that holds it, after those inlined there, from the innermost; none without debug information
     * @param callee the function that was called, if the compiler says so
     */
    public record Call(List<Frame> frames, Optional<Frame> callee) {
        public static final Call UNKNOWN = new Call(List.of(), Optional.empty());
    }

    public DebugCode(SeparateFiles.Found file, Part.Opened part) {
        this.dwarf = new Dwarf(file, part.place(), TypeNames::namer);
        this.names = new TypeNames(dwarf);
        this.definitions = new Definitions(dwarf, names);
        this.builder = new TypeBuilder(
                dwarf, names, definitions, part.target(), new RecordPool(figures, UnaryOperator.identity()), null);
        this.layouts = new Layouts(Abi.of(part.target())
                .withFamily(
                        dwarf.isBuiltByGcc() && part.target().hasGcc() ? Compiler.Family.GCC : Compiler.Family.CLANG));
        dwarf.units().stream()
                .filter(unit -> !unit.isSkeleton())
                .forEach(unit -> unit.inObject().root.code().forEach(code -> unitsByAddress.put(code.min(), unit)));
    }

    public Call callBefore(long returnAddress) {
        long address = returnAddress - 1;
        Map.Entry<Long, UnitIndex> below = unitsByAddress.floorEntry(address);
        if (below == null) {
            return Call.UNKNOWN;
        }
        dwarf.allowance.add(ALLOWANCE_PER_CALL);
        UnitContents unit = contentsOf(below.getValue());
        List<Entry> scopes = new ArrayList<>();
        Optional<Entry> callee = Optional.empty();
        for (Optional<Entry> scope = unit.functionAt(address); scope.isPresent(); ) {
            scopes.add(scope.get());
            List<Entry> children = scope.get().children();
            callee = callee.or(() -> calleeAmong(children, returnAddress));
            scope = scopeAmong(children, address);
        }
        List<Frame> frames = new ArrayList<>();
        LineTable.Place place = unit.lines.at(address);
        for (int end = scopes.size(), start = end - 1; start >= 0; start--) {
            if (scopes.get(start).tag != Tag.LEXICAL_BLOCK) {
                frames.add(new Frame(this, scopes.subList(start, end), place));
                place = unit.lines.callOf(scopes.get(start));
                end = start;
            }
        }
        return new Call(
                frames,
                callee.map(function -> new Frame(
                        this,
                        List.of(function),
                        new LineTable.Place(
                                withAttribute(function, Attribute.FILE).path(),
                                withAttribute(function, Attribute.LINE).line(),
                                0))));
    }

    /** A block with no code of its own may still hold a scope that has some. */
    private static Optional<Entry> scopeAmong(List<Entry> entries, long address) {
        return entries.stream()
                .filter(entry -> entry.tag == Tag.LEXICAL_BLOCK || entry.tag == Tag.INLINED_SUBROUTINE)
                .filter(entry -> (entry.has(Attribute.LOW_PC) || entry.has(Attribute.RANGES))
                        ? entry.code().stream().anyMatch(code -> code.contains(address))
                        : scopeAmong(entry.children(), address).isPresent())
                .findFirst();
    }

    private Optional<Entry> calleeAmong(List<Entry> entries, long returnAddress) {
        return entries.stream()
                .filter(entry -> (entry.tag == Tag.CALL_SITE || entry.tag == Tag.GNU_CALL_SITE)
                        && returnAddressOf(entry) == returnAddress)
                .map(site ->
                        site.reference(site.tag == Tag.CALL_SITE ? Attribute.CALL_ORIGIN : Attribute.ABSTRACT_ORIGIN))
                .filter(origin -> origin != Entry.NONE)
                .map(dwarf::entry)
                .findFirst();
    }

    static long returnAddressOf(Entry callSite) {
        return callSite.programAddress(callSite.tag == Tag.CALL_SITE ? Attribute.CALL_RETURN_PC : Attribute.LOW_PC);
    }

    /** What a pointer at this address points to, if it lies in a global variable of a unit that was indexed. */
    public List<DebugType> pointeesAt(long address) {
        Map.Entry<Long, Long> below = globals.floorEntry(address);
        return below == null
                ? List.of()
                : typeOf(dwarf.entry(below.getValue()))
                        .filter(type -> address - below.getKey() < type.size())
                        .map(type -> type.pointeesAt(address - below.getKey()))
                        .orElse(List.of());
    }

    /** The record with a qualified name, if there is exactly one. */
    public Optional<DebugType> recordNamed(String name) {
        if (recordsByName == null) {
            recordsByName = dwarf.distinctTypes().stream()
                    .filter(entry -> Tag.isRecord(entry.tag))
                    .collect(Collectors.groupingBy(names::qualified));
        }
        List<DebugType> found = recordsByName.getOrDefault(name, List.of()).stream()
                .map(entry -> new DebugType(this, entry, null))
                .distinct()
                .toList();
        return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }

    /** A record as the model lays it out, with the compiler's figures wherever the model does not reproduce them. */
    public Optional<LaidOutType> layOut(DebugType type, @Nullable Allocator allocator) {
        Described described = builder.record(type.entry);
        RecordType record = described.type();
        Location location = new Location(described.path(), described.line());
        String name = record.tag() != null
                ? CSyntax.spell(record)
                : type.name().isEmpty() ? record.keyword() + " at " + location : type.name();
        NamedRecord named = new NamedRecord(
                name, "", record, List.of(), location, NamedRecord.Role.DEBUG_INFO, true, described.caveats());
        Declarations checked =
                CompilerCheck.apply(new Declarations(List.of(named), List.of(), List.of()), layouts, figures);
        return Prediction.of(layouts, allocator, checked, ObjCClassLayouts.Assumptions.NONE).types().stream()
                .findFirst();
    }

    UnitContents contentsOf(UnitIndex unit) {
        return contents.computeIfAbsent(unit, _ -> {
            UnitContents read = new UnitContents(unit);
            globals.putAll(read.globalsByAddress);
            return read;
        });
    }

    /** An entry, and in turn each that it is a copy or the definition of. */
    List<Entry> origins(Entry entry) {
        List<Entry> origins = new ArrayList<>(List.of(entry));
        while (true) {
            Entry last = origins.getLast();
            long next = last.reference(
                    last.has(Attribute.ABSTRACT_ORIGIN) ? Attribute.ABSTRACT_ORIGIN : Attribute.SPECIFICATION);
            if (next == Entry.NONE) {
                return origins;
            }
            UnitScan.requireShallow(origins.size());
            origins.add(dwarf.entry(next));
        }
    }

    /** The first of an entry's origins that has an attribute, or else the entry. */
    Entry withAttribute(Entry entry, Attribute attribute) {
        return origins(entry).stream()
                .filter(origin -> origin.has(attribute))
                .findFirst()
                .orElse(entry);
    }

    /** The type of a variable, a member or a function's result. */
    Optional<DebugType> typeOf(Entry entry) {
        return type(withAttribute(entry, Attribute.TYPE).reference(Attribute.TYPE));
    }

    Optional<DebugType> type(long address) {
        return types.computeIfAbsent(address, this::behindTypedefs);
    }

    private Optional<DebugType> behindTypedefs(long address) {
        Entry typedef = null;
        long next = address;
        for (int steps = 0; next != Entry.NONE; steps++) {
            UnitScan.requireShallow(steps);
            Entry entry = definitions.resolve(dwarf.entry(next));
            if (entry.tag == Tag.TYPEDEF) {
                typedef = entry;
            } else if (Tag.isRecord(entry.tag) && entry.isDeclaration()) {
                // In C a unit that only passes pointers around sees no definition.
                return recordNamed(names.qualified(entry)).or(() -> Optional.of(new DebugType(this, entry, null)));
            } else if (!Tag.isQualifier(entry.tag) && entry.tag != Tag.ATOMIC) {
                return Optional.of(new DebugType(this, entry, typedef));
            }
            next = entry.reference(Attribute.TYPE);
        }
        return Optional.empty();
    }
}
