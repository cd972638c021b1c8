package dev.truesize.witness.live;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.truesize.evidence.Block;
import dev.truesize.evidence.Heap;
import dev.truesize.jextract.libc.Calloc;
import dev.truesize.jextract.libc.Free;
import dev.truesize.jextract.libc.LibC;
import dev.truesize.jextract.libc.MallocGoodSize;
import dev.truesize.jextract.libc.MallocSize;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Host;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures the allocator of this JVM, with the same calls as {@code native/heap.c}, whose comments give the reasons. */
public final class LiveHeap {
    private static final long KIB = 1024;
    private static final long EVERY_CLASS_UP_TO = 128 * KIB;
    private static final long SOME_CLASSES_UP_TO = 16 * KIB * KIB;
    private static final int MOST_CLASSES = 10_000;
    private static final long CHECKED_BYTES = 256 * KIB;
    private static final int CHECKED_SAMPLES = 16;
    private static final long SOILED_BYTES = 4 * KIB;
    /** A JVM's heap can hold hundreds of free chunks that are one step too large, so it needs more samples than C. */
    private static final int MOST_SAMPLES = 4096;

    private static final long MOST_BYTES_HELD = 32 * KIB * KIB;

    private final MemorySegment calloc;
    private final MemorySegment free;
    private final MemorySegment blockSize;
    private final @Nullable MemorySegment goodSize;
    private final MemorySegment zeros = Arena.ofAuto().allocate(CHECKED_BYTES);
    private final NavigableMap<Long, Block> blocks = new TreeMap<>();

    /** Takes Darwin's calls where {@code symbols} has them, and glibc's otherwise. */
    public LiveHeap(SymbolLookup symbols) {
        calloc = symbols.findOrThrow("calloc");
        free = symbols.findOrThrow("free");
        Optional<MemorySegment> darwinSize = symbols.find("malloc_size");
        blockSize = darwinSize.orElseGet(() -> symbols.findOrThrow("malloc_usable_size"));
        goodSize = darwinSize.flatMap(_ -> symbols.find("malloc_good_size")).orElse(null);
    }

    /** The allocator that this process really uses, a preloaded one included. */
    public static LiveHeap ofProcess(Host host) {
        return new LiveHeap(DynamicLinker.wholeProcess(host));
    }

    /** The profile that the fingerprint fits. One block of each size will do, unless the heap's history shows in it. */
    public Optional<Allocator> detect(Target target) {
        MemorySegment exact = goodSize;
        return Allocators.detect(
                        this::blockSizeOnce,
                        exact == null ? null : request -> MallocGoodSize.invoke(exact, request),
                        target,
                        LibC.getpagesize())
                .or(() -> measure(List.of()).detect(target));
    }

    /** Measures the fingerprint and these requests. */
    public Heap measure(Collection<Long> requests) {
        for (long request : Stream.concat(Allocators.FINGERPRINT.stream(), requests.stream())
                .toList()) {
            if (request <= Heap.MAX_MEASURED_REQUEST && !blocks.containsKey(request)) {
                Map.Entry<Long, Block> above = blocks.ceilingEntry(request);
                reportFollowing(request, above == null ? 0 : above.getValue().size());
            }
        }
        return new Heap(LibC.getpagesize(), blocks);
    }

    /** Adds both sides of each size-class boundary to what {@link #measure} returns. */
    public LiveHeap withSizeClasses() {
        long top = 0;
        long step = 0;
        for (int classes = 0; top < EVERY_CLASS_UP_TO && classes < MOST_CLASSES; classes++) {
            long next = reportFollowing(top + 1, top + step);
            if (next <= top) {
                break;
            }
            reportFollowing(next, next);
            step = next - top;
            top = next;
        }
        for (long power = EVERY_CLASS_UP_TO; power <= SOME_CLASSES_UP_TO; power *= 2) {
            top = reportFollowing(power + 1, 0);
            reportFollowing(top, 0);
            reportFollowing(top + 1, 0);
        }
        return this;
    }

    /** One {@code calloc}, size call and {@code free}. */
    public long blockSizeOnce(long request) {
        MemorySegment block = Calloc.invoke(calloc, 1, request);
        long size = MallocSize.invoke(blockSize, block);
        Free.invoke(free, block);
        return size;
    }

    long smallestBlockOf(List<MemorySegment> allocated) {
        return allocated.stream()
                .mapToLong(block -> MallocSize.invoke(blockSize, block))
                .min()
                .orElseThrow();
    }

    private long reportFollowing(long request, long pattern) {
        Block block = sample(request, 1, pattern);
        return report(
                block.size() == pattern || request > EVERY_CLASS_UP_TO
                        ? block
                        : sample(request, Math.clamp(MOST_BYTES_HELD / (request + 1), 1, MOST_SAMPLES), pattern));
    }

    private long report(Block block) {
        blocks.putIfAbsent(block.request(), block);
        return block.size();
    }

    /** The least of several blocks held at once. One that continues the pattern of earlier measurements ends the search. */
    private Block sample(long request, int samples, long pattern) {
        List<MemorySegment> held = new ArrayList<>();
        long size = 0;
        long alignment = 16;
        long dirtyBytes = 0;
        long checked = samples == 1 && request <= EVERY_CLASS_UP_TO ? SOILED_BYTES : CHECKED_BYTES;
        while (held.isEmpty() || (held.size() < samples && size != pattern)) {
            MemorySegment block = Calloc.invoke(calloc, 1, request);
            if (block.address() == 0) {
                break;
            }
            size = Math.min(held.isEmpty() ? Long.MAX_VALUE : size, MallocSize.invoke(blockSize, block));
            alignment = Math.min(alignment, block.maxByteAlignment());
            dirtyBytes += held.size() < CHECKED_SAMPLES ? countDirty(block.asSlice(0, Math.min(request, checked))) : 0;
            held.add(block);
        }
        for (MemorySegment block : held.reversed()) {
            block.asSlice(0, Math.min(request, SOILED_BYTES)).fill((byte) 0xa5);
            Free.invoke(free, block);
        }
        return new Block(
                request, size, goodSize == null ? 0 : MallocGoodSize.invoke(goodSize, request), alignment, dirtyBytes);
    }

    private long countDirty(MemorySegment bytes) {
        if (LibC.memcmp(bytes, zeros, bytes.byteSize()) == 0) {
            return 0;
        }
        return LongStream.range(0, bytes.byteSize())
                .filter(at -> bytes.get(JAVA_BYTE, at) != 0)
                .count();
    }
}
