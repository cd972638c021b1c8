package dev.truesize.read.binary.dwarf.unit;

import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs through the entries of one unit for the first pass, and keeps of each only what tells types apart. Nearly all the
 * time for a large file is spent here, so it reads from a copy in a plain array, and allocates nothing.
 */
final class Skimmer {
    private final UnitIndex index;
    private final byte[] bytes;
    private final int start;
    private final boolean bigEndian;
    private int at;

    /** The offset of the entry in its section. */
    int offset;

    /** Where the entry's name is stored, as a linker stores equal names once; 0 for no name. */
    long name;

    /** The address of its type, or of the type unit that defines it. */
    long type;

    long specification;
    long line;
    boolean declaration;

    /** A hash of its sizes, offsets and other numbers. */
    long figures;

    /** {@code room} must be large enough to hold the unit. */
    Skimmer(UnitIndex index, byte[] room) {
        DwarfUnit unit = index.unit;
        this.index = index;
        this.bytes = room;
        this.start = unit.start;
        this.bigEndian = unit.bytes.order() == ByteOrder.BIG_ENDIAN;
        this.at = index.root.next() - start;
        unit.bytes.get(start, room, 0, unit.end - start);
    }

    boolean hasNext() {
        return start + at < index.unit.end;
    }

    /** Null for the entry that ends a list of children. */
    @Nullable
    Abbreviation next() {
        offset = start + at;
        long code = bytes[at] >= 0 ? bytes[at++] : uleb();
        if (code == 0) {
            return null;
        }
        Abbreviation abbreviation = index.abbreviations.get(code);
        name = 0;
        type = Entry.NONE;
        specification = Entry.NONE;
        line = 0;
        declaration = false;
        figures = 0;
        for (Abbreviation.Spec spec : abbreviation.skimmed()) {
            at += spec.unreadBefore();
            read(spec);
        }
        at += abbreviation.unreadAtEnd();
        return abbreviation;
    }

    private void read(Abbreviation.Spec spec) {
        Form form = spec.form();
        int width = spec.width();
        long value;
        if (width == 4 && !bigEndian) {
            value = (bytes[at] & 0xff)
                    | (bytes[at + 1] & 0xff) << 8
                    | (bytes[at + 2] & 0xff) << 16
                    | (bytes[at + 3] & 0xffL) << 24;
            at += 4;
        } else if (width > 0) {
            value = unsigned(width);
        } else {
            value = width == Form.VARIABLE ? uleb() : form == Form.STRING ? skipString() : spec.implicit();
        }
        Attribute attribute = spec.attribute();
        if (form == Form.BLOCK) {
            value = skipBlock(value, attribute != null);
        } else if (form == Form.INDIRECT) {
            read(spec.inForm(value, index.unit.widths));
            return;
        }
        if (attribute == Attribute.NAME) {
            name = index.nameKey(form, value);
        } else if (attribute == Attribute.TYPE || attribute == Attribute.SIGNATURE) {
            type = index.address(form, value);
            // GCC does not mark the entry that stands for a type unit as a declaration.
            declaration |= attribute == Attribute.SIGNATURE;
        } else if (attribute == Attribute.SPECIFICATION) {
            specification = index.address(form, value);
        } else if (attribute == Attribute.DECLARATION) {
            declaration |= value != 0;
        } else if (attribute == Attribute.LINE) {
            line = value;
        } else if (attribute != null) {
            figures += UnitScan.mix(attribute.slot(), value);
        }
    }

    private long unsigned(int width) {
        long value = 0;
        for (int i = 0; i < width; i++) {
            value = value << Byte.SIZE | (bytes[bigEndian ? at + i : at + width - 1 - i] & 0xff);
        }
        at += width;
        return value;
    }

    private long uleb() {
        long value = 0;
        int shift = 0;
        for (byte next = -1; next < 0; shift += 7) {
            next = bytes[at++];
            value |= (next & 0x7fL) << shift;
        }
        return value;
    }

    /** Returns a hash of the string. */
    private long skipString() {
        long hash = 0;
        for (byte next = bytes[at++]; next != 0; next = bytes[at++]) {
            hash = (hash + next) * 0x100000001b3L;
        }
        return hash;
    }

    private long skipBlock(long length, boolean hashed) {
        int end = at + (int) Objects.checkIndex(length, bytes.length - at + 1L);
        long hash = 0;
        for (int i = at; hashed && i < end; i++) {
            hash = UnitScan.mix(hash, bytes[i]);
        }
        at = end;
        return hash;
    }
}
