package dev.truesize.read.binary.objc;

import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.Pointee;
import dev.truesize.read.binary.macho.SymbolTable;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Follows the pointers and lists of the Objective-C runtime's structures in one image. */
final class Metadata {
    private static final int LIST_HEADER_SIZE = 8;

    /** The rest of a list's first word is flags. */
    private static final int ENTRY_SIZE_MASK = 0xfffc;

    private final MachO image;
    private final Pointee.Encoding pointers;
    private @Nullable Map<String, Long> exported;

    Metadata(MachO image) {
        this.image = image;
        this.pointers = Pointee.Encoding.of(image);
    }

    MachO image() {
        return image;
    }

    Pointee pointer(long address) {
        return pointers.at(address);
    }

    /** Where the pointer at this address leads; empty if it is null. */
    OptionalLong follow(long address) {
        return switch (pointers.at(address)) {
            case Pointee.Null _ -> OptionalLong.empty();
            case Pointee.Address place -> OptionalLong.of(place.value());
            case Pointee.Import own -> {
                // In a flat namespace a file imports even its own symbols.
                exported = exported == null ? SymbolTable.of(image).exported() : exported;
                Long place = exported.get(own.symbol());
                yield place == null ? OptionalLong.empty() : OptionalLong.of(place);
            }
        };
    }

    long require(long address, String what) {
        return follow(address).orElseThrow(() -> new DamageException(what + " is missing"));
    }

    /** The string that the pointer at this address leads to; empty if it is null. */
    String string(long address) {
        OptionalLong place = follow(address);
        return place.isPresent() ? image.string(image.offsetOf(place.getAsLong())) : "";
    }

    /** The address of each entry of the list that the pointer at this address leads to. */
    LongStream list(long address) {
        return follow(address).stream()
                .flatMap(list ->
                        spaced(list + LIST_HEADER_SIZE, image.u32(list + 4), image.u32(list) & ENTRY_SIZE_MASK));
    }

    LongStream spaced(long first, long count, long distance) {
        if (count > 0 && distance == 0) {
            throw new DamageException("a list has entries of no size");
        }
        return LongStream.range(0, image.entries(count)).map(index -> first + index * distance);
    }
}
