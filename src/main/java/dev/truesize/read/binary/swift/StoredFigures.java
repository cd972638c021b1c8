package dev.truesize.read.binary.swift;

import dev.truesize.model.Sizes;
import dev.truesize.model.swift.SwiftFigures;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.Pointee;
import dev.truesize.read.binary.macho.Pointers;
import dev.truesize.read.binary.objc.ObjCClassNames;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds what the compiler stored of each type's layout in one image: in its metadata and value witness table, as Swift's
 * {@code ABI/Metadata.h} defines them, or in a record of {@code __swift5_builtin}.
 */
final class StoredFigures {
    private static final long STRUCT_KIND = 0x200;
    private static final long ENUM_KIND = 0x201;
    private static final int VALUE_DESCRIPTOR = 8;
    private static final int VALUE_WITNESSES = -8;

    private static final int WITNESS_SIZE = 64;
    private static final int WITNESS_STRIDE = 72;
    private static final int WITNESS_FLAGS = 80;
    private static final int WITNESS_EXTRA_INHABITANTS = 84;
    private static final int ALIGNMENT_MASK = 0xff;
    private static final int INCOMPLETE = 0x400000;

    private static final int CLASS_DATA = 32;
    private static final int CLASS_FLAGS = 40;
    private static final int CLASS_SIZE = 48;
    private static final int CLASS_ALIGNMENT_MASK = 52;
    private static final int CLASS_DESCRIPTOR = 64;
    private static final int USES_SWIFT_COUNTING = 2;
    private static final int DATA_FLAGS = 7;
    private static final int DATA_SWIFT = 3;
    private static final int RO_NAME = 24;
    private static final int RO_IVARS = 48;
    private static final int IVAR_SIZE = 28;

    private static final int BUILTIN_RECORD = 20;
    private static final long POINTER_INHABITANTS = Integer.MAX_VALUE;

    /** The sections where metadata lies. */
    private static final Set<String> DATA_SECTIONS = Set.of("__const", "__data", "__auth_const");

    /** The runtime's own tables, which any type of the same layout may bind to. */
    private static final Map<String, SwiftFigures> SHARED_WITNESSES = Map.ofEntries(
            shared("yt", 0, 1, 0),
            shared("Bi8_", 1, 1, 0),
            shared("Bi16_", 2, 2, 0),
            shared("Bi32_", 4, 4, 0),
            shared("Bi64_", 8, 8, 0),
            shared("Bi128_", 16, 16, 0),
            shared("Bi256_", 32, 16, 0),
            shared("Bi512_", 64, 16, 0),
            shared("Bp", 8, 8, 1),
            shared("Bo", 8, 8, POINTER_INHABITANTS),
            shared("BO", 8, 8, POINTER_INHABITANTS),
            shared("Bb", 8, 8, POINTER_INHABITANTS),
            shared("yyc", 16, 8, POINTER_INHABITANTS));

    private final MachO image;
    private final Pointers pointers;

    /** The address of each type's metadata, by that of its descriptor. */
    private final Map<Long, Long> metadata = new HashMap<>();

    private final Map<SwiftName, SwiftFigures> builtins = new LinkedHashMap<>();

    StoredFigures(Pointers pointers, ImageNames names) {
        this.image = pointers.image();
        this.pointers = pointers;
        for (MachO.Section section : image.sections()) {
            if (DATA_SECTIONS.contains(section.name())) {
                findValueMetadata(section);
            }
        }
        pointers.records("__objc_classlist", Long.BYTES).forEach(this::noteClass);
        pointers.records("__swift5_builtin", BUILTIN_RECORD).forEach(record -> {
            if (names.typeAt(record).orElse(null) instanceof SwiftType.Nominal type) {
                builtins.put(
                        type.name(),
                        value(
                                image.u32(record + 4),
                                image.u32(record + 8) & 0xffff,
                                image.u32(record + 12),
                                image.u32(record + 16)));
            }
        });
    }

    /** The figures of imported C types, and of enums whose tags are in spare bits. */
    Map<SwiftName, SwiftFigures> builtins() {
        return builtins;
    }

    /** {@code vector} is where the offsets of the {@code properties} start, in words from the metadata. */
    Optional<SwiftFigures> ofValue(long descriptor, long vector, int properties) {
        Long address = metadata.get(descriptor);
        if (address == null) {
            return Optional.empty();
        }
        Optional<SwiftFigures> figures =
                switch (pointers.at(address + VALUE_WITNESSES)) {
                    case Pointee.Address(long table) -> witnessed(table);
                    case Pointee.Import(String symbol, var _) -> Optional.ofNullable(SHARED_WITNESSES.get(symbol));
                    case Pointee.Null _ -> Optional.empty();
                };
        return figures.map(found ->
                found.withOffsets(offsets(address + vector * Long.BYTES, properties, Integer.BYTES, found.size())));
    }

