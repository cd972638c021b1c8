package dev.truesize.read.binary.macho;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import java.util.HashMap;
import java.util.Map;

/** The pointers of a file with {@code LC_DYLD_INFO}: plain addresses, and a little program that lists the imports. */
final class ClassicBinds implements Pointee.Encoding {
    static final int COMMAND = 0x22;

    private static final int DONE = 0x00;
    private static final int SET_DYLIB_ORDINAL_IMM = 0x10;
    private static final int SET_DYLIB_ORDINAL_ULEB = 0x20;
    private static final int SET_DYLIB_SPECIAL_IMM = 0x30;
    private static final int SET_SYMBOL = 0x40;
    private static final int SET_TYPE_IMM = 0x50;
    private static final int SET_ADDEND_SLEB = 0x60;
    private static final int SET_SEGMENT_AND_OFFSET_ULEB = 0x70;
    private static final int ADD_ADDR_ULEB = 0x80;
    private static final int DO_BIND = 0x90;
    private static final int DO_BIND_ADD_ADDR_ULEB = 0xa0;
    private static final int DO_BIND_ADD_ADDR_IMM_SCALED = 0xb0;
    private static final int DO_BIND_ULEB_TIMES_SKIPPING_ULEB = 0xc0;

    private final MachO image;
    private final ByteReader in;
    private final Map<Long, Pointee> imports = new HashMap<>();

    private long address;
    private String symbol = "";
    private int library;

    ClassicBinds(MachO image, long start, long length) {
        this.image = image;
        image.requireInside(start, length, "its binds do");
        this.in = image.bytes().from(start);
        while (in.at < start + length && (in.u8(in.at) & 0xf0) != DONE) {
            int instruction = in.u8();
            run(instruction & 0xf0, instruction & 0x0f);
        }
    }

    @Override
    public Pointee.Relative relative(long address) {
        return Pointee.Relative.stored(image, address);
    }

    @Override
    public Pointee at(long place) {
        Pointee imported = imports.get(place);
        long stored = image.u64(place);
        return imported != null ? imported : stored == 0 ? new Pointee.Null() : new Pointee.Address(stored);
    }

    private void run(int opcode, int immediate) {
        switch (opcode) {
            case SET_DYLIB_ORDINAL_IMM -> library = immediate;
            case SET_DYLIB_ORDINAL_ULEB -> library = (int) in.uleb();
            case SET_DYLIB_SPECIAL_IMM -> library = 0;
            case SET_SYMBOL -> symbol = in.string();
            case SET_TYPE_IMM -> {}
            case SET_ADDEND_SLEB -> in.uleb();
            case SET_SEGMENT_AND_OFFSET_ULEB ->
                address = image.segments().get(immediate).address() + in.uleb();
            case ADD_ADDR_ULEB -> address += in.uleb();
            case DO_BIND -> bind(1, 0);
            case DO_BIND_ADD_ADDR_ULEB -> bind(1, in.uleb());
            case DO_BIND_ADD_ADDR_IMM_SCALED -> bind(1, (long) immediate * Long.BYTES);
            case DO_BIND_ULEB_TIMES_SKIPPING_ULEB -> bind(in.uleb(), in.uleb());
            default -> throw new DamageException("its binds use the unknown opcode 0x" + Integer.toHexString(opcode));
        }
    }

    private void bind(long times, long skip) {
        for (int left = image.entries(times); left > 0; left--) {
            imports.put(address, new Pointee.Import(symbol, library));
            address += Long.BYTES + skip;
        }
    }
}
