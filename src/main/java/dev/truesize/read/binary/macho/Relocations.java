package dev.truesize.read.binary.macho;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The pointers of an object file, each of which has a relocation. */
final class Relocations implements Pointee.Encoding {
    private static final int ENTRY_SIZE = 8;
    private static final int UNSIGNED = 0;
    private static final int ARM64_SUBTRACTOR = 1;
    private static final int ARM64_POINTER_TO_GOT = 7;
    private static final int ARM64_AUTHENTICATED_POINTER = 11;
    private static final int X86_64_GOT = 4;
    private static final int X86_64_SUBTRACTOR = 5;
    private static final Set<String> DATA_SECTIONS = Set.of("__data", "__const", "__constg_swiftt", "__rodata");

    private final MachO image;
    private final SymbolTable symbols;
    private final boolean isIntel;

    /** The second word of each relocation: symbol:24, pc-relative:1, length:2, external:1, type:4. */
    private final Map<Long, Integer> byAddress = new HashMap<>();

    /** A distance has two relocations. These name the symbol that is subtracted. */
    private final Map<Long, Integer> subtractors = new HashMap<>();

    Relocations(MachO image) {
        this.image = image;
        this.symbols = SymbolTable.of(image);
        this.isIntel = image.target().arch().isIntel();
        ByteReader bytes = image.bytes();
        for (MachO.Section section : image.sections()) {
            String name = section.name();
            if (name.startsWith("__objc_") || name.startsWith("__swift5_") || DATA_SECTIONS.contains(name)) {
                for (long entry = section.relocations(), left = image.entries(section.relocationCount());
                        left > 0;
                        left--, entry += ENTRY_SIZE) {
                    int info = bytes.s32(entry + 4);
                    (typeOf(info) == (isIntel ? X86_64_SUBTRACTOR : ARM64_SUBTRACTOR) ? subtractors : byAddress)
                            .put(section.address() + bytes.u32(entry), info);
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
        return target(
                info,
                switch (typeOf(info)) {
                    case UNSIGNED -> image.u64(address);
                    case ARM64_AUTHENTICATED_POINTER -> image.u32(address);
                    default -> throw new DamageException("a pointer has a relocation of type " + typeOf(info));
                });
    }

    /** The assembler has already worked out a distance that has no relocation. */
    @Override
    public Pointee.Relative relative(long address) {
        Integer info = byAddress.get(address);
        if (info == null) {
            return Pointee.Relative.stored(image, address);
        }
        if (typeOf(info) == (isIntel ? X86_64_GOT : ARM64_POINTER_TO_GOT)) {
            return new Pointee.Relative(target(info, 0), true);
        }
        Integer subtractor = subtractors.get(address);
        if (subtractor == null || !(target(subtractor, 0) instanceof Pointee.Address(long from))) {
            throw new DamageException("a relative pointer has a relocation of type " + typeOf(info));
        }
        return new Pointee.Relative(target(info, (int) image.u32(address) + address - from), false);
    }

    private Pointee target(int info, long addend) {
        return (info >>> 27 & 1) == 1 ? symbols.at(info & 0xffffff, addend) : new Pointee.Address(addend);
    }

    private static int typeOf(int info) {
        return info >>> 28;
    }
}
