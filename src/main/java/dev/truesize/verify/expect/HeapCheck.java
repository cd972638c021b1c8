package dev.truesize.verify.expect;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Block;
import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Mismatch;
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
        Tally tally = new Tally();
        for (Block block : heap.blocks().values()) {
            long request = block.request();
            // Even an unknown allocator owes a block that is large enough, and zeroed.
            tally.compare(
                    request,
                    Quantity.BLOCK,
                    allocator == null ? atLeast(request) : allocator.reportedSize(request),
                    block.size());
            tally.compare(request, Quantity.DIRTY_BYTES, Range.of(0), block.dirtyBytes());
            if (allocator != null) {
                tally.compare(
                        request, Quantity.BLOCK_ALIGN, atLeast(allocator.blockAlignment(request)), block.alignment());
            }
            if (allocator != null && goodSizes && Allocators.hasExactGoodSize(allocator)) {
                tally.compare(request, Quantity.GOOD_SIZE, Range.of(allocator.blockSize(request)), block.goodSize());
            }
        }
        return new Evidence.OfAllocator(
                detected, Optional.ofNullable(allocator), new Comparison(tally.compared, tally.mismatches));
    }

    private static Range atLeast(long least) {
        return new Range(least, Long.MAX_VALUE);
    }

    /** Names only the figures that differ, as a sweep has some 50,000. */
    private static final class Tally {
        final List<Mismatch> mismatches = new ArrayList<>();
        int compared;

        void compare(long request, Quantity quantity, Range predicted, long measured) {
            compared++;
            if (!predicted.contains(measured)) {
                mismatches.add(new Mismatch(Figure.of("calloc(" + request + ")", quantity), predicted, measured, null));
            }
        }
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
