package dev.truesize.read.binary.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ELF executable, library, object file or kernel module. */
public final class Elf implements ObjectFile {
    private static final int ET_REL = 1;
    private static final int ET_DYN = 3;
    private static final int EM_MIPS = 8;
    private static final int SHT_RELA = 4;
    private static final int SHT_NOBITS = 8;
    private static final int SHT_REL = 9;
    private static final int SHT_SYMTAB_SHNDX = 18;
    private static final int SHF_COMPRESSED = 0x800;
    private static final int SHN_XINDEX = 0xffff;
    private static final int SHN_LORESERVE = 0xff00;
    private static final int ELFOSABI_FREEBSD = 9;
    private static final int STB_LOCAL = 0;
    private static final long DT_FLAGS_1 = 0x6ffffffb;
    private static final long DF_1_PIE = 0x08000000;
    private static final int MAX_NAME = 32;
    private static final String SPLIT_SUFFIX = ".dwo";

    private final MemorySegment file;
    private final ByteOrder order;
    private final int word;
    private final int machine;
    private final int system;
    private final int fileType;
    private final boolean relocatable;
    private final List<Section> sections = new ArrayList<>();

    private record Section(
            int index, String name, long type, long flags, long offset, long size, long link, long info) {
        /** GNU's older way to compress a section also renames it. */
        boolean isRenamed() {
            return name.startsWith(".zdebug_");
        }

        boolean isDebug() {
            return isRenamed() || name.startsWith(".debug_");
        }

        /** A .dwp file's indexes are split sections without the suffix. */
        Optional<DebugSection> debugKind(boolean split) {
            boolean suffixed = name.endsWith(SPLIT_SUFFIX);
            return DebugSection.named(
                            suffixed ? name.substring(0, name.length() - SPLIT_SUFFIX.length()) : name,
                            isRenamed() ? ".zdebug_" : ".debug_")
                    .filter(kind -> type != SHT_NOBITS
                            && split == (suffixed || kind == DebugSection.CU_INDEX || kind == DebugSection.TU_INDEX));
        }
    }

