package dev.truesize.read.binary.macho;

import java.util.HashMap;
import java.util.Map;

/** The symbol table: {@code count} entries of {@code nlist_64} at {@code start}, and their names at {@code strings}. */
record Symbols(Bytes bytes, long start, long count, long strings) {
    private static final int ENTRY_SIZE = 16;

    /** The bits of {@code n_type} that mark a debugger's entry or give the kind, and the kind of a definition. */
    private static final int STAB_AND_TYPE = 0xee;

    private static final int N_SECT = 0x0e;
    private static final int N_EXT = 0x01;

    /** What a pointer to this symbol holds. */
    Pointee at(long index, long addend) {
        if (index >= count) {
            throw new DamageException("a relocation names a symbol that is not in the table");
        }
        long entry = start + index * ENTRY_SIZE;
        return (bytes.u8(entry + 4) & STAB_AND_TYPE) == N_SECT
                ? new Pointee.Address(bytes.u64(entry + 8) + addend)
                : new Pointee.Import(name(entry), 0);
    }

    /** The addresses of what the file exports, by name. */
    Map<String, Long> exported() {
        Map<String, Long> addresses = new HashMap<>();
        for (long entry = start, left = bytes.entries(count); left > 0; left--, entry += ENTRY_SIZE) {
            if (bytes.u8(entry + 4) == (N_SECT | N_EXT)) {
                addresses.put(name(entry), bytes.u64(entry + 8));
            }
        }
        return addresses;
    }

    private String name(long entry) {
        return bytes.string(strings + bytes.u32(entry));
    }
}
