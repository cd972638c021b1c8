package dev.truesize.read.binary.macho;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import java.util.HashMap;
import java.util.Map;

/**
 * The pointers of a file with {@code LC_DYLD_CHAINED_FIXUPS}, as dyld's {@code fixup-chains.h} defines them.
 *
 * <p>Each pointer describes itself, given its segment's format, so the chains need not be walked.
 */
final class ChainedFixups implements Pointee.Encoding {
    static final int COMMAND = 0x34;

    private static final int PTR_ARM64E = 1;
    private static final int PTR_64 = 2;
    private static final int PTR_64_OFFSET = 6;
    private static final int PTR_ARM64E_USERLAND = 9;
    private static final int PTR_ARM64E_USERLAND24 = 12;

    private static final int IMPORT = 1;
    private static final int IMPORT_ADDEND = 2;
    private static final int IMPORT_ADDEND64 = 3;

    private final MachO image;
    private final ByteReader bytes;
    private final long header;
    private final long base;
    private final Map<MachO.Segment, Integer> formats = new HashMap<>();

    ChainedFixups(MachO image, long header) {
        this.image = image;
        this.bytes = image.bytes();
        this.header = header;
        this.base = image.base();
        if (bytes.u32(header) != 0 || bytes.u32(header + 24) != 0) {
            throw new DamageException("its chained fixups are compressed, or of an unknown version");
        }
        long starts = header + bytes.u32(header + 4);
        for (int i = 0; i < Math.min(bytes.u32(starts), image.segments().size()); i++) {
            long info = bytes.u32(starts + 4 + 4L * i);
            if (info != 0) {
                formats.put(image.segments().get(i), bytes.u16(starts + info + 6));
            }
        }
    }

    @Override
    public Pointee.Relative relative(long address) {
        return Pointee.Relative.stored(image, address);
    }

    @Override
    public Pointee at(long address) {
        long stored = image.u64(address);
        if (stored == 0) {
            return new Pointee.Null();
        }
        int format = formats.getOrDefault(image.segmentAt(address), 0);
        return switch (format) {
            case PTR_64, PTR_64_OFFSET ->
                stored < 0
                        ? imported(low(stored, 24))
                        : new Pointee.Address(low(stored, 36) + (format == PTR_64 ? 0 : base));
            case PTR_ARM64E, PTR_ARM64E_USERLAND, PTR_ARM64E_USERLAND24 -> arm64e(stored, format);
            default -> throw new DamageException("its chained fixups have the unknown pointer format " + format);
        };
    }

    /** Bit 62 marks an import, and bit 63 a signed pointer, whose target always counts from the header. */
    private Pointee arm64e(long stored, int format) {
        if ((stored >>> 62 & 1) == 1) {
            return imported(low(stored, format == PTR_ARM64E_USERLAND24 ? 24 : 16));
        }
        return new Pointee.Address(
                stored < 0 ? base + low(stored, 32) : low(stored, 43) + (format == PTR_ARM64E ? 0 : base));
    }

    private Pointee imported(long index) {
        if (index >= bytes.u32(header + 16)) {
            throw new DamageException("a pointer names an import that is not in the table");
        }
        long table = header + bytes.u32(header + 8);
        long names = header + bytes.u32(header + 12);
        int format = bytes.s32(header + 20);
        return switch (format) {
            case IMPORT, IMPORT_ADDEND -> {
                long entry = bytes.u32(table + index * (format == IMPORT ? 4 : 8));
                yield new Pointee.Import(image.string(names + (entry >>> 9)), (int) low(entry, 8));
            }
            case IMPORT_ADDEND64 -> {
                long entry = bytes.u64(table + index * 16);
                yield new Pointee.Import(image.string(names + (entry >>> 32)), (int) low(entry, 16));
            }
            default -> throw new DamageException("its imports have the unknown format " + format);
        };
    }

    private static long low(long value, int bits) {
        return value & ((1L << bits) - 1);
    }
}
