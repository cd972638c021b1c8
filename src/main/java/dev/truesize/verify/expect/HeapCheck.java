package dev.truesize.verify.expect;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Block;
import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Quantity;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.Range;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares the blocks that a process measured with an allocator profile. */
final class HeapCheck {
    private final Heap heap;
    private final boolean goodSizes;
    private final Optional<Allocator> detected;
    private final @Nullable Allocator allocator;
    private final List<String> notes = new ArrayList<>();

    /** The profile is the one the user named, or else the one that the heap's fingerprint fits. */
    HeapCheck(Heap heap, Target target, @Nullable String namedAllocator) {
        this.heap = heap;
        this.goodSizes = heap.hasGoodSizes();
        this.detected = heap.detect(target);
        this.allocator = namedAllocator != null
                ? Allocators.named(namedAllocator, target, heap.pageSize())
                : detected.orElse(null);
        if (allocator == null) {
            notes.add("the allocator is unknown, so block sizes were not predicted. Its classes: " + measuredClasses());
        } else if (detected.isEmpty() || !detected.get().name().equals(allocator.name())) {
            notes.add("compared with " + allocator.name() + " as asked, though the allocator detected is "
                    + detected.map(Allocator::name).orElse("unknown"));
        }
    }

    List<String> notes() {
        return notes;
    }

    /** Every request that was measured, whichever type or boundary it was for. */
    Evidence.OfAllocator everyBlock() {
        Figures expected = new Figures();
        Figures measured = new Figures();
        for (Block block : heap.blocks().values()) {
            String name = "calloc(" + block.request() + ")";
            // Even an unknown allocator owes a block that is large enough, and zeroed.
            expected.put(
                    Figure.of(name, Quantity.BLOCK),
                    allocator == null
                            ? new Range(block.request(), Long.MAX_VALUE)
                            : allocator.reportedSize(block.request()));
            expected.put(name, Quantity.DIRTY_BYTES, 0);
            measured.put(name, Quantity.BLOCK, block.size());
            measured.put(name, Quantity.DIRTY_BYTES, block.dirtyBytes());
            if (allocator != null) {
                expected.put(
                        Figure.of(name, Quantity.BLOCK_ALIGN),
                        new Range(allocator.blockAlignment(block.request()), Long.MAX_VALUE));
                measured.put(name, Quantity.BLOCK_ALIGN, block.alignment());
            }
            if (allocator != null && goodSizes && Allocators.hasExactGoodSize(allocator)) {
                expected.put(name, Quantity.GOOD_SIZE, allocator.blockSize(block.request()));
                measured.put(name, Quantity.GOOD_SIZE, block.goodSize());
            }
        }
        return new Evidence.OfAllocator(detected, Optional.ofNullable(allocator), expected.against(measured));
    }

    /**
     * Each type's block.
     *
     * @param predicted the request that the model expects of each type
     * @param figures the block that each type got, or else the size that was requested for it
     */
    Map<String, Comparison> blocksOfTypes(Map<String, Long> predicted, Figures figures) {
        Figures expected = new Figures();
        Figures measured = new Figures();
        predicted.forEach((type, request) -> {
            if (allocator != null && request <= Heap.MAX_MEASURED_REQUEST) {
                expected.put(Figure.of(type, Quantity.BLOCK), allocator.reportedSize(request));
                Range own = figures.get(Figure.of(type, Quantity.BLOCK));
                Range size = figures.get(Figure.of(type, Quantity.SIZE));
                Block block = size == null ? null : heap.blocks().get(size.min());
                if (own != null) {
                    measured.put(type, Quantity.BLOCK, own.min());
                } else if (block != null) {
                    measured.put(type, Quantity.BLOCK, block.size());
                }
            }
        });
        return expected.byTypeAgainst(measured);
    }

    private String measuredClasses() {
        List<Long> classes = heap.blocks().values().stream()
                .map(Block::size)
                .distinct()
                .sorted()
                .toList();
        return classes.stream().limit(48).map(String::valueOf).collect(joining(" "))
                + (classes.size() > 48 ? " and " + (classes.size() - 48) + " more" : "");
    }
}
