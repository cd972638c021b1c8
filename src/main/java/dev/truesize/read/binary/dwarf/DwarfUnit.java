package dev.truesize.read.binary.dwarf;

import dev.truesize.model.InputException;
import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSections;
import java.nio.ByteBuffer;

/**
 * The entries that one compilation, or one shared type, left. An entry's address is its offset in its section, plus a base
 * that is different for each section.
 */
final class DwarfUnit {
    private static final long DWARF_64 = 0xffffffffL;
    private static final int UT_TYPE = 2;
    private static final int UT_SKELETON = 4;
    private static final int UT_SPLIT_TYPE = 6;

    final DebugSections sections;
    final ByteBuffer bytes;
    final long base;
    final int start;
    final int end;
    final int firstEntry;
    final Form.Widths widths;
    final long abbreviationsOffset;

    /** Of a type unit: what others call its type by, and that type's address. Otherwise the address is -1. */
    final long signature;

    final long typeAddress;

    /** Reads the header at {@code start}. DWARF 4 keeps its type units in a section {@code ofTypes}. */
    DwarfUnit(DebugSections sections, ByteBuffer bytes, long base, int start, boolean ofTypes) {
        this.sections = sections;
        this.bytes = bytes;
        this.base = base;
        this.start = start;
        ByteReader in = new ByteReader(bytes, start);
        long length = in.u32();
        int offsetSize = length == DWARF_64 ? 8 : 4;
        length = length == DWARF_64 ? in.u64() : length;
        if (length < 0 || length > bytes.limit() - in.at) {
            throw new DamageException("a unit runs past the end of its section");
        }
        this.end = in.at + (int) length;
        int version = in.u16();
        if (version < 2 || version > 5) {
            throw new DamageException("a unit has DWARF version " + version + ", and truesize reads 2 to 5");
        }
        int kind = version == 5 ? in.u8() : ofTypes ? UT_TYPE : 0;
        if (kind >= UT_SKELETON && kind <= UT_SPLIT_TYPE) {
            throw new InputException(DebugFiles.SPLIT);
        }
        int addressSize = version == 5 ? in.u8() : 0;
        this.abbreviationsOffset = in.unsigned(offsetSize);
        this.widths = new Form.Widths(version, offsetSize, version == 5 ? addressSize : in.u8());
        this.signature = kind == UT_TYPE ? in.u64() : 0;
        this.typeAddress = kind == UT_TYPE ? base + start + in.unsigned(offsetSize) : -1;
        this.firstEntry = in.at;
    }
}
