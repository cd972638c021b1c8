package dev.truesize.benchmarks;

import dev.truesize.NativeLayout;
import dev.truesize.NativeRecord;
import dev.truesize.NativeType;
import dev.truesize.toolchain.process.Host;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What a layout costs the program that reads it. Times are for one read, or for one element. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class MemoryAccess {
    /** Few enough to stay in the first-level cache, a stride apart that is a whole line on every target. */
    private static final int READS = 64;

    private static final long STRIDE = 256;

    /** Enough to outgrow the caches. */
    private static final int ELEMENTS = 1 << 23;

    /** Where each value lies in its stride: aligned, one byte on as in a packed struct, and across two lines. */
    private static final long ALIGNED = 8;

    private static final long PACKED = 17;
    private static final long STRADDLING = 124;

    private static final NativeLayout PADDED = onHost(NativeRecord.struct("padded")
            .member("a", NativeType.CHAR)
            .member("value", NativeType.LONG_LONG)
            .member("b", NativeType.CHAR));
    private static final NativeLayout REORDERED = onHost(NativeRecord.struct("reordered")
            .member("value", NativeType.LONG_LONG)
            .member("a", NativeType.CHAR)
            .member("b", NativeType.CHAR));

    private MemorySegment chains;
    private MemorySegment array;

    @Setup
    public void fill() {
        chains = Arena.ofAuto().allocate(READS * STRIDE, STRIDE);
        for (long offset : List.of(ALIGNED, PACKED, STRADDLING)) {
            for (long i = 0; i < READS; i++) {
                chains.set(ValueLayout.JAVA_LONG_UNALIGNED, i * STRIDE + offset, (i + 1) % READS * STRIDE + offset);
            }
        }
        array = Arena.ofAuto().allocate(ELEMENTS * PADDED.byteSize(), STRIDE).fill((byte) 1);
    }

    @Benchmark
    @OperationsPerInvocation(READS)
    public long readAligned() {
        return follow(ALIGNED);
    }

    @Benchmark
    @OperationsPerInvocation(READS)
    public long readPacked() {
        return follow(PACKED);
    }

    @Benchmark
    @OperationsPerInvocation(READS)
    public long readStraddling() {
        return follow(STRADDLING);
    }

    @Benchmark
    @OperationsPerInvocation(ELEMENTS)
    public long scanPadded() {
        return scan(PADDED);
    }

    @Benchmark
    @OperationsPerInvocation(ELEMENTS)
    public long scanReordered() {
        return scan(REORDERED);
    }

    /** Each read gives the place of the next, so that none overlaps another. */
    private long follow(long start) {
        long at = start;
        for (int i = 0; i < READS; i++) {
            at = chains.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
        }
        return at;
    }

    private long scan(NativeLayout element) {
        long sum = 0;
        long stride = element.byteSize();
        for (long at = element.bitOffset("value") / Byte.SIZE; at < ELEMENTS * stride; at += stride) {
            sum += array.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
        }
        return sum;
    }

    private static NativeLayout onHost(NativeRecord record) {
        return record.on(Host.current().target().name());
    }
}
