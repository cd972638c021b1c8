package dev.truesize.benchmarks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.truesize.benchmarks.sample.Libc;
import dev.truesize.benchmarks.sample.Sample;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What {@code generate} writes for {@code sample.h}, against FFM as one would write it by hand for a 64-bit machine. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@SuppressWarnings("restricted")
public class GeneratedBindings {
    private static final long COUNT = 4;
    private static final long WEIGHT = 8;
    private static final long NAME = 16;

    private static final AddressLayout TEXT =
            ADDRESS.withTargetLayout(MemoryLayout.sequenceLayout(Long.MAX_VALUE, JAVA_BYTE));
    private static final MethodHandle ABS = link("abs", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
    private static final MethodHandle STRCHR = link("strchr", FunctionDescriptor.of(TEXT, ADDRESS, JAVA_INT));

    private MemorySegment sample;
    private MemorySegment text;
    private int number;

    @Setup
    public void fill() {
        Arena arena = Arena.global();
        number = -7;
        text = arena.allocateFrom("truesize");
        sample = Sample.allocate(arena);
        Sample.name(sample, text);
    }

    @Benchmark
    public int callByHand() throws Throwable {
        return (int) ABS.invokeExact(number);
    }

    @Benchmark
    public int callGenerated() {
        return Libc.abs(number);
    }

    @Benchmark
    public byte callWithPointersByHand() throws Throwable {
        return ((MemorySegment) STRCHR.invokeExact(text, (int) 's')).get(JAVA_BYTE, 0);
    }

    @Benchmark
    public byte callWithPointersGenerated() {
        return Libc.strchr(text, 's').get(JAVA_BYTE, 0);
    }

    @Benchmark
    public int getByHand() {
        return sample.get(JAVA_INT, COUNT);
    }

    @Benchmark
    public int getGenerated() {
        return Sample.count(sample);
    }

    @Benchmark
    public byte getPointerByHand() {
        return sample.get(TEXT, NAME).get(JAVA_BYTE, 0);
    }

    @Benchmark
    public byte getPointerGenerated() {
        return Sample.name(sample).get(JAVA_BYTE, 0);
    }

    @Benchmark
    public void setByHand() {
        sample.set(JAVA_DOUBLE, WEIGHT, number);
    }

    @Benchmark
    public void setGenerated() {
        Sample.weight(sample, number);
    }

    private static MethodHandle link(String symbol, FunctionDescriptor function) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(symbol), function);
    }
}
