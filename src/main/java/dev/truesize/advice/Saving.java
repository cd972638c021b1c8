package dev.truesize.advice;

import dev.truesize.layout.LaidOutType;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.Range;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the suggested order does for one type on one target.
 *
 * @param best the type in that order; {@code now} itself if there is none
 * @param count how many instances are alive; empty if that was not given
 * @param carried what the order does for the types that hold this one by value
 */
public record Saving(LaidOutType now, LaidOutType best, OptionalLong count, List<Saving> carried) {
    public Saving {
        carried = List.copyOf(carried);
    }
    /**
     * The room in the present block, and the way to the one below.
     *
     * @param free how many bytes of new members the block can take, in holes, tail padding and slack
     * @param smallerBlock 0 if the type can have none
     * @param sizeOver how far the size must fall to reach it
     * @param membersOver how many bytes of members must go for that, at the least
     */
    public record Room(long free, long smallerBlock, long sizeOver, long membersOver) {}

    /** What each element of an array saves, even where the block stays the same. */
    public long size() {
        return now.size() - best.size();
    }

    /** What each allocation saves. With a flexible array that depends on the payload, and so nothing is claimed. */
    public long block() {
        Range before = now.block();
        Range after = best.block();
        return before == null || after == null || now.isOpenEnded() ? 0 : before.min() - after.min();
    }

    /** What all live instances save. */
    public BigInteger total() {
        return BigInteger.valueOf(block()).multiply(BigInteger.valueOf(count.orElse(0)));
    }

    /** The most that an allocation of it, or of a type that holds it, saves. */
    public long blockWithContainers() {
        return carried.stream().mapToLong(Saving::block).reduce(block(), Math::max);
    }

    public BigInteger totalWithContainers() {
        return carried.stream().map(Saving::total).reduce(total(), BigInteger::add);
    }

    /** Empty if the block is unknown. */
    public Optional<Room> room() {
        Allocator allocator = now.prediction().allocator();
        Long request = now.request();
        if (allocator == null || request == null || now.isOpenEnded()) {
            return Optional.empty();
        }
        long block = allocator.blockSize(request);
        long free = Math.max(0, now.largestSizeIn(block) - now.memberBytes());
        long fits = now.largestSizeIn(allocator.blockBelow(request));
        return Optional.of(
                fits <= 0
                        ? new Room(free, 0, 0, 0)
                        : new Room(
                                free,
                                allocator.blockSize(now.requestFor(fits)),
                                now.size() - fits,
                                Math.max(0, now.memberBytes() - fits)));
    }
}
