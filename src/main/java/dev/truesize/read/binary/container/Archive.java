package dev.truesize.read.binary.container;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A static library, in the format of GNU's ar or of Apple's. */
final class Archive {
    private static final int MAGIC_SIZE = 8;
    private static final int HEADER_SIZE = 60;

    /** Apple's ar puts a long name at the start of the member, and the name's length after this prefix. */
    private static final String NAME_FOLLOWS = "#1/";

    private static final String LONG_NAMES = "//";
    private static final int MAX_NAME = 1024;
    private static final Set<String> TABLES = Set.of(
            "/",
            LONG_NAMES,
            "/SYM64/",
            "/<ECSYMBOLS>/",
            "__.SYMDEF",
            "__.SYMDEF SORTED",
            "__.SYMDEF_64",
            "__.SYMDEF_64 SORTED");

    private Archive() {}

    /** The members, without the tables of symbols and names. */
    static List<Piece> members(MemorySegment file) {
        List<Piece> members = new ArrayList<>();
        MemorySegment longNames = file.asSlice(0, 0);
        for (long at = MAGIC_SIZE; at < file.byteSize() - 1; ) {
            ByteReader header = MappedFiles.reader(file, at, ByteOrder.LITTLE_ENDIAN);
            String name = header.field(16);
            header.skip(32);
            long size = number(header.field(10));
            header.skip(2);
            MemorySegment content = file.asSlice(at + HEADER_SIZE, size);
            if (name.startsWith(NAME_FOLLOWS)) {
                int length = Math.toIntExact(number(name.substring(NAME_FOLLOWS.length())));
                name = header.field(length);
                content = content.asSlice(length);
            }
            if (name.equals(LONG_NAMES)) {
                longNames = content;
            } else if (!TABLES.contains(name)) {
                String whole = name.startsWith("/") ? longName(longNames, number(name.substring(1))) : name;
                members.add(new Piece(whole.endsWith("/") ? whole.substring(0, whole.length() - 1) : whole, content));
            }
            at += HEADER_SIZE + size + (size & 1);
        }
        return members;
    }

    /** GNU's ar ends each name in the table with a newline, and Microsoft's with a zero byte. */
    private static String longName(MemorySegment table, long offset) {
        ByteReader in = MappedFiles.reader(table, offset, ByteOrder.LITTLE_ENDIAN);
        int length = 0;
        while (length < MAX_NAME && in.u8(length) != '\n' && in.u8(length) != 0) {
            length++;
        }
        return in.field(length);
    }

    private static long number(String digits) {
        if (!digits.matches("\\d+")) {
            throw new DamageException("a member of the archive has no size");
        }
        return Long.parseLong(digits);
    }
}
