package dev.truesize.witness.harness;

import static dev.truesize.model.Sizes.bits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.model.CSyntax;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.witness.question.RecordQuestion;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes the C that fills in {@code native/table.h}'s table, and reads the table back from an object file. */
public final class RecordTable {
    private static final byte[] MARKER = "truesize table of rows\0\0".getBytes(UTF_8);
    private static final int HEAD_SIZE = MARKER.length + Long.BYTES;
    private static final int ROW_SIZE = 2 * Long.BYTES;
    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

    private RecordTable() {}

    /** The source of {@code truesize_table_N} and {@code truesize_names_N}, to follow the user's own. */
    public static String source(List<RecordQuestion> records, int number) {
        Set<String> identifiers = new LinkedHashSet<>();
        StringBuilder typedefs = new StringBuilder();
        StringBuilder rows = new StringBuilder();
        StringBuilder imageMembers = new StringBuilder();
        StringBuilder images = new StringBuilder();
        StringBuilder names = new StringBuilder("\"\"\n");
        int rowCount = 0;
        for (RecordQuestion record : records) {
            int row = rowCount++;
            IDENTIFIER.matcher(record.typeExpression()).results().forEach(word -> identifiers.add(word.group()));
            typedefs.append("typedef " + record.typeExpression() + " truesize_type_" + row + ";\n");
            typedefs.append("extern truesize_type_" + row + " *truesize_pointer_" + row + ";\n");
            rows.append("TRUESIZE_RECORD(" + row + "),\n");
            StringBuilder lines = new StringBuilder("r").append(record.name()).append('\n');
            for (RecordQuestion.Member member : record.members()) {
                identifiers.add(member.name());
                lines.append(letterOf(member.kind())).append(member.name()).append('\n');
                switch (member.kind()) {
                    case ORDINARY -> rows.append("TRUESIZE_MEMBER(" + row + ", " + member.name() + "),\n");
                    case OFFSET_ONLY -> rows.append("TRUESIZE_FLEXIBLE(" + row + ", " + member.name() + "),\n");
                    case BIT_FIELD -> {
                        rows.append("TRUESIZE_BITS(" + row + ", truesize_image_" + rowCount + "),\n");
                        imageMembers.append("truesize_type_" + row + " truesize_image_" + rowCount + ";\n");
                        images.append("TRUESIZE_IMAGE(" + row + ", " + member.name() + "),\n");
                    }
                }
                rowCount++;
            }
            names.append(CSyntax.literal(lines.toString())).append('\n');
        }
        // Headers often define a member's name as a macro for the path to it.
        identifiers.remove("defined");
        return identifiers.stream().map(word -> "#undef " + word + "\n").collect(joining())
                + Toolchain.nativeText("table.h")
                + typedefs
                + """
                struct __attribute__((__packed__, __aligned__(8))) truesize_table {
                struct truesize_table_head truesize_head;
                truesize_word truesize_rows[2 * %1$s];
                %3$s};
                TRUESIZE_EXPORT const struct truesize_table truesize_table_%2$s = {
                TRUESIZE_HEAD(%1$s), {
                %4$s},
                %5$s};
                TRUESIZE_EXPORT const char truesize_names_%2$s[] = %6$s;
                """.formatted(rowCount, number, imageMembers, rows, images, names);
    }

    private static char letterOf(RecordQuestion.Kind kind) {
        return switch (kind) {
            case ORDINARY -> 'm';
            case OFFSET_ONLY -> 'f';
            case BIT_FIELD -> 'b';
        };
    }

    /** Finding the table by its marker serves Mach-O, ELF and COFF alike. */
    public static void read(byte[] object, Target target, List<RecordQuestion> records, Figures figures) {
        ByteBuffer table = ByteBuffer.wrap(object)
                .position(findMarker(object))
                .slice()
                .order(target.isBigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int row = HEAD_SIZE;
        for (RecordQuestion record : records) {
            figures.put(record.name(), Quantity.SIZE, table.getLong(row));
            figures.put(record.name(), Quantity.ALIGN, table.getLong(row + Long.BYTES));
            row += ROW_SIZE;
            for (RecordQuestion.Member member : record.members()) {
                long first = table.getLong(row);
                long second = table.getLong(row + Long.BYTES);
                switch (member.kind()) {
                    case ORDINARY ->
                        figures.putMember(record.name(), member.name(), bits(first), OptionalLong.of(bits(second)));
                    case OFFSET_ONLY ->
                        figures.putMember(record.name(), member.name(), bits(first), OptionalLong.empty());
                    case BIT_FIELD -> {
                        BitSet image = BitSet.valueOf(table.slice(Math.toIntExact(first), Math.toIntExact(second)));
                        // A big-endian target counts the bits of a byte from the top.
                        int offset = image.stream()
                                .limit(Byte.SIZE)
                                .map(bit -> target.isBigEndian() ? bit ^ (Byte.SIZE - 1) : bit)
                                .min()
                                .orElse(-1);
                        figures.putMember(record.name(), member.name(), offset, OptionalLong.of(image.cardinality()));
                    }
                }
                row += ROW_SIZE;
            }
        }
    }

    private static int findMarker(byte[] object) {
        for (int at = 0; at + HEAD_SIZE <= object.length; at++) {
            if (object[at] == MARKER[0] && Arrays.equals(object, at, at + MARKER.length, MARKER, 0, MARKER.length)) {
                return at;
            }
        }
        throw new ToolException(
                "the compiler's object file holds no table of figures; was it told to emit something else?");
    }
}
