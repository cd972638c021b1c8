package dev.truesize.read.binary.macho;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import java.util.HashMap;
import java.util.Map;

/** The pointers of an object file, each of which has a relocation. */
final class Relocations implements Pointee.Encoding {
    private static final int ENTRY_SIZE = 8;
    private static final int UNSIGNED = 0;
    private static final int ARM64_AUTHENTICATED_POINTER = 11;

    private final MachO image;
    private final SymbolTable symbols;

    /** The second word of each relocation: symbol:24, pc-relative:1, length:2, external:1, type:4. */
    private final Map<Long, Integer> byAddress = new HashMap<>();

    Relocations(MachO image) {
        this.image = image;
        this.symbols = SymbolTable.of(image);
        ByteReader bytes = image.bytes();
        for (MachO.Section section : image.sections()) {
            if (section.name().startsWith("__objc_") || section.name().equals("__data")) {
                for (long entry = section.relocations(), left = image.entries(section.relocationCount());
                        left > 0;
                        left--, entry += ENTRY_SIZE) {
                    byAddress.put(section.address() + bytes.u32(entry), bytes.s32(entry + 4));
                }
            }
        }
    }

    @Override
    public Pointee at(long address) {
        Integer info = byAddress.get(address);
        if (info == null) {
            return new Pointee.Null();
        }
        long stored =
                switch (info >>> 28) {
                    case UNSIGNED -> image.u64(address);
                    case ARM64_AUTHENTICATED_POINTER -> image.u32(address);
                    default -> throw new DamageException("a pointer has a relocation of type " + (info >>> 28));
                };
        return (info >>> 27 & 1) == 1 ? symbols.at(info & 0xffffff, stored) : new Pointee.Address(stored);
    }
}
