package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.macho.DamageException;
import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Targets;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the debug sections of a Windows object file or program. Only MinGW's, or clang's on request, hold DWARF. */
public final class Coff {
    private static final Map<Integer, Arch> MACHINES =
            Map.of(0x8664, Arch.X86_64, 0xaa64, Arch.ARM64, 0x14c, Arch.I386);
    private static final int SYMBOL_SIZE = 18;
    private static final int PE_SIGNATURE = 0x4550;
    private static final String PREFIX = ".debug_";

    private Coff() {}

    /** Whether a file starts with an object's machine and time, or with a program's "MZ" and binary data. */
    public static boolean recognises(byte[] start) {
        return (start[0] == 'M' && start[1] == 'Z' && start[3] == 0)
                || MACHINES.containsKey((int)
                        ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getChar());
    }

    static DebugSections of(MemorySegment file) {
        ByteReader in = DebugSections.reader(file, 0, ByteOrder.LITTLE_ENDIAN);
        boolean isProgram = file.get(ValueLayout.JAVA_BYTE, 0) == 'M';
        if (isProgram) {
            in.skip(0x3c);
            in = DebugSections.reader(file, in.u32(), ByteOrder.LITTLE_ENDIAN);
            if (in.u32() != PE_SIGNATURE) {
                throw new DamageException("it has no PE header");
            }
        }
        Arch arch = MACHINES.getOrDefault(in.u16(), Arch.OTHER32LE);
        int count = in.u16();
        in.skip(4);
        long strings = in.u32() + SYMBOL_SIZE * in.u32();
        in.skip(2L + in.u16());
        Map<String, List<ByteBuffer>> byName = new HashMap<>();
        for (int i = 0; i < count; i++) {
            String name = in.field(8);
            long usedSize = in.u32();
            in.skip(4);
            long size = in.u32();
            long offset = in.u32();
            in.skip(16);
            if (name.matches("/\\d+")) {
                long at = strings + Long.parseLong(name.substring(1));
                name = DebugSections.reader(file, at, ByteOrder.LITTLE_ENDIAN)
                        .field((int) Math.min(32, file.byteSize() - at));
            }
            if (name.startsWith(PREFIX) && DebugSections.NEEDED.contains(name.substring(PREFIX.length()))) {
                byName.put(
                        name.substring(PREFIX.length()),
                        List.of(DebugSections.slice(
                                file, offset, isProgram ? Math.min(size, usedSize) : size, ByteOrder.LITTLE_ENDIAN)));
            }
        }
        return new DebugSections(Targets.of(arch, Os.MINGW), byName, false);
    }
}