    Optional<SwiftFigures> ofClass(long descriptor, long vector, int properties) {
        return Optional.ofNullable(metadata.get(descriptor)).map(address -> {
            long size = image.u32(address + CLASS_SIZE);
            List<Long> sizes = pointers.list(readOnlyData(address) + RO_IVARS)
                    .mapToObj(ivar -> image.u32(ivar + IVAR_SIZE))
                    .toList();
            return new SwiftFigures(
                    size,
                    alignment((image.u32(address + CLASS_ALIGNMENT_MASK) & 0xffff) + 1),
                    0,
                    offsets(address + vector * Long.BYTES, properties, Long.BYTES, size),
                    sizes.size() == properties ? sizes : List.of(),
                    (image.u32(address + CLASS_FLAGS) & USES_SWIFT_COUNTING) != 0);
        });
    }

    /** The name in the Objective-C class list; empty for a class that is not in the list. */
    Optional<String> classListName(long descriptor) {
        return Optional.ofNullable(metadata.get(descriptor))
                .map(address -> ObjCClassNames.readable(pointers.string(readOnlyData(address) + RO_NAME)));
    }

    /** No list leads to the metadata of structs and enums, which starts with its kind and a pointer to the descriptor. */
    private void findValueMetadata(MachO.Section section) {
        if (section.size() == 0 || !image.holds(section.address())) {
            return;
        }
        long start = Sizes.alignUp(section.address(), Long.BYTES);
        ByteReader in = image.bytes().from(image.offsetOf(section.address()) + start - section.address());
        for (long at = start; at + 2 * Long.BYTES <= section.address() + section.size(); at += Long.BYTES) {
            long kind = in.u64();
            if (kind == STRUCT_KIND || kind == ENUM_KIND) {
                long found = at;
                pointers.followIfPointer(at + VALUE_DESCRIPTOR)
                        .ifPresent(descriptor -> metadata.putIfAbsent(descriptor, found));
            }
        }
    }

    private void noteClass(long entry) {
        long address = pointers.require(entry, "an entry of the class list");
        if ((pointers.require(address + CLASS_DATA, "the data of a class") & DATA_SWIFT) != 0) {
            pointers.follow(address + CLASS_DESCRIPTOR).ifPresent(descriptor -> metadata.put(descriptor, address));
        }
    }

    private long readOnlyData(long classObject) {
        return pointers.require(classObject + CLASS_DATA, "the data of a class") & ~DATA_FLAGS;
    }

    private Optional<SwiftFigures> witnessed(long table) {
        long flags = image.u32(table + WITNESS_FLAGS);
        return (flags & INCOMPLETE) != 0
                ? Optional.empty()
                : Optional.of(value(
                        image.u64(table + WITNESS_SIZE),
                        (flags & ALIGNMENT_MASK) + 1,
                        image.u64(table + WITNESS_STRIDE),
                        image.u32(table + WITNESS_EXTRA_INHABITANTS)));
    }

    private List<Long> offsets(long vector, int count, int width, long size) {
        List<Long> offsets = pointers.spaced(vector, count, width)
                .mapToObj(entry -> width == Long.BYTES ? image.u64(entry) : image.u32(entry))
                .toList();
        if (offsets.stream().anyMatch(offset -> offset < 0 || offset > size)) {
            throw new DamageException("a stored property lies outside its Swift type");
        }
        return offsets;
    }

    private static SwiftFigures value(long size, long align, long stride, long extraInhabitants) {
        if (size < 0
                || size > Integer.MAX_VALUE
                || Math.max(1, stride) != Math.max(1, Sizes.alignUp(size, alignment(align)))) {
            throw new DamageException("a Swift type's size does not fit its stride");
        }
        return SwiftFigures.ofValue(size, align, extraInhabitants);
    }

    private static long alignment(long bytes) {
        if (Long.bitCount(bytes) != 1) {
            throw new DamageException("a Swift type has an impossible alignment");
        }
        return bytes;
    }

    private static Map.Entry<String, SwiftFigures> shared(String type, long size, long align, long extraInhabitants) {
        return Map.entry("_$s" + type + "WV", SwiftFigures.ofValue(size, align, extraInhabitants));
    }
}
