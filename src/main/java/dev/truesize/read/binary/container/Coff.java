package dev.truesize.read.binary.container;

import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A Windows object file or program. Only MinGW's, or clang's on request, hold DWARF. */
public final class Coff implements ObjectFile {
    private static final Map<Integer, Arch> MACHINES =
            Map.of(0x8664, Arch.X86_64, 0xaa64, Arch.ARM64, 0x14c, Arch.I386);
    private static final int SYMBOL_SIZE = 18;
    private static final int PE_SIGNATURE = 0x4550;

    private final Arch arch;
    private final Set<String> sectionNames = new HashSet<>();
    private final Map<DebugSection, List<ByteBuffer>> debugSections = new EnumMap<>(DebugSection.class);

    /** Whether a file starts with an object's machine and time, or with a program's "MZ" and binary data. */
    static boolean recognises(byte[] start) {
        return (start[0] == 'M' && start[1] == 'Z' && start[3] == 0)
                || MACHINES.containsKey((int)
                        ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getChar());
    }

    Coff(MemorySegment file) {
        ByteReader in = MappedFiles.reader(file, 0, ByteOrder.LITTLE_ENDIAN);
        boolean isProgram = file.get(ValueLayout.JAVA_BYTE, 0) == 'M';
        if (isProgram) {
            in.skip(0x3c);
            in = MappedFiles.reader(file, in.u32(), ByteOrder.LITTLE_ENDIAN);
            if (in.u32() != PE_SIGNATURE) {
                throw new DamageException("it has no PE header");
            }
        }
        this.arch = MACHINES.getOrDefault(in.u16(), Arch.OTHER32LE);
        int count = in.u16();
        in.skip(4);
        long strings = in.u32() + SYMBOL_SIZE * in.u32();
        in.skip(2L + in.u16());

        for (int i = 0; i < count; i++) {
            String name = in.field(8);
            long usedSize = in.u32();
            in.skip(4);
            long size = in.u32();
            long offset = in.u32();
            in.skip(16);
            if (name.matches("/\\d+")) {
                long at = strings + Long.parseLong(name.substring(1));
                name = MappedFiles.reader(file, at, ByteOrder.LITTLE_ENDIAN)
                        .field((int) Math.min(32, file.byteSize() - at));
            }
            sectionNames.add(name);
            DebugSection.named(name, ".debug_")
                    .ifPresent(kind -> debugSections.put(
                            kind,
                            List.of(MappedFiles.section(
                                    file,
                                    offset,
                                    isProgram ? Math.min(size, usedSize) : size,
                                    ByteOrder.LITTLE_ENDIAN))));
        }
    }

    @Override
    public Target target() {
        return Targets.of(arch, Os.MINGW);
    }

    @Override
    public boolean hasSection(String name) {
        return sectionNames.contains(name);
    }

    @Override
    public DebugSections debugSections() {
        return new DebugSections(debugSections, false, false);
    }
}
