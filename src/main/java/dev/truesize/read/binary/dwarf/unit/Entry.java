package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.model.Range;
import dev.truesize.read.binary.container.ByteReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One entry of a unit, with the attributes that are read. */
public final class Entry {
    /** What a reference that leads nowhere gives, as that of {@code void *} does. */
    public static final long NONE = -1;

    private static final int OP_ADDR = 0x03;
    private static final int OP_ADDRX = 0xa1;
    private static final int OP_CONSTU = 0x10;
    private static final int OP_PLUS_UCONST = 0x23;

    public final UnitIndex index;
    private final DwarfUnit unit;
    private final ByteReader in;
    private final long[] values = new long[Attribute.KINDS];
    private final Form[] forms = new Form[Attribute.KINDS];
    private long present;

    final int offset;

    /** 0 for the entry that ends a list of children. */
    public int tag;

    boolean hasChildren;

    private Entry(UnitIndex index, int offset) {
        this.index = index;
        this.unit = index.unit;
        this.offset = offset;
        this.in = new ByteReader(unit.bytes, offset);
    }

    public static Entry at(UnitIndex index, int offset) {
        return new Entry(index, offset).read();
    }

    /** Where the next entry starts. */
    int next() {
        return in.at;
    }

    public long address() {
        return unit.base + offset;
    }

    private Entry read() {
        long code = in.uleb();
        if (code != 0) {
            Abbreviation abbreviation = index.abbreviations.get(code);
            tag = abbreviation.tag();
            hasChildren = abbreviation.hasChildren();
            for (Abbreviation.Spec spec : abbreviation.specs()) {
                readValue(spec);
            }
        }
        return this;
    }

    private void readValue(Abbreviation.Spec spec) {
        Form form = spec.form();
        int width = spec.width();
        Attribute attribute = spec.attribute();
        if (attribute == null && spec.hasFixedSize()) {
            in.skip(width);
            return;
        }
        long value;
        if (form == Form.IMPLICIT) {
            value = spec.implicit();
        } else if (form == Form.STRING) {
            value = in.at;
            in.skipString();
        } else {
            value = form == Form.SIGNED ? in.sleb() : width == Form.VARIABLE ? in.uleb() : in.unsigned(width);
        }
        if (form == Form.INDIRECT) {
            readValue(spec.inForm(value, unit.widths));
            return;
        }
        Form kept = form;
        if (form == Form.BLOCK) {
            int start = in.at;
            in.skip(value);
            // Before DWARF 4 a member's offset is an expression that adds it. A vtable's slot is always one.
            if ((attribute == Attribute.MEMBER_LOCATION || attribute == Attribute.VTABLE_SLOT) && value > 1) {
                ByteReader expression = new ByteReader(unit.bytes, start);
                int operation = expression.u8();
                value = operation == OP_PLUS_UCONST || operation == OP_CONSTU ? expression.uleb() : 0;
                kept = expression.at == in.at ? Form.NUMBER : form;
            } else if (attribute == Attribute.LOCATION && value > 1) {
                // An expression that is only an address is that of a variable with static storage.
                ByteReader expression = new ByteReader(unit.bytes, start);
                int operation = expression.u8();
                if (operation == OP_ADDR || operation == OP_ADDRX) {
                    value = operation == OP_ADDR ? expression.unsigned(unit.widths.address()) : expression.uleb();
                    kept = expression.at != in.at ? form : operation == OP_ADDR ? Form.ADDRESS : Form.ADDRESS_INDEX;
                }
            }
        }
        if (attribute != null) {
            int slot = attribute.slot();
            values[slot] = value;
            forms[slot] = kept;
            present |= 1L << slot;
        }
    }

    public boolean has(Attribute attribute) {
        return (present >>> attribute.slot() & 1) != 0;
    }

    public boolean is(Attribute flag) {
        return number(flag, 0) != 0;
    }

    /** A constant, or {@code otherwise} if it is absent or only the running program knows it. */
    public long number(Attribute attribute, long otherwise) {
        int slot = attribute.slot();
        return has(attribute)
                        && (forms[slot] == Form.NUMBER || forms[slot] == Form.IMPLICIT || forms[slot] == Form.SIGNED)
                ? values[slot]
                : otherwise;
    }

    /** A constant that may be signed, or have all 64 bits; empty if it has more. */
    public Optional<BigInteger> integer(Attribute attribute) {
        long value = number(attribute, 0);
        if (value != number(attribute, 1)) {
            return Optional.empty();
        }
        return Optional.of(
                forms[attribute.slot()] == Form.NUMBER
                        ? new BigInteger(Long.toUnsignedString(value))
                        : BigInteger.valueOf(value));
    }

    /** The address in the program that an attribute gives, or {@link #NONE}. */
    public long programAddress(Attribute attribute) {
        Form form = has(attribute) ? forms[attribute.slot()] : null;
        long value = values[attribute.slot()];
        return form == Form.ADDRESS ? value : form == Form.ADDRESS_INDEX ? CodeRanges.indexed(index, value) : NONE;
    }

    /** The code that a unit, a function or a block covers. */
    public List<Range> code() {
        int slot = Attribute.RANGES.slot();
        if (has(Attribute.RANGES)) {
            return CodeRanges.list(index, values[slot], forms[slot] == Form.RANGES_INDEX);
        }
        long low = programAddress(Attribute.LOW_PC);
        long high = programAddress(Attribute.HIGH_PC);
        return CodeRanges.of(low, high != NONE ? high : low + number(Attribute.HIGH_PC, 0));
    }

    /** The address of the entry that an attribute refers to. */
    public long reference(Attribute attribute) {
        return has(attribute) ? index.address(forms[attribute.slot()], values[attribute.slot()]) : NONE;
    }

    /** Empty if it has none. */
    public String name() {
        return string(Attribute.NAME);
    }

    /** Whether the entry has a name that does not hold template arguments. Long names are not decoded for this. */
    public boolean hasSimpleName() {
        if (!has(Attribute.NAME)) {
            return false;
        }
        ByteReader name = index.stringAt(forms[Attribute.NAME.slot()], values[Attribute.NAME.slot()], unit.bytes);
        int start = name.at;
        int next = name.u8();
        while (next != 0 && next != '<') {
            next = name.u8();
        }
        index.dwarf.allowance.spend(name.at - start);
        return next == 0;
    }

    /** Whether the entry only stands for a type that is defined elsewhere. */
    public boolean isDeclaration() {
        return is(Attribute.DECLARATION) || has(Attribute.SIGNATURE);
    }

    public boolean hasConstantSize() {
        return number(Attribute.BYTE_SIZE, -1) != -1;
    }

    /** The source file of the entry; empty if that is not known. */
    public String path() {
        return index.files().path(number(Attribute.FILE, -1));
    }

    public int line() {
        return (int) number(Attribute.LINE, 0);
    }

    public List<Entry> children() {
        List<Entry> children = new ArrayList<>();
        forEachChild(children::add);
        return children;
    }

    public String string(Attribute attribute) {
        return has(attribute) ? index.string(forms[attribute.slot()], values[attribute.slot()], unit.bytes) : "";
    }

    /** Hands over each entry that follows this one in its unit, at any depth. */
    public void forEachLater(Consumer<Entry> action) {
        for (int at = in.at; at < unit.end; ) {
            Entry entry = at(index, at);
            at = entry.next();
            action.accept(entry);
        }
    }

    /** Hands over each direct child. */
    public void forEachChild(Consumer<Entry> action) {
        int at = in.at;
        for (int depth = hasChildren ? 1 : 0; depth > 0 && at < unit.end; ) {
            Entry entry = at(index, at);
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
