package dev.truesize.read.binary.container;

import dev.truesize.model.InputException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lists every part of a compiled file, whether or not a reader will understand the part. */
public final class Inventory {
    /** Why a Windows file without DWARF is not read. */
    public static final String NO_PDB =
            "truesize reads DWARF, and not Microsoft's PDB. Name the source with --target x86_64-windows, or build with MinGW and -g";

    private Inventory() {}

    /** Gives at least one part. */
    public static List<Part> of(Path file) {
        return of(file, () -> MappedFiles.map(file));
    }

    public static List<Part> of(Path file, Supplier<MemorySegment> content) {
        return parts(new Part.Place(file, null, null), content);
    }

    private static List<Part> parts(Part.Place place, Supplier<MemorySegment> content) {
        try {
            List<Part> parts = DamageException.refusing(() -> open(place, content.get()));
            return parts.isEmpty() ? List.of(new Part.Unopened(place, "it holds no object file")) : parts;
        } catch (InputException e) {
            return List.of(new Part.Unopened(place, String.valueOf(e.getMessage())));
        }
    }

    private static List<Part> open(Part.Place place, MemorySegment content) {
        FileKind kind = FileKind.of(content);
        if (place.member() == null && kind == FileKind.ARCHIVE) {
            return inside(Archive.members(content), name -> new Part.Place(place.file(), place.slice(), name));
        }
        if (place.slice() == null && kind == FileKind.MACH_O && FatFile.recognises(content)) {
            return inside(FatFile.slices(content), name -> new Part.Place(place.file(), name, place.member()));
        }
        ObjectFile object = ObjectFile.open(content);
        return List.of(new Part.Opened(place, object.target(), object));
    }

    /** An archive may hold several members of one name, so the later ones get a number. */
    private static List<Part> inside(List<Piece> pieces, Function<String, Part.Place> placeOf) {
        Map<String, Integer> uses = new HashMap<>();
        List<Part> parts = new ArrayList<>();
        for (Piece piece : pieces) {
            int use = uses.merge(piece.name(), 1, Integer::sum);
            parts.addAll(parts(placeOf.apply(use == 1 ? piece.name() : piece.name() + " #" + use), piece::content));
        }
        return parts;
    }
}
