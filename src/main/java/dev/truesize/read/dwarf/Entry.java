package dev.truesize.read.dwarf;

import dev.truesize.read.macho.DamageException;
import java.util.function.Consumer;

/** One entry of a unit, with the attributes that are read. A pass over a unit reuses one for all. */
final class Entry {
    /** What a reference that leads nowhere gives, as that of {@code void *} does. */
    static final long NONE = -1;

    private static final int FILE_SLOT = Attribute.FILE.slot();
    private static final int OP_CONSTU = 0x10;
    private static final int OP_PLUS_UCONST = 0x23;

    final UnitIndex index;
    private final DwarfUnit unit;
    private final ByteReader in;
    private final long[] values = new long[Attribute.KINDS];
    private final Form[] forms = new Form[Attribute.KINDS];
    private long present;

    int offset;

    /** 0 for the entry that ends a list of children. */
    int tag;

    boolean hasChildren;

    Entry(UnitIndex index, int offset) {
        this.index = index;
        this.unit = index.unit;
        this.in = new ByteReader(unit.bytes, offset);
    }

    /** For a pass over the whole unit, which {@code room} must be large enough to hold. */
    Entry copyingTo(byte[] room) {
        in.copyTo(room, Math.max(in.at, unit.end));
        return this;
    }

    /** Where the next entry starts. */
    int next() {
        return in.at;
    }

    long address() {
        return unit.base + offset;
    }

    /** Reads the next entry. Unless {@code whole}, one that cannot shape a record is left without attributes. */
    Entry read(boolean whole) {
        offset = in.at;
        present = 0;
        long code = in.uleb();
        if (code == 0) {
            tag = 0;
            hasChildren = false;
            return this;
        }
        Abbreviations.Abbreviation abbreviation = index.abbreviations.get(code);
        tag = abbreviation.tag();
        hasChildren = abbreviation.hasChildren();
        boolean wanted = whole || Tag.shapesRecords(tag);
        if (!wanted && abbreviation.fixedSize() >= 0) {
            in.at += abbreviation.fixedSize();
            return this;
        }
        for (Abbreviations.Spec spec : abbreviation.specs()) {
            if (spec.fixed() && (spec.slot() < 0 || !wanted || (!whole && spec.slot() == FILE_SLOT))) {
                in.at += spec.width();
            } else {
                readValue(spec.slot(), spec.form(), spec.width(), spec.implicit());
            }
        }
        return this;
    }

    private void readValue(int slot, Form form, int width, long implicit) {
        long value;
        if (form == Form.IMPLICIT) {
            value = implicit;
        } else if (form == Form.STRING) {
            value = in.at;
            in.skipString();
        } else {
            value = form == Form.SIGNED ? in.sleb() : width == Form.VARIABLE ? in.uleb() : in.unsigned(width);
        }
        if (form == Form.INDIRECT) {
            if (Form.of(value) == Form.INDIRECT) {
                throw new DamageException("a form refers to itself");
            }
            readValue(slot, Form.of(value), Form.width(value, unit.widths), 1);
            return;
        }
        Form kept = form;
        if (form == Form.BLOCK) {
            int start = in.at;
            in.skip(value);
            // Before DWARF 4 a member's offset is an expression that adds it.
            if (slot == Attribute.MEMBER_LOCATION.slot() && value > 1) {
                ByteReader expression = new ByteReader(unit.bytes, start);
                int operation = expression.u8();
                value = operation == OP_PLUS_UCONST || operation == OP_CONSTU ? expression.uleb() : 0;
                kept = expression.at == in.at ? Form.NUMBER : form;
            }
        }
        if (slot >= 0) {
            values[slot] = value;
            forms[slot] = kept;
            present |= 1L << slot;
        }
    }

    boolean has(Attribute attribute) {
        return (present >>> attribute.slot() & 1) != 0;
    }

    boolean is(Attribute flag) {
        return number(flag, 0) != 0;
    }

    /** A constant, or {@code otherwise} if it is absent or only the running program knows it. */
    long number(Attribute attribute, long otherwise) {
        int slot = attribute.slot();
        return has(attribute) && (forms[slot] == Form.NUMBER || forms[slot] == Form.IMPLICIT || forms[slot] == Form.SIGNED)
                ? values[slot]
                : otherwise;
    }

    /** The address of the entry that an attribute refers to. */
    long reference(Attribute attribute) {
        if (!has(attribute)) {
            return NONE;
        }
        long value = values[attribute.slot()];
        return switch (forms[attribute.slot()]) {
            case UNIT_REFERENCE -> unit.base + unit.start + value;
            case SECTION_REFERENCE -> unit.base + value;
            case SUPPLEMENT_REFERENCE -> Dwarf.SUPPLEMENT_BASE + value;
            case TYPE_SIGNATURE -> index.dwarf.typeWithSignature(value);
            default -> NONE;
        };
    }

    /** Empty if it has none. */
    String name() {
        return string(Attribute.NAME);
    }

    String string(Attribute attribute) {
        return has(attribute) ? index.string(forms[attribute.slot()], values[attribute.slot()], unit.bytes) : "";
    }

    /** Equal for two names that are stored in one place, as a linker leaves equal ones. It spares reading them. */
    long nameKey() {
        if (!has(Attribute.NAME)) {
            return 0;
        }
        long value = values[Attribute.NAME.slot()];
        Form form = forms[Attribute.NAME.slot()];
        if (form == Form.STRING) {
            return new ByteReader(unit.bytes, value).skipString();
        }
        long place = form == Form.STRING_INDEX ? index.stringOffset(value) : value;
        return 1 + place + (form == Form.SUPPLEMENT_STRING_OFFSET || unit.base >= Dwarf.SUPPLEMENT_BASE ? Dwarf.SUPPLEMENT_BASE : 0);
    }

    /** Hands over each direct child. */
    void forEachChild(Consumer<Entry> action) {
        int at = in.at;
        for (int depth = hasChildren ? 1 : 0; depth > 0 && at < unit.end; ) {
            Entry entry = new Entry(index, at).read(depth == 1);
            index.dwarf.allowance.spend(entry.next() - at);
            at = entry.next();
            if (depth == 1 && entry.tag != 0) {
                action.accept(entry);
            }
            long sibling = entry.reference(Attribute.SIBLING) - unit.base;
            if (entry.hasChildren && sibling > at && sibling < unit.end) {
                at = (int) sibling;
            } else {
                depth += entry.tag == 0 ? -1 : entry.hasChildren ? 1 : 0;
            }
        }
    }
}
