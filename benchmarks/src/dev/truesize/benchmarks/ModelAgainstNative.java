package dev.truesize.benchmarks;

import dev.truesize.bench.Workloads;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.time.Duration;
import java.util.Map;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The model against the allocator, the JDK and the harness. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class ModelAgainstNative {
    private Workspace workspace;
    private Workloads sides;

    @Setup
    public void open() {
        workspace = new Workspace(Host.current(), Duration.ofMinutes(1));
        sides = new Workloads(new Toolchain(workspace, Map.of()));
        long size = sides.sizeByHarness();
        if (sides.layoutByModel().size() != size || Workloads.layoutByJdk().byteSize() != size) {
            throw new IllegalStateException("the contenders do not lay out the same record");
        }
    }

    @TearDown
    public void close() {
        workspace.close();
    }

    @Benchmark
    public long blockByModel() {
        return sides.blockByModel();
    }

    @Benchmark
    public long blockByAllocator() {
        return sides.blockByAllocator();
    }

    @Benchmark
    public Object layoutByModel() {
        return sides.layoutByModel();
    }

    @Benchmark
    public Object layoutByJdk() {
        return Workloads.layoutByJdk();
    }

    @Benchmark
    public long layoutByHarness() {
        return sides.sizeByHarness();
    }
}
