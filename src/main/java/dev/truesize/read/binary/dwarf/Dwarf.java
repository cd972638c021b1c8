package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.container.Allowance;
import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSection;
import dev.truesize.read.binary.container.DebugSections;
import dev.truesize.toolchain.process.Parallel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The debug information of one object: its units, scanned on every core, and the first copy of each distinct record. */
final class Dwarf {
    /** Sections are far smaller than the distance between their bases. */
    private static final long SECTION_SPAN = 1L << 32;

    static final long SUPPLEMENT_BASE = 1L << 60;

    /** Less than this is scanned before a second thread would have started. */
    private static final int BYTES_PER_THREAD = 256 << 10;

    final Allowance allowance;
    private final @Nullable DebugSections supplement;
    private final Map<Long, Long> typesBySignature = new HashMap<>();
    private final NavigableMap<Long, UnitIndex> units = new ConcurrentSkipListMap<>();
    private final Map<List<Long>, Abbreviations> abbreviations = new ConcurrentHashMap<>();
    private final Map<Long, Abbreviation> knownAbbreviations = new ConcurrentHashMap<>();
    private final Map<Long, Long> firstCopies = new ConcurrentHashMap<>();
    private final SourceLanguage usualLanguage;

    Dwarf(DebugFiles.Found file) {
        this.supplement = file.supplement();
        List<DwarfUnit> headers = new ArrayList<>();
        addUnits(file.sections(), 0, headers);
        if (supplement != null) {
            addUnits(supplement, SUPPLEMENT_BASE, headers);
        }
        long bytes = Stream.concat(Stream.of(file.sections()), Stream.ofNullable(supplement))
                .mapToLong(DebugSections::byteSize)
                .sum();
        this.allowance = new Allowance((16 << 20) + 64 * bytes);

        AtomicInteger next = new AtomicInteger();
        Supplier<Boolean> worker = () -> {
            UnitScan scan = new UnitScan();
            for (int i = next.getAndIncrement(); i < headers.size(); i = next.getAndIncrement()) {
                scan(headers.get(i), scan);
            }
            return true;
        };
        List<Supplier<Boolean>> helpers = Stream.generate(() -> Parallel.start(worker))
                .limit(Math.min(bytes / BYTES_PER_THREAD, Runtime.getRuntime().availableProcessors() - 1L))
                .toList();
        var _ = Stream.concat(Stream.of(worker), helpers.stream())
                .map(Supplier::get)
                .toList();
        this.usualLanguage = units.values().stream()
                .map(UnitIndex::language)
                .filter(language -> language != SourceLanguage.UNSTATED)
                .max(Comparator.naturalOrder())
                .orElse(SourceLanguage.C);
    }

    private void addUnits(DebugSections sections, long firstBase, List<DwarfUnit> headers) {
        long base = firstBase;
        for (DebugSection kind : List.of(DebugSection.INFO, DebugSection.TYPES)) {
            for (ByteBuffer section : sections.all(kind)) {
                for (int at = 0; at < section.limit(); at = headers.getLast().end) {
                    DwarfUnit unit = new DwarfUnit(sections, section, base, at, kind == DebugSection.TYPES);
                    headers.add(unit);
                    if (unit.typeAddress >= 0) {
                        typesBySignature.putIfAbsent(unit.signature, unit.typeAddress);
                    }
                }
                base += SECTION_SPAN;
            }
        }
    }

    private void scan(DwarfUnit unit, UnitScan scan) {
        if (unit.firstEntry >= unit.end) {
            return;
        }
        Form.Widths widths = unit.widths;
        Abbreviations table = abbreviations.computeIfAbsent(
                List.of(
                        unit.base / SUPPLEMENT_BASE,
                        unit.abbreviationsOffset,
                        (long) widths.version(),
                        (long) widths.offset(),
                        (long) widths.address()),
                _ -> new Abbreviations(
                        new ByteReader(unit.sections.first(DebugSection.ABBREV), unit.abbreviationsOffset),
                        widths,
                        knownAbbreviations,
                        allowance));
        UnitIndex index = new UnitIndex(this, unit, table);
        units.put(unit.base + unit.start, index);
        scan.scan(index, (hash, address) -> {
            Long known = firstCopies.get(hash);
            if (known == null || address < known) {
                firstCopies.merge(hash, address, Math::min);
            }
        });
    }

    /** The distinct records and typedefs of records, in the order of the file. A supplement's may be other files' alone. */
    List<Entry> distinctTypes() {
        return firstCopies.values().stream().sorted().map(this::entry).toList();
    }

    Entry entry(long address) {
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

    SourceLanguage languageOf(Entry entry) {
        return entry.index.language() == SourceLanguage.UNSTATED ? usualLanguage : entry.index.language();
    }

    /** What the compiler says of itself in each unit. */
    Stream<String> producers() {
        return units.values().stream().map(index -> index.root.string(Attribute.PRODUCER));
    }
}
