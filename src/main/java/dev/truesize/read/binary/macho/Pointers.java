package dev.truesize.read.binary.macho;

import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Follows the pointers and lists in the metadata of one image: Objective-C's, and Swift's relative ones. */
public final class Pointers {
    private static final int LIST_HEADER_SIZE = 8;

    /** The rest of a list's first word is flags. */
    private static final int ENTRY_SIZE_MASK = 0xfffc;

    private final MachO image;
    private final Pointee.Encoding encoding;
    private @Nullable Map<String, Long> exported;

    public Pointers(MachO image) {
        this.image = image;
        this.encoding = Pointee.Encoding.of(image);
    }

    public MachO image() {
        return image;
    }

    public Pointee at(long address) {
        return encoding.at(address);
    }

    /** Where the pointer at this address leads; empty if it is null. */
    public OptionalLong follow(long address) {
        return place(encoding.at(address));
    }

    public long require(long address, String what) {
        return follow(address).orElseThrow(() -> new DamageException(what + " is missing"));
    }

    /** Where a word that may be no pointer at all would lead; empty if not into this image. */
    public OptionalLong followIfPointer(long address) {
        try {
            return encoding.at(address) instanceof Pointee.Address(long place)
                    ? OptionalLong.of(place)
                    : OptionalLong.empty();
        } catch (DamageException _) {
            return OptionalLong.empty();
        }
    }

    /** What the 32-bit distance at this address leads to. */
    public Pointee relative(long address) {
        return encoding.relative(address).pointee();
    }

    public OptionalLong followRelative(long address) {
        return place(relative(address));
    }

    public long requireRelative(long address, String what) {
        return followRelative(address).orElseThrow(() -> new DamageException(what + " is missing"));
    }

    /** What the pointer holds that the 32-bit distance at this address leads to. */
    public Pointee indirect(long address) {
        Pointee.Relative relative = encoding.relative(address);
        return !relative.throughGot() && relative.pointee() instanceof Pointee.Address(long slot)
                ? at(slot & ~1L)
                : relative.pointee();
    }

    /** An odd distance leads to a pointer, and an even one straight to its target. */
    public Pointee relativeOrIndirect(long address) {
        Pointee.Relative relative = encoding.relative(address);
        return relative.pointee() instanceof Pointee.Address(long place) && (place & 1) == 1
                ? indirect(address)
                : relative.pointee();
    }

    /** The string that the pointer at this address leads to; empty if it is null. */
    public String string(long address) {
        OptionalLong place = follow(address);
        return place.isPresent() ? image.string(image.offsetOf(place.getAsLong())) : "";
    }

    /** The address of each entry of the list that the pointer at this address leads to. */
    public LongStream list(long address) {
        return follow(address).stream()
                .flatMap(list ->
                        spaced(list + LIST_HEADER_SIZE, image.u32(list + 4), image.u32(list) & ENTRY_SIZE_MASK));
    }

    /** The address of each record in the sections of one name. */
    public LongStream records(String sectionName, int recordSize) {
        return image.sections().stream()
                .filter(section -> section.name().equals(sectionName))
                .flatMapToLong(section ->
                        spaced(section.address(), Long.divideUnsigned(section.size(), recordSize), recordSize));
    }

    public LongStream spaced(long first, long count, long distance) {
        if (count > 0 && distance == 0) {
            throw new DamageException("a list has entries of no size");
        }
        return LongStream.range(0, image.entries(count)).map(index -> first + index * distance);
    }

    private OptionalLong place(Pointee pointee) {
        return switch (pointee) {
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
}
