package dev.truesize.bench;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** One question, and how long the model and a native way take to answer it. */
public record Timing(String question, String rival, double modelNanos, double rivalNanos) {
    private static final long ROUND_NANOS = 50_000_000;
    private static final int ROUNDS = 5;

    /** Answers are added to this, so that the compiler cannot drop the work. */
    private static final AtomicLong SINK = new AtomicLong();

    public static List<Timing> run(Workloads workloads) {
        double layout = nanos(() -> workloads.layoutByModel().size());
        return List.of(
                new Timing(
                        "the block for a request",
                        "calloc, size and free",
                        nanos(workloads::blockByModel),
                        nanos(workloads::blockByAllocator)),
                new Timing(
                        "an 8-member struct",
                        "building its MemoryLayout",
                        layout,
                        nanos(() -> Workloads.layoutByJdk().byteSize())),
                new Timing("an 8-member struct", "compiling and running C", layout, nanos(workloads::sizeByHarness)));
    }

    public double ratio() {
        return rivalNanos / modelNanos;
    }

    /** The best of a few rounds, each with twice the calls of the last until it is long enough to time. */
    private static double nanos(LongSupplier work) {
        double best = Double.MAX_VALUE;
        long calls = 1;
        for (int rounds = 0; rounds < ROUNDS; ) {
            long sum = 0;
            long start = System.nanoTime();
            for (long call = 0; call < calls; call++) {
                sum += work.getAsLong();
            }
            long elapsed = System.nanoTime() - start;
            SINK.addAndGet(sum);
            if (elapsed < ROUND_NANOS) {
                calls *= 2;
            } else {
                best = Math.min(best, (double) elapsed / calls);
                rounds++;
            }
        }
        return best;
    }
}
