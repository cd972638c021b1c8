package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.container.Allowance;
import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSection;
import dev.truesize.read.binary.container.DebugSections;
import dev.truesize.read.binary.container.Part;
import dev.truesize.read.binary.container.SeparateFiles;
import dev.truesize.report.Words;
import dev.truesize.toolchain.process.Parallel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The debug information of one object: its units, scanned on every core, and the first copy of each distinct record. */
public final class Dwarf {
    /** Sections are far smaller than the distance between their bases. */
    private static final long SECTION_SPAN = 1L << 32;

    static final long SUPPLEMENT_BASE = 1L << 60;

    /** Fewer bytes are scanned before a second thread would have started. */
    private static final int BYTES_PER_THREAD = 256 << 10;

    private static final int ALLOWANCE_PER_BYTE = 64;

    public final Allowance allowance = new Allowance(16 << 20);
    private final @Nullable DebugSections supplement;
    private final Map<Long, Long> typesBySignature = new HashMap<>();
    private final NavigableMap<Long, UnitIndex> units = new TreeMap<>();
    private final Map<TableKey, Abbreviations> abbreviations = new HashMap<>();
    private final Map<Long, Abbreviation> knownAbbreviations = new HashMap<>();
    private final Map<Long, Long> firstCopies = new ConcurrentHashMap<>();
    private final Map<Long, Long> firstEnums = new ConcurrentHashMap<>();
    private final SourceLanguage usualLanguage;
    private final Location location;
    private final ExternalUnits external;
    private long nextBase;
    private int sources;
    private int unknownUnits;

    private record TableKey(int source, long offset, Form.Widths widths) {}

    /** {@code namer} gives a function that spells a record's name in full, for one thread to use. */
    public Dwarf(SeparateFiles.Found file, Part.Place place, Function<Dwarf, Function<Entry, String>> namer) {
        this.supplement = file.supplement();
        this.location = place.location();
        this.external = new ExternalUnits(this, place);
        List<UnitIndex> next = new ArrayList<>(open(file.sections(), DwarfUnit.Role.OBJECT));
        if (supplement != null) {
            next.addAll(open(supplement, DwarfUnit.Role.SUPPLEMENT));
        }
        for (; !next.isEmpty(); next = external.follow(next)) {
            for (UnitIndex index : next) {
                units.put(index.unit.base + index.unit.start, index);
                if (index.unit.isTypeUnit()) {
                    typesBySignature.putIfAbsent(index.unit.signature, index.unit.typeAddress);
                }
            }
        }
        this.usualLanguage = units.values().stream()
                .map(UnitIndex::language)
                .filter(language -> language != SourceLanguage.UNSTATED)
                .max(Comparator.naturalOrder())
                .orElse(SourceLanguage.C);
        scan(List.copyOf(units.values()), () -> null);
        // The arguments of a template may be types in any unit, so all units are scanned before any name is rebuilt.
        scan(
                units.values().stream()
                        .filter(index -> index.hasSimpleTemplateNames)
                        .toList(),
                () -> namer.apply(this));
    }

    /** Reads the header and the first entry of each unit in a file, and leaves it to the caller to keep the units. */
    List<UnitIndex> open(DebugSections sections, DwarfUnit.Role role) {
        allowance.add(ALLOWANCE_PER_BYTE * sections.byteSize());
        DwarfUnit.Source source = new DwarfUnit.Source(sections, role, sources++);
        PackageIndex shares = new PackageIndex(sections);
        List<DwarfUnit> headers = new ArrayList<>();
        long base = role == DwarfUnit.Role.SUPPLEMENT ? SUPPLEMENT_BASE : nextBase;
        for (DebugSection kind : List.of(DebugSection.INFO, DebugSection.TYPES)) {
            for (ByteBuffer section : sections.all(kind)) {
                for (int at = 0; at < section.limit(); at = headers.getLast().end) {
                    headers.add(new DwarfUnit(
                            source, section, base, at, kind == DebugSection.TYPES, shares.shareOf(kind, at)));
                }
                base += SECTION_SPAN;
                nextBase += SECTION_SPAN;
            }
        }
        unknownUnits += (int) headers.stream().filter(unit -> !unit.isKnown).count();
        return headers.stream()
                .filter(unit -> unit.isKnown && unit.firstEntry < unit.end)
                .map(unit -> new UnitIndex(this, unit, abbreviationsOf(unit)))
                .toList();
    }

    private Abbreviations abbreviationsOf(DwarfUnit unit) {
        return abbreviations.computeIfAbsent(
                new TableKey(unit.source.number(), unit.abbreviationsOffset, unit.widths),
                _ -> new Abbreviations(
                        new ByteReader(unit.sections.first(DebugSection.ABBREV), unit.abbreviationsOffset),
                        unit.widths,
                        knownAbbreviations,
                        allowance));
    }

