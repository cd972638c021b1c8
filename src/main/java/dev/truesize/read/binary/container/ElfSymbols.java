package dev.truesize.read.binary.container;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The functions and variables that a 64-bit ELF file defines, exported or not. */
public final class ElfSymbols {
    private static final int ENTRY_SIZE = 24;

    private final NavigableMap<Long, Entry> byAddress = new TreeMap<>();
    private final List<Entry> all = new ArrayList<>();
    private final ByteBuffer names;

    /** A symbol, and where it starts. */
    public record Symbol(String name, long address) {}

    private record Entry(long name, long address, long size) {}

    /** A stripped file has only the symbols that it exports. */
    public ElfSymbols(Elf elf) {
        boolean stripped = elf.content(".symtab").isEmpty();
        ByteBuffer none = ByteBuffer.allocate(0);
        ByteBuffer table = elf.content(stripped ? ".dynsym" : ".symtab").orElse(none);
        this.names = elf.content(stripped ? ".dynstr" : ".strtab").orElse(none);
        ByteReader in = new ByteReader(table, 0);
        for (long at = 0; at + ENTRY_SIZE <= table.limit(); at += ENTRY_SIZE) {
            Entry entry = new Entry(in.u32(at), in.u64(at + 8), in.u64(at + 16));
            boolean isDefined = in.u16(at + 6) != 0;
            if (isDefined && entry.size() > 0) {
                byAddress.put(entry.address(), entry);
                all.add(entry);
            }
        }
    }

    public Optional<Symbol> around(long address) {
        return Optional.ofNullable(byAddress.floorEntry(address))
                .map(Map.Entry::getValue)
                .filter(entry -> address - entry.address() < entry.size())
                .map(entry -> new Symbol(name(entry), entry.address()));
    }

    public Stream<String> names() {
        return all.stream().map(this::name);
    }

    private String name(Entry entry) {
        return new ByteReader(names, entry.name()).string();
    }
}
