package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSection;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A unit that is ready to be read anywhere, with what its first entry says and what the first pass kept of it. */
public final class UnitIndex {
    /** Stands in place of a parent's offset, as do the next two. */
    static final int AT_TOP = -1;

    public static final int IN_FUNCTION = -2;
    public static final int IN_MODULE = -3;

    public final Dwarf dwarf;
    public final DwarfUnit unit;
    final Abbreviations abbreviations;
    public final Entry root;

    /** The unit that stands for this one in the object, if this one is in an external file. */
    @Nullable
    UnitIndex skeleton;

    // What the first pass found.
    boolean mentionsTypes;
    boolean hasVariables;
    int[] definitions = {};
    public boolean hasModules;
    public boolean hasSimpleTemplateNames;
    final Set<Integer> unknownTags = new LinkedHashSet<>();

    /** The offset of each record, and of each other type or namespace that is inside something, in order of offset. */
    private int[] offsets = {};

    private int[] parents = {};
    private long[] hashes = {};
    private @Nullable FileTable files;

    UnitIndex(Dwarf dwarf, DwarfUnit unit, Abbreviations abbreviations) {
        this.dwarf = dwarf;
        this.unit = unit;
        this.abbreviations = abbreviations;
        this.root = Entry.at(this, unit.firstEntry);
    }

    void keep(int[] keptOffsets, int[] keptParents, long[] keptHashes) {
        offsets = keptOffsets;
        parents = keptParents;
        hashes = keptHashes;
    }

    SourceLanguage language() {
        return SourceLanguage.of(root.number(Attribute.LANGUAGE, 0));
    }

    /** What pairs a skeleton with the unit that it stands for. */
    long id() {
        return root.number(Attribute.GNU_DWO_ID, unit.signature);
    }

    /** A split unit may name its own file. */
    public boolean isSkeleton() {
        return !unit.sections.split() && !externalFile().isEmpty();
    }

    String externalFile() {
        return root.string(root.has(Attribute.DWO_NAME) ? Attribute.DWO_NAME : Attribute.GNU_DWO_NAME);
    }

    /** Whether the unit is in a clang module or a precompiled header. */
    public boolean isModule() {
        return unit.source.role() == DwarfUnit.Role.EXTERNAL && !unit.sections.split();
    }

    /** Whether the unit has code or data that was compiled with less than {@code -g}. Assembly has no types to lose. */
    boolean lacksTypes() {
        Entry withCode = skeleton != null ? skeleton.root : root;
        return !mentionsTypes
                && !isSkeleton()
                && (hasVariables || withCode.has(Attribute.HIGH_PC) || withCode.has(Attribute.RANGES))
                && root.number(Attribute.LANGUAGE, 0) != SourceLanguage.ASSEMBLY;
    }

    /** Hands over each function and each variable that the unit defines outside a function. */
    public void forEachDefinition(Consumer<Entry> action) {
        Arrays.stream(definitions).forEach(offset -> action.accept(Entry.at(this, offset)));
    }

    public int parentOf(Entry entry) {
        int found = Arrays.binarySearch(offsets, entry.offset);
        return found < 0 ? AT_TOP : parents[found];
    }

    /** Equal for identical records. */
    public long hashOf(Entry record) {
        int found = Arrays.binarySearch(offsets, record.offset);
        if (found < 0) {
            throw new DamageException("a reference leads into the middle of an entry");
        }
        return hashes[found];
    }

    /** The unit that has the line table and the addresses, which a split unit leaves in the object. */
    public UnitIndex inObject() {
        return skeleton != null ? skeleton : this;
    }

    FileTable files() {
        if (files == null) {
            files = skeleton != null && !root.has(Attribute.LINE_TABLE) ? skeleton.files() : new FileTable(this);
        }
        return files;
    }

    /** The address of the entry that a value in this form refers to. */
    long address(Form form, long value) {
        if (form == Form.UNIT_REFERENCE) {
            return unit.base + unit.start + value;
        }
        return switch (form) {
            case SECTION_REFERENCE -> unit.base + value;
            case SUPPLEMENT_REFERENCE -> Dwarf.SUPPLEMENT_BASE + value;
            case TYPE_SIGNATURE -> dwarf.typeWithSignature(value);
            default -> Entry.NONE;
        };
    }

    /** Where a name is stored, which spares reading it. For one that is stored in place, {@code value} is its hash. */
    long nameKey(Form form, long value) {
        long place = form == Form.STRING_INDEX ? stringOffset(value) : value;
        if ((unit.sections.repeatsNames() || unit.source.role() == DwarfUnit.Role.EXTERNAL)
                && (form == Form.STRING_OFFSET || form == Form.STRING_INDEX)) {
            ByteReader name = new ByteReader(unit.sections.first(DebugSection.STR), place);
            long hash = name.skipString();
            dwarf.allowance.spend(name.at - place);
            return hash;
        }
        return form == Form.STRING
                ? value
                : 1
                        + place
                        + (form == Form.SUPPLEMENT_STRING_OFFSET || unit.source.role() == DwarfUnit.Role.SUPPLEMENT
                                ? Dwarf.SUPPLEMENT_BASE
                                : 0);
    }

    private long stringOffset(long index) {
        int width = unit.widths.offset();
        // GNU's table for DWARF 4 has no header.
        long header = unit.widths.version() < 5 ? 0 : 2L * width;
        return new ByteReader(
                        unit.sections.first(DebugSection.STR_OFFSETS),
                        unit.share.stringOffsets() + root.number(Attribute.STRING_OFFSETS_BASE, header) + index * width)
                .unsigned(width);
    }

    /** A string in any form. One that is stored in place is in {@code section}. */
    String string(Form form, long value, ByteBuffer section) {
        String text = stringAt(form, value, section).string();
        dwarf.allowance.spend(text.length());
        return text;
    }

    ByteReader stringAt(Form form, long value, ByteBuffer section) {
        ByteBuffer table =
                switch (form) {
                    case STRING -> section;
                    case STRING_OFFSET, STRING_INDEX -> unit.sections.first(DebugSection.STR);
                    case LINE_STRING_OFFSET -> unit.sections.first(DebugSection.LINE_STR);
                    case SUPPLEMENT_STRING_OFFSET -> dwarf.supplement().first(DebugSection.STR);
                    default -> throw new DamageException("a name is no string");
                };
        return new ByteReader(table, form == Form.STRING_INDEX ? stringOffset(value) : value);
    }
}
