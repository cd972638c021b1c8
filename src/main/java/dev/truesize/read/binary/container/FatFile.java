package dev.truesize.read.binary.container;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A Mach-O file with a slice for each of several architectures. */
public final class FatFile {
    private static final int MAGIC = 0xcafebabe;
    private static final int MAGIC_64 = 0xcafebabf;

    /** A Java class file starts like a fat file, and goes on with a version of at least this. */
    private static final int TOO_MANY_SLICES = 45;

    private FatFile() {}

    static boolean recognises(ByteBuffer start) {
        return (start.getInt(0) == MAGIC || start.getInt(0) == MAGIC_64)
                && Integer.compareUnsigned(start.getInt(4), TOO_MANY_SLICES) < 0;
    }

    /** The file itself, or each architecture of a fat one. */
    public static List<MemorySegment> slices(MemorySegment file) {
        ByteReader in = MappedFiles.reader(file, 0, ByteOrder.BIG_ENDIAN);
        int magic = (int) in.u32();
        if (magic != MAGIC && magic != MAGIC_64) {
            return List.of(file);
        }
        int word = magic == MAGIC ? 4 : 8;
        List<MemorySegment> slices = new ArrayList<>();
        for (long left = in.u32(); left > 0; left--) {
            in.skip(8);
            slices.add(file.asSlice(in.unsigned(word), in.unsigned(word)));
            in.skip(word);
        }
        return slices;
    }
}
