package dev.truesize.read.binary.container;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A Mach-O file with a slice for each of several architectures. */
final class FatFile {
    private static final int MAGIC = 0xcafebabe;
    private static final int MAGIC_64 = 0xcafebabf;

    /** A Java class file starts like a fat file, and goes on with a version of at least this. */
    private static final int TOO_MANY_SLICES = 45;

    private static final Map<Integer, String> CPU_NAMES =
            Map.of(7, "i386", 12, "arm", 18, "ppc", 0x01000007, "x86_64", 0x0100000c, "arm64", 0x0200000c, "arm64_32");

    private FatFile() {}

    static boolean recognises(MemorySegment file) {
        ByteReader in = MappedFiles.reader(file, 0, ByteOrder.BIG_ENDIAN);
        return (in.s32(0) == MAGIC || in.s32(0) == MAGIC_64) && in.u32(4) < TOO_MANY_SLICES;
    }

    static List<Piece> slices(MemorySegment file) {
        ByteReader in = MappedFiles.reader(file, 0, ByteOrder.BIG_ENDIAN);
        int word = (int) in.u32() == MAGIC ? 4 : 8;
        List<Piece> slices = new ArrayList<>();
        for (long left = in.u32(); left > 0; left--) {
            String cpu = CPU_NAMES.getOrDefault((int) in.u32(), "unknown processor");
            in.skip(4);
            slices.add(new Piece(cpu, file.asSlice(in.unsigned(word), in.unsigned(word))));
            in.skip(word);
        }
        return slices;
    }
}
