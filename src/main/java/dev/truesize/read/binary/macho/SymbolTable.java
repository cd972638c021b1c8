package dev.truesize.read.binary.macho;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The symbol table: {@code count} entries of {@code nlist_64} at {@code start}, and their names at {@code strings}. */
public record SymbolTable(MachO image, long start, long count, long strings) {
    private static final int LC_SYMTAB = 0x2;
    private static final int ENTRY_SIZE = 16;

    /** The bits of {@code n_type} that mark a debugger's entry or give the kind, and the kind of a definition. */
    private static final int STAB_AND_TYPE = 0xee;

    private static final int N_SECT = 0x0e;
    private static final int N_EXT = 0x01;

    public static SymbolTable of(MachO image) {
        return image.command(LC_SYMTAB)
                .map(at -> image.bytes().from(at + 8))
                .map(in -> new SymbolTable(image, in.u32(), in.u32(), in.u32()))
                .orElse(new SymbolTable(image, 0, 0, 0));
    }

    /** What a pointer to this symbol holds. */
    Pointee at(long index, long addend) {
        if (index >= count) {
            throw new DamageException("a relocation names a symbol that is not in the table");
        }
        long entry = start + index * ENTRY_SIZE;
        return (image.bytes().u8(entry + 4) & STAB_AND_TYPE) == N_SECT
                ? new Pointee.Address(image.bytes().u64(entry + 8) + addend)
                : new Pointee.Import(name(entry), 0);
    }

    /** The addresses of what the file exports, by name. */
    public Map<String, Long> exported() {
        Map<String, Long> addresses = new HashMap<>();
        for (long entry = start, left = image.entries(count); left > 0; left--, entry += ENTRY_SIZE) {
            if (image.bytes().u8(entry + 4) == (N_SECT | N_EXT)) {
                addresses.put(name(entry), image.bytes().u64(entry + 8));
            }
        }
        return addresses;
    }

    /** What a library or its dSYM exports, by the names that source uses. Empty for a program or an object file. */
    public Optional<Map<String, Long>> exportsOfLibrary() {
        if (!image.isArm64OrX86_64() || image.isObjectFile()) {
            return Optional.empty();
        }
        Map<String, Long> symbols = new HashMap<>();
        exported().forEach((name, address) -> symbols.put(name.replaceFirst("^_", ""), address));
        return Optional.of(symbols).filter(_ -> !symbols.isEmpty() && !symbols.containsKey("_mh_execute_header"));
    }

    /** The rest of the names that start with {@code prefix}, by the address that the file defines them at. */
    public Map<Long, String> definedWithPrefix(String prefix) {
        Map<Long, String> names = new HashMap<>();
        ByteReader bytes = image.bytes();
        image.requireInside(start, count * ENTRY_SIZE, "its symbol table does");
        for (long entry = start; entry < start + count * ENTRY_SIZE; entry += ENTRY_SIZE) {
            if ((bytes.u8(entry + 4) & STAB_AND_TYPE) == N_SECT && startsWith(entry, prefix)) {
                names.put(bytes.u64(entry + 8), name(entry).substring(prefix.length()));
            }
        }
        return names;
    }

    private boolean startsWith(long entry, String prefix) {
        ByteReader in = image.bytes().from(strings + image.bytes().u32(entry));
        return prefix.chars().allMatch(wanted -> in.u8() == wanted);
    }

    private String name(long entry) {
        return image.string(strings + image.bytes().u32(entry));
    }
}