    private void scan(List<UnitIndex> indexes, Supplier<@Nullable Function<Entry, String>> fullNames) {
        long bytes = indexes.stream()
                .mapToLong(index -> index.unit.end - index.unit.start)
                .sum();
        AtomicInteger next = new AtomicInteger();
        Supplier<Boolean> worker = () -> {
            UnitScan scan = new UnitScan();
            for (int i = next.getAndIncrement(); i < indexes.size(); i = next.getAndIncrement()) {
                scan.scan(indexes.get(i), fullNames.get(), this::keepFirstCopy);
            }
            return true;
        };
        List<Supplier<Boolean>> helpers = Stream.generate(() -> Parallel.start(worker))
                .limit(Math.min(bytes / BYTES_PER_THREAD, Runtime.getRuntime().availableProcessors() - 1L))
                .toList();
        var _ = Stream.concat(Stream.of(worker), helpers.stream())
                .map(Supplier::get)
                .toList();
    }

    private void keepFirstCopy(long hash, long address) {
        Long known = firstCopies.get(hash);
        if (known == null || address < known) {
            firstCopies.merge(hash, address, Math::min);
        }
    }

    void keepEnum(long hash, long address) {
        firstEnums.merge(hash, address, Math::min);
    }

    /** The distinct enums with a tag, each unit's without one, and the typedefs of enums, in the order of the file. */
    public List<Entry> distinctEnums() {
        return firstEnums.values().stream().sorted().map(this::entry).toList();
    }

    public Collection<UnitIndex> units() {
        return units.values();
    }

    /** The files, units and entries that the scan could not use. */
    public List<Unread> unread() {
        List<Unread> unread = new ArrayList<>(external.unread());
        if (unknownUnits > 0) {
            unread.add(new Unread.Files(
                    Words.count(unknownUnits, "unit") + " of debug information",
                    location,
                    "truesize reads the standard kinds of unit, in DWARF 2 to 5"));
        }
        List<String> untyped = units().stream()
                .filter(UnitIndex::lacksTypes)
                .map(index -> index.root.name())
                .toList();
        if (!untyped.isEmpty()) {
            unread.add(new Unread.Files(
                    Words.count(untyped.size(), "unit") + " with code and no types",
                    location,
                    "build " + Words.some(untyped, 3) + " with -g, not -g1 or -gline-tables-only"));
        }
        if (units().stream()
                .anyMatch(index ->
                        index.hasModules && index.unit.sections.split() && index.language() != SourceLanguage.OTHER)) {
            unread.add(new Unread.Files(
                    "the types of its modules",
                    location,
                    "in split DWARF clang does not name the modules' files. Build it without -gmodules"));
        }
        List<String> tags = units().stream()
                .flatMap(index -> index.unknownTags.stream())
                .distinct()
                .map(tag -> "0x" + Integer.toHexString(tag))
                .toList();
        if (!tags.isEmpty()) {
            unread.add(new Unread.Files(
                    "some debug entries", location, "truesize has no case for the DWARF tag " + Words.some(tags, 3)));
        }
        return unread;
    }

    /** The distinct records and typedefs of records, in the order of the file. A supplement's may be other files' alone. */
    public List<Entry> distinctTypes() {
        return firstCopies.values().stream().sorted().map(this::entry).toList();
    }

    public Entry entry(long address) {
        Map.Entry<Long, UnitIndex> below = units.floorEntry(address);
        if (below == null || address - below.getValue().unit.base >= below.getValue().unit.end) {
            throw new DamageException("a reference leads to no entry");
        }
        Entry entry = Entry.at(below.getValue(), (int) (address - below.getValue().unit.base));
        allowance.spend(entry.next() - entry.offset);
        return entry;
    }

    long typeWithSignature(long signature) {
        Long address = typesBySignature.get(signature);
        if (address == null) {
            throw new DamageException("a type unit is missing");
        }
        return address;
    }

    DebugSections supplement() {
        if (supplement == null) {
            throw new DamageException("it refers to a supplementary file, and names none");
        }
        return supplement;
    }

    public SourceLanguage languageOf(Entry entry) {
        return entry.index.language() == SourceLanguage.UNSTATED ? usualLanguage : entry.index.language();
    }

    /** Goes by what the first compiler that is no assembler says of itself. */
    public boolean isBuiltByGcc() {
        return units.values().stream()
                .map(index -> index.root.string(Attribute.PRODUCER))
                .filter(producer -> !producer.isEmpty() && !producer.startsWith("GNU AS"))
                .limit(1)
                .anyMatch(producer -> producer.startsWith("GNU "));
    }
}
