package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSections;
import java.nio.ByteBuffer;

/**
 * The header of the entries that one compilation, or one shared type, left. An entry's address is its offset in its section,
 * plus a base that is different for each section.
 */
public final class DwarfUnit {
    private static final long DWARF_64 = 0xffffffffL;
    private static final int UT_COMPILE = 1;
    private static final int UT_TYPE = 2;
    private static final int UT_SKELETON = 4;
    private static final int UT_SPLIT_COMPILE = 5;
    private static final int UT_SPLIT_TYPE = 6;

    /** The sections of one file, with a number that tells them from those of the object's other files. */
    record Source(DebugSections sections, Role role, int number) {}

    /** Why a file's units are read. */
    enum Role {
        OBJECT,
        /** The file that dwz made for several objects to share. */
        SUPPLEMENT,
        /** A .dwo or .dwp file, a clang module or a precompiled header, which a skeleton unit names. */
        EXTERNAL
    }

    final Source source;
    final DebugSections sections;
    final ByteBuffer bytes;
    final long base;
    final int start;
    final int end;
    final PackageIndex.Share share;

    /** False for a version or a kind of unit that the reader has no case for. Only its extent is then known. */
    final boolean isKnown;

    final int firstEntry;
    public final Form.Widths widths;
    final long abbreviationsOffset;

    /** What others call a type unit's type by, or what pairs a skeleton with its split unit; otherwise 0. */
    final long signature;

    /** The address of a type unit's type; otherwise {@link Entry#NONE}. */
    final long typeAddress;

    /** Reads the header at {@code start}. DWARF 4 keeps its type units in a section {@code ofTypes}. */
    DwarfUnit(Source source, ByteBuffer bytes, long base, int start, boolean ofTypes, PackageIndex.Share share) {
        this.source = source;
        this.sections = source.sections();
        this.bytes = bytes;
        this.base = base;
        this.start = start;
        this.share = share;
        ByteReader in = new ByteReader(bytes, start);
        long length = in.u32();
        int offsetSize = length == DWARF_64 ? 8 : 4;
        length = length == DWARF_64 ? in.u64() : length;
        if (length < 2 || length > bytes.limit() - in.at) {
            throw new DamageException("a unit has an impossible length");
        }
        this.end = in.at + (int) length;
        int version = in.u16();
        int kind = version == 5 ? in.u8() : ofTypes ? UT_TYPE : UT_COMPILE;
        this.isKnown = version >= 2 && version <= 5 && kind >= UT_COMPILE && kind <= UT_SPLIT_TYPE;
        boolean ofType = isKnown && (kind == UT_TYPE || kind == UT_SPLIT_TYPE);
        int addressSize = isKnown && version == 5 ? in.u8() : 0;
        this.abbreviationsOffset = isKnown ? share.abbreviations() + in.unsigned(offsetSize) : 0;
        this.widths = new Form.Widths(version, offsetSize, isKnown && version < 5 ? in.u8() : addressSize);
        this.signature = ofType || kind == UT_SKELETON || kind == UT_SPLIT_COMPILE ? in.u64() : 0;
        this.typeAddress = ofType ? base + start + in.unsigned(offsetSize) : Entry.NONE;
        this.firstEntry = in.at;
    }

    boolean isTypeUnit() {
        return typeAddress != Entry.NONE;
    }
}
