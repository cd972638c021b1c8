package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DebugSection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The place in the source of each instruction of a unit, from the program in section 6.2 of DWARF 5. */
public final class LineTable {
    private static final int EXTENDED = 0;
    private static final int COPY = 1;
    private static final int ADVANCE_PC = 2;
    private static final int ADVANCE_LINE = 3;
    private static final int SET_FILE = 4;
    private static final int SET_COLUMN = 5;
    private static final int CONST_ADD_PC = 8;
    private static final int FIXED_ADVANCE_PC = 9;
    private static final int END_SEQUENCE = 1;
    private static final int SET_ADDRESS = 2;
    private static final int LAST_OPCODE = 255;
    private static final Row NOWHERE = new Row(-1, 0, 0);

    private final UnitIndex index;
    private final NavigableMap<Long, Row> rows = new TreeMap<>();

    /**
     * A place in the source.
     *
     * @param line 0 if the code belongs to no one line
     * @param column counted in bytes from 1; 0 if it is not known
     */
    public record Place(String file, int line, int column) {}

    private record Row(long file, int line, int column) {}

    public LineTable(UnitIndex unit) {
        this.index = unit.inObject();
        long offset = index.root.number(Attribute.LINE_TABLE, -1);
        if (offset >= 0) {
            read(new ByteReader(index.unit.sections.first(DebugSection.LINE), offset));
        }
    }

    public Place at(long address) {
        Map.Entry<Long, Row> below = rows.floorEntry(address);
        return place(below == null ? NOWHERE : below.getValue());
    }

    /** Where the call is that an inlined function replaced. */
    public Place callOf(Entry inlined) {
        return place(
                new Row(inlined.number(Attribute.CALL_FILE, -1), (int) inlined.number(Attribute.CALL_LINE, 0), (int)
                        inlined.number(Attribute.CALL_COLUMN, 0)));
    }

    private Place place(Row row) {
        return new Place(index.files().path(row.file()), row.line(), row.column());
    }

    private void read(ByteReader in) {
        long length = in.u32();
        int offsetSize = length == 0xffffffffL ? 8 : 4;
        long end = (offsetSize == 8 ? in.u64() : length) + in.at;
        int version = in.u16();
        in.skip(version >= 5 ? 2 : 0);
        long program = in.unsigned(offsetSize) + in.at;
        long instructionSize = in.u8();
        in.skip(version >= 4 ? 2 : 1);
        int lineBase = (byte) in.u8();
        int lineRange = in.u8();
        int firstSpecial = in.u8();
        long operandCounts = in.at - 1L;
        in.skip(program - in.at);

        long address = 0;
        long file = 1;
        int line = 1;
        int column = 0;
        // The linker leaves the rows of code that it dropped, at addresses from 0 on.
        boolean isLinked = false;
        while (in.at < end) {
            int opcode = in.u8();
            if (opcode >= firstSpecial) {
                address += (opcode - firstSpecial) / lineRange * instructionSize;
                line += lineBase + (opcode - firstSpecial) % lineRange;
                opcode = COPY;
            }
            switch (opcode) {
                case COPY -> {
                    if (isLinked) {
                        rows.put(address, new Row(file, line, column));
                    }
                }
                case ADVANCE_PC -> address += in.uleb() * instructionSize;
                case ADVANCE_LINE -> line += (int) in.sleb();
                case SET_FILE -> file = in.uleb();
                case SET_COLUMN -> column = (int) in.uleb();
                case CONST_ADD_PC -> address += (LAST_OPCODE - firstSpecial) / lineRange * instructionSize;
                case FIXED_ADVANCE_PC -> address += in.u16();
                case EXTENDED -> {
                    long size = in.uleb();
                    ByteReader operation = in.from(in.at);
                    in.skip(size);
                    int kind = operation.u8();
                    if (kind == SET_ADDRESS) {
                        address = operation.unsigned((int) size - 1);
                        isLinked = address > 1;
                    } else if (kind == END_SEQUENCE) {
                        rows.putIfAbsent(address, NOWHERE);
                        file = 1;
                        line = 1;
                        column = 0;
                    }
                }
                default -> {
                    for (int left = in.u8(operandCounts + opcode); left > 0; left--) {
                        in.uleb();
                    }
                }
            }
        }
    }
}
