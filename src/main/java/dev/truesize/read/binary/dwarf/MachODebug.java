package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.macho.MachO;
import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the debug sections of a Mach-O object file or dSYM, which need no relocation. */
final class MachODebug {
    private static final int LC_SEGMENT = 0x1;
    private static final int LC_SEGMENT_64 = 0x19;
    private static final int MAGIC_64 = 0xfeedfacf;
    private static final int CPU_TYPE_ARM64_32 = 0x0200000c;
    private static final String PREFIX = "__debug_";

    private MachODebug() {}

    static DebugSections of(MemorySegment file) {
        ByteOrder order =
                file.get(ValueLayout.JAVA_BYTE, 0) == (byte) 0xfe ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        ByteReader in = DebugSections.reader(file, 0, order);
        int word = (int) in.u32() == MAGIC_64 ? 8 : 4;
        Target other = in.u32() == CPU_TYPE_ARM64_32
                ? Targets.ARM64_32_WATCHOS
                : Targets.of(Arch.ofElf(0, word, order == ByteOrder.BIG_ENDIAN), Os.OTHER);
        in.skip(8);
        long commands = in.u32();
        in.skip(4 + word);
        Map<String, List<ByteBuffer>> byName = new HashMap<>();
        for (long i = 0; i < commands; i++) {
            int start = in.at;
            long kind = in.u32();
            long size = in.u32();
            if (kind == LC_SEGMENT || kind == LC_SEGMENT_64) {
                in.skip(24 + 4L * word);
                long count = in.u32();
                in.skip(4);
                for (long left = count; left > 0; left--) {
                    // A section's name has room for 16 characters.
                    String name = in.field(16).replace("str_offs", "str_offsets");
                    in.skip(16 + word);
                    long length = in.unsigned(word);
                    long offset = in.u32();
                    in.skip(20 + word);
                    if (name.startsWith(PREFIX) && DebugSections.NEEDED.contains(name.substring(PREFIX.length()))) {
                        byName.put(
                                name.substring(PREFIX.length()),
                                List.of(DebugSections.slice(file, offset, length, order)));
                    }
                }
            }
            in.skip(size - (in.at - start));
        }
        return new DebugSections(MachO.targetOf(file).orElse(other), byName, false);
    }
}
