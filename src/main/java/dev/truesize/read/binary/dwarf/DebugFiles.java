package dev.truesize.read.binary.dwarf;

import dev.truesize.model.InputException;
import dev.truesize.read.binary.container.Archive;
import dev.truesize.read.binary.container.Coff;
import dev.truesize.read.binary.container.DebugSections;
import dev.truesize.read.binary.container.Elf;
import dev.truesize.read.binary.container.FatFile;
import dev.truesize.read.binary.container.FileKind;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.container.MappedFiles;
import dev.truesize.read.binary.container.ObjectFile;
import dev.truesize.read.binary.container.SeparateFiles;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a compiled file of any kind, and finds the debug information of each object in it. */
final class DebugFiles {
    static final String SPLIT =
            "its debug information is split into .dwo files, which truesize does not read. Build it without -gsplit-dwarf";
    private static final String PDB =
            "truesize reads DWARF, and not Microsoft's PDB. Name the source with --target x86_64-windows, or build with MinGW and -g";

    private DebugFiles() {}

    /** One object's sections, and those of the file that it shares with others. */
    record Found(
            Target target, DebugSections sections, @Nullable DebugSections supplement) {}

    /** Refuses a file that has none, unless it is Mach-O, which may still hold Objective-C classes. */
    static List<Found> open(Path file, MemorySegment content, Path root) {
        FileKind kind = FileKind.of(content);
        List<Found> found =
                switch (kind) {
                    case ELF -> List.of(ofElf(file, new Elf(content), root));
                    case PDB -> throw new InputException(PDB);
                    case THIN_ARCHIVE ->
                        throw new InputException(
                                "this thin archive holds only the names of its object files. Name those");
                    default ->
                        (kind == FileKind.MACH_O ? FatFile.slices(content) : List.of(content))
                                .stream()
                                        .flatMap(slice -> FileKind.of(slice) == FileKind.ARCHIVE
                                                ? Archive.members(slice).stream()
                                                : Stream.of(slice))
                                        .flatMap(object -> ofObject(object).stream())
                                        .map(object -> new Found(object.target(), object.debugSections(), null))
                                        .toList();
                };
        if (kind != FileKind.MACH_O
                && found.stream().noneMatch(one -> one.sections().describesAnything())) {
            throw new InputException(
                    kind == FileKind.COFF
                            ? "it holds no DWARF. " + PDB
                            : "it holds no debug information. Build it with -g");
        }
        return found;
    }

    private static Optional<ObjectFile> ofObject(MemorySegment object) {
        return switch (FileKind.of(object)) {
            case ELF -> Optional.of(new Elf(object));
            case MACH_O -> Optional.of(new MachO(object));
            case COFF -> Optional.of(new Coff(object));
            default -> Optional.empty();
        };
    }

    private static Found ofElf(Path file, Elf elf, Path root) {
        if (elf.isSplitOff()) {
            throw new InputException(SPLIT);
        }
        Path holder = file;
        Elf described = elf;
        DebugSections sections = elf.debugSections();
        if (!sections.describesAnything()) {
            holder = new SeparateFiles(file, root)
                    .debugFile(elf)
                    .orElseThrow(() -> new InputException(
                            "it holds no debug information. Build it with -g and do not strip it, or install or name its debug file"
                                    + SeparateFiles.buildId(elf)
                                            .map(id -> " (build id " + id + ")")
                                            .orElse("")));
            described = new Elf(MappedFiles.map(holder));
            // A debug file has lost the name of the loader, which tells musl from glibc.
            sections = new DebugSections(described.debugSections().byKind(), sections.repeatsNames());
        }
        return new Found(
                elf.target(),
                sections,
                new SeparateFiles(holder, root)
                        .supplement(described)
                        .map(path -> new Elf(MappedFiles.map(path)).debugSections())
                        .orElse(null));
    }
}
