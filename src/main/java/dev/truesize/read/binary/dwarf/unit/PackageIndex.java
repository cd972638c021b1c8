package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSection;
import dev.truesize.read.binary.container.DebugSections;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The indexes of a .dwp file, which joins the sections of many .dwo files: GNU's version 2, or DWARF 5's. */
final class PackageIndex {
    private static final int SECT_INFO = 1;
    private static final int SECT_TYPES = 2;
    private static final int SECT_ABBREV = 3;
    private static final int SECT_LINE = 4;
    private static final int SECT_STR_OFFSETS = 6;
    private static final int MAX_COLUMNS = 16;
    private static final int SLOT_SIZE = 12;

    /** Where the part of each section starts that one unit's offsets count from. */
    record Share(long abbreviations, long lineTable, long stringOffsets) {
        static final Share WHOLE = new Share(0, 0, 0);
    }

    private record Place(DebugSection section, long offset) {}

    private final Map<Place, Share> shares = new HashMap<>();

    /** Empty for any file but a package. */
    PackageIndex(DebugSections sections) {
        read(sections.first(DebugSection.CU_INDEX), false);
        read(sections.first(DebugSection.TU_INDEX), true);
    }

    Share shareOf(DebugSection section, int unitOffset) {
        Share share = shares.isEmpty() ? Share.WHOLE : shares.get(new Place(section, unitOffset));
        if (share == null) {
            throw new DamageException("a unit is not in the package's index");
        }
        return share;
    }

    private void read(ByteBuffer index, boolean ofTypes) {
        if (index.limit() == 0) {
            return;
        }
        ByteReader in = new ByteReader(index, 4);
        long columns = in.u32();
        long rows = in.u32();
        if (rows > 0 && (columns == 0 || columns > MAX_COLUMNS)) {
            throw new DamageException("a package's index has an impossible number of columns");
        }
        // The hash table is passed over, as each unit holds its own id.
        in.skip(SLOT_SIZE * in.u32());
        List<Integer> kinds = Stream.generate(() -> (int) in.u32())
                .limit(rows > 0 ? columns : 0)
                .toList();
        for (long row = 0; row < rows; row++) {
            Map<Integer, Long> offsets = new HashMap<>();
            kinds.forEach(kind -> offsets.put(kind, in.u32()));
            // Only version 2 has a section for type units.
            Long inTypes = ofTypes ? offsets.get(SECT_TYPES) : null;
            shares.put(
                    inTypes != null
                            ? new Place(DebugSection.TYPES, inTypes)
                            : new Place(DebugSection.INFO, offsets.getOrDefault(SECT_INFO, 0L)),
                    new Share(
                            offsets.getOrDefault(SECT_ABBREV, 0L),
                            offsets.getOrDefault(SECT_LINE, 0L),
                            offsets.getOrDefault(SECT_STR_OFFSETS, 0L)));
        }
    }
}
