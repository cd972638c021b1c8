package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.model.Range;
import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSection;
import java.util.ArrayList;
import java.util.List;

/** Reads the tables in which a unit keeps addresses, and lists of ranges of code. */
final class CodeRanges {
    private static final int END_OF_LIST = 0;
    private static final int BASE_INDEX = 1;
    private static final int INDEX_AND_INDEX = 2;
    private static final int INDEX_AND_LENGTH = 3;
    private static final int OFFSET_PAIR = 4;
    private static final int BASE = 5;
    private static final int START_AND_END = 6;
    private static final int START_AND_LENGTH = 7;

    private CodeRanges() {}

    /** None for code that the linker dropped, whose address it set to 0, 1 or -1. */
    static List<Range> of(long start, long end) {
        return start > 1 && end > start ? List.of(new Range(start, end - 1)) : List.of();
    }

    static long indexed(UnitIndex index, long number) {
        UnitIndex holder = index.inObject();
        long base = holder.root.number(Attribute.ADDRESSES_BASE, holder.root.number(Attribute.GNU_ADDRESSES_BASE, 0));
        int width = index.unit.widths.address();
        return new ByteReader(holder.unit.sections.first(DebugSection.ADDR), base + number * width).unsigned(width);
    }

    /** {@code place} is an offset in the section, or if {@code isIndex} a number in the unit's table of offsets. */
    static List<Range> list(UnitIndex index, long place, boolean isIndex) {
        long base = Math.max(0, index.inObject().root.programAddress(Attribute.LOW_PC));
        if (index.unit.widths.version() < 5) {
            long start = index.skeleton == null ? 0 : index.skeleton.root.number(Attribute.GNU_RANGES_BASE, 0);
            return pairs(
                    new ByteReader(index.inObject().unit.sections.first(DebugSection.RANGES), start + place),
                    base,
                    index);
        }
        ByteReader in = new ByteReader(index.unit.sections.first(DebugSection.RNGLISTS), 0);
        int width = index.unit.widths.offset();
        // A split unit's table follows the header of its section.
        long table = index.root.number(Attribute.RANGES_BASE, 4 + 2L * width);
        return entries(in.from(isIndex ? table + in.from(table + place * width).unsigned(width) : place), base, index);
    }

    private static List<Range> pairs(ByteReader in, long unitBase, UnitIndex index) {
        int width = index.unit.widths.address();
        List<Range> ranges = new ArrayList<>();
        long base = unitBase;
        while (true) {
            long start = in.unsigned(width);
            long end = in.unsigned(width);
            index.dwarf.allowance.spend(width);
            if (start == 0 && end == 0) {
                return ranges;
            } else if (start == -1) {
                base = end;
            } else {
                ranges.addAll(of(base + start, base + end));
            }
        }
    }

    private static List<Range> entries(ByteReader in, long unitBase, UnitIndex index) {
        int width = index.unit.widths.address();
        List<Range> ranges = new ArrayList<>();
        long base = unitBase;
        for (int kind = in.u8(); kind != END_OF_LIST; kind = in.u8()) {
            index.dwarf.allowance.spend(1);
            long first =
                    switch (kind) {
                        case BASE_INDEX, INDEX_AND_INDEX, INDEX_AND_LENGTH -> indexed(index, in.uleb());
                        case BASE, START_AND_END, START_AND_LENGTH -> in.unsigned(width);
                        case OFFSET_PAIR -> base + in.uleb();
                        default ->
                            throw new DamageException("a list of ranges has an entry of the unknown kind " + kind);
                    };
            switch (kind) {
                case BASE_INDEX, BASE -> base = first;
                case INDEX_AND_INDEX -> ranges.addAll(of(first, indexed(index, in.uleb())));
                case START_AND_END -> ranges.addAll(of(first, in.unsigned(width)));
                case OFFSET_PAIR -> ranges.addAll(of(first, base + in.uleb()));
                default -> ranges.addAll(of(first, first + in.uleb()));
            }
        }
        return ranges;
    }
}
