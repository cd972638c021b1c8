package dev.truesize.show;

import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.model.Sizes;
import dev.truesize.report.Words;
import dev.truesize.report.sheet.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A type in a few characters: a letter for each member, {@code .} for padding and {@code ~} for the block's slack. */
final class ByteMap {
    private static final String KEYS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final int LINE_CELLS = 64;
    private static final int MAX_CELLS = 3 * LINE_CELLS;

    private ByteMap() {}

    /** The letter of the nth direct member. */
    static char key(int index) {
        return KEYS.charAt(index % KEYS.length());
    }

    static List<String> lines(List<Row> rows, long size, long block) {
        long scale = Sizes.powerOfTwoAtLeast(Math.ceilDiv(block, MAX_CELLS));
        char[] cells = new char[(int) Math.ceilDiv(block, scale)];
        Arrays.fill(cells, '~');
        Arrays.fill(cells, 0, (int) Math.ceilDiv(size, scale), '.');
        List<Row> members =
                rows.stream().filter(row -> row.depth() == 0 && !row.isGap()).toList();
        // Where members share a cell, the first shows.
        for (int i = members.size() - 1; i >= 0; i--) {
            Row row = members.get(i);
            if (row.bitSize() > 0) {
                Arrays.fill(
                        cells,
                        (int) (row.bitOffset() / Byte.SIZE / scale),
                        (int) Math.ceilDiv(bytesFor(row.bitOffset() + row.bitSize()), scale),
                        key(i));
            }
        }
        List<String> lines = new ArrayList<>();
        for (int start = 0; start < cells.length; start += LINE_CELLS) {
            StringBuilder line = new StringBuilder("|");
            for (int word = start; word < Math.min(start + LINE_CELLS, cells.length); word += Long.BYTES) {
                line.append(cells, word, Math.min(Long.BYTES, cells.length - word))
                        .append('|');
            }
            lines.add(line.toString());
        }
        if (scale > 1) {
            lines.add("(each character is " + Words.number(scale) + " bytes)");
        }
        return lines;
    }
}