    Elf(MemorySegment file) {
        this.file = file;
        this.word = file.get(ValueLayout.JAVA_BYTE, 4) == 1 ? 4 : 8;
        this.order = file.get(ValueLayout.JAVA_BYTE, 5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        this.system = file.get(ValueLayout.JAVA_BYTE, 7);
        ByteReader header = MappedFiles.reader(file, 16, order);
        this.fileType = header.u16();
        this.relocatable = fileType == ET_REL;
        this.machine = header.u16();
        header.skip(4 + 2L * word);
        long table = header.unsigned(word);
        header.skip(12);
        long count = header.u16();
        long namesIndex = header.u16();
        if (table != 0) {
            // Numbers too large for the header are in the first section's.
            Section first = section(table, 0, null);
            Section names = section(table, namesIndex == SHN_XINDEX ? first.link() : namesIndex, null);
            for (long i = 0; i < (count == 0 ? first.size() : count); i++) {
                sections.add(section(table, i, names));
            }
        }
    }

    /** musl leaves no mark but the names of its loader and its library. */
    @Override
    public Target target() {
        Os os = system == ELFOSABI_FREEBSD
                ? Os.FREEBSD
                : content(".note.android.ident").isPresent()
                        ? Os.ANDROID
                        : mentions(".interp", "ld-musl") || mentions(".dynstr", "libc.musl-") ? Os.MUSL : Os.LINUX;
        return Targets.of(Arch.ofElf(machine, word, order == ByteOrder.BIG_ENDIAN), os);
    }

    @Override
    public boolean hasSection(String name) {
        return sections.stream().anyMatch(section -> section.name().equals(name));
    }

    Optional<ByteBuffer> content(String name) {
        return sections.stream()
                .filter(section -> section.name().equals(name) && section.type() != SHT_NOBITS)
                .findFirst()
                .map(this::raw);
    }

    /** The addresses of the functions and variables that a shared library exports, by name. Empty for any other file. */
    public Optional<Map<String, Long>> exports() {
        Optional<ByteBuffer> names = content(".dynstr");
        return content(".dynsym").filter(_ -> names.isPresent() && isLibrary()).map(table -> {
            Map<String, Long> addresses = new HashMap<>();
            ByteReader in = new ByteReader(table, 0);
            int size = word == 4 ? 16 : 24;
            for (long at = 0; at + size <= table.limit(); at += size) {
                long info = at + (word == 4 ? 12 : 4);
                boolean isDefined =
                        in.u16(info + 2) != 0 && in.from(at + 2L * word).unsigned(word) != 0;
                if (isDefined && in.u8(info) >> 4 != STB_LOCAL) {
                    addresses.put(
                            new ByteReader(names.orElseThrow(), in.u32(at)).string(),
                            in.from(at + word).unsigned(word));
                }
            }
            return addresses;
        });
    }

    /** A position-independent program has a library's file type, and only a flag tells it apart. */
    private boolean isLibrary() {
        ByteBuffer tags = content(".dynamic").orElse(ByteBuffer.allocate(0));
        for (int at = 0; at + 2 * word <= tags.limit(); at += 2 * word) {
            ByteReader tag = new ByteReader(tags, at);
            if (tag.unsigned(word) == DT_FLAGS_1 && (tag.unsigned(word) & DF_1_PIE) != 0) {
                return false;
            }
        }
        return fileType == ET_DYN;
    }

    /** The sections of a .dwo or .dwp file are given only if the file has no others. */
    @Override
    public DebugSections debugSections() {
        return debugSections(!has(DebugSection.INFO, false) && has(DebugSection.INFO, true));
    }

    /** {@code -gsplit-dwarf=single} keeps the split sections in the object file, beside the skeleton's. */
    @Override
    public DebugSections splitSections() {
        return debugSections(has(DebugSection.INFO, true));
    }

    private boolean has(DebugSection kind, boolean split) {
        return sections.stream().anyMatch(section -> section.debugKind(split).equals(Optional.of(kind)));
    }

    private DebugSections debugSections(boolean split) {
        List<Section> needed = sections.stream()
                .filter(section -> section.debugKind(split).isPresent())
                .toList();
        Map<Long, List<Section>> relocations = !relocatable
                ? Map.of()
                : sections.stream()
                        .filter(section -> section.type() == SHT_RELA || section.type() == SHT_REL)
                        .collect(Collectors.groupingBy(Section::info));
        requireNoOverlap(
                Stream.concat(needed.stream(), relocations.values().stream().flatMap(List::stream)));
        Decompression decompression = new Decompression(file.byteSize());
        ByteBuffer largeIndexes = sections.stream()
                .filter(section -> section.type() == SHT_SYMTAB_SHNDX)
                .findFirst()
                .map(this::raw)
                .orElse(ByteBuffer.allocate(0));
        Map<DebugSection, List<ByteBuffer>> byKind = new EnumMap<>(DebugSection.class);
        for (Section section : needed) {
            ByteBuffer bytes = unpacked(section, decompression);
            for (Section table : relocations.getOrDefault((long) section.index(), List.of())) {
                bytes = bytes.isReadOnly()
                        ? ByteBuffer.allocate(bytes.limit())
                                .order(order)
                                .put(bytes)
                                .clear()
                        : bytes;
                relocate(bytes, table, largeIndexes);
            }
            byKind.computeIfAbsent(section.debugKind(split).orElseThrow(), _ -> new ArrayList<>())
                    .add(bytes);
        }
        return new DebugSections(byKind, relocatable || split, split);
    }

    /** Many headers for the same bytes would multiply the work. */
    private void requireNoOverlap(Stream<Section> used) {
        if (used.map(this::raw).mapToLong(ByteBuffer::limit).sum() > file.byteSize()) {
            throw new DamageException("its sections overlap");
        }
    }

    private ByteBuffer unpacked(Section section, Decompression decompression) {
        ByteBuffer raw = raw(section);
        if ((section.flags() & SHF_COMPRESSED) != 0) {
            long size = new ByteReader(raw, word).unsigned(word);
            return decompression.unpack(
                    raw.slice(3 * word, raw.limit() - 3 * word).order(order), raw.getInt(0), size);
        }
        if (section.isRenamed()) {
            // The content starts with "ZLIB", and a big-endian size.
            return decompression.unpack(
                    raw.slice(12, raw.limit() - 12).order(order),
                    Decompression.ZLIB,
                    raw.slice().getLong(4));
        }
        return raw;
    }

    /**
     * Only references from one debug section to another matter, and on every processor those add a symbol and a constant.
     * A pair of relocations at one place is a difference of addresses, and is passed over.
     */
    private void relocate(ByteBuffer bytes, Section table, ByteBuffer largeIndexes) {
        ByteBuffer symbols = raw(sections.get(Math.toIntExact(table.link())));
        ByteBuffer entries = raw(table);
        int size = (table.type() == SHT_RELA ? 3 : 2) * word;
        long previous = -1;
        long lastSymbol = -1;
        long symbolValue = -1;
        for (int at = 0; at + size <= entries.limit(); at += size) {
            ByteReader entry = new ByteReader(entries, at);
            long place = entry.unsigned(word);
            long info = entry.unsigned(word);
            long addend = table.type() == SHT_RELA ? entry.unsigned(word) : bytes.getInt(Math.toIntExact(place));
            boolean paired = place == previous || (at + 2 * size <= entries.limit() && entry.unsigned(word) == place);
            previous = place;
            long symbol = word == 4
                    ? info >>> 8
                    : machine == EM_MIPS ? Integer.toUnsignedLong(entries.getInt(at + word)) : info >>> 32;
            if (symbol != lastSymbol) {
                symbolValue = offsetInDebugSection(symbol, symbols, largeIndexes);
                lastSymbol = symbol;
            }
            if (!paired && symbolValue >= 0) {
                bytes.putInt(Math.toIntExact(place), (int) (symbolValue + addend));
            }
        }
    }

    /** Negative for a symbol in any other section. */
    private long offsetInDebugSection(long symbol, ByteBuffer symbols, ByteBuffer largeIndexes) {
        long start = symbol * (word == 4 ? 16 : 24);
        long home = new ByteReader(symbols, start + (word == 4 ? 14 : 6)).u16();
        home = home == SHN_XINDEX ? new ByteReader(largeIndexes, 4 * symbol).u32() : home >= SHN_LORESERVE ? 0 : home;
        return !sections.get(Math.toIntExact(home)).isDebug()
                ? -1
                : new ByteReader(symbols, start + word).unsigned(word);
    }

    private boolean mentions(String section, String text) {
        return content(section)
                .filter(bytes -> ISO_8859_1.decode(bytes).toString().contains(text))
                .isPresent();
    }

    private ByteBuffer raw(Section section) {
        return MappedFiles.section(file, section.offset(), section.size(), order);
    }

    private Section section(long table, long index, @Nullable Section names) {
        ByteReader header = MappedFiles.reader(file, table + index * (16 + 6L * word), order);
        long name = header.u32();
        long type = header.u32();
        long flags = header.unsigned(word);
        header.skip(word);
        long offset = header.unsigned(word);
        long size = header.unsigned(word);
        String text = names == null
                ? ""
                : new ByteReader(raw(names), name).field(Math.clamp(names.size() - name, 0, MAX_NAME));
        return new Section((int) index, text, type, flags, offset, size, header.u32(), header.u32());
    }
}
