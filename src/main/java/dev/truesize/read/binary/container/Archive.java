package dev.truesize.read.binary.container;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A static library, in the format of GNU's ar or of Apple's. */
public final class Archive {
    private static final int MAGIC_SIZE = 8;
    private static final int HEADER_SIZE = 60;

    /** Apple's ar puts a long name at the start of the member, and its length after this. */
    private static final String NAME_FOLLOWS = "#1/";

    private Archive() {}

    /** The members, without the tables of symbols and names. */
    public static List<MemorySegment> members(MemorySegment file) {
        List<MemorySegment> members = new ArrayList<>();
        for (long at = MAGIC_SIZE; at < file.byteSize() - 1; ) {
            ByteReader header = MappedFiles.reader(file, at, ByteOrder.LITTLE_ENDIAN);
            String name = header.field(16);
            header.skip(32);
            long size = number(header.field(10));
            long nameSize = name.startsWith(NAME_FOLLOWS) ? number(name.substring(NAME_FOLLOWS.length())) : 0;
            if (!name.matches("/|//|/SYM64/")) {
                members.add(file.asSlice(at + HEADER_SIZE + nameSize, size - nameSize));
            }
            at += HEADER_SIZE + size + (size & 1);
        }
        return members;
    }

    private static long number(String digits) {
        if (!digits.matches("\\d+")) {
            throw new DamageException("a member of the archive has no size");
        }
        return Long.parseLong(digits);
    }
}
