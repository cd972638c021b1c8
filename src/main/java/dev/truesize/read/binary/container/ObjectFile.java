package dev.truesize.read.binary.container;

import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;

/** Code for one target: a program, a library or an object file. */
public sealed interface ObjectFile permits Elf, MachO, Coff {
    Target target();

    boolean hasSection(String name);

    DebugSections debugSections();

    /** The sections that a skeleton unit means when it names this file. */
    default DebugSections splitSections() {
        return debugSections();
    }

    /** Refuses content of any other kind. */
    static ObjectFile open(MemorySegment content) {
        return switch (FileKind.of(content)) {
            case ELF -> new Elf(content);
            case MACH_O -> new MachO(content);
            case COFF -> new Coff(content);
            case PDB -> throw new InputException(Inventory.NO_PDB);
            case BITCODE ->
                throw new InputException("it is LLVM bitcode. Build it without -flto, or name the linked program");
            case THIN_ARCHIVE ->
                throw new InputException("this thin archive holds only the names of its object files. Name those");
            case ARCHIVE, OTHER -> throw new InputException("it is no ELF, Mach-O or COFF object file");
        };
    }
}
