package dev.truesize.evidence;

import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.target.Target;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;

/** The blocks that one process measured, by request. */
public record Heap(long pageSize, NavigableMap<Long, Block> blocks) {
    /** Of a witness that allocates nothing. */
    public static final Heap NONE = new Heap(0, new TreeMap<>());

    /** A type larger than this is predicted, but never allocated. */
    public static final long MAX_MEASURED_REQUEST = 64L << 20;

    public Heap {
        blocks = Collections.unmodifiableNavigableMap(new TreeMap<>(blocks));
    }

    public boolean hasGoodSizes() {
        return blocks.values().stream().anyMatch(block -> block.goodSize() > 0);
    }

    /** The profile that these blocks fit, if any does. */
    public Optional<Allocator> detect(Target target) {
        return Allocators.detect(
                answers(Block::size), hasGoodSizes() ? answers(Block::goodSize) : null, target, pageSize);
    }

    private LongUnaryOperator answers(ToLongFunction<Block> figure) {
        return request -> {
            Block block = blocks.get(request);
            return block == null ? 0 : figure.applyAsLong(block);
        };
    }
}
