package dev.truesize.witness.live;

import static java.util.Objects.requireNonNull;

import dev.truesize.malloc.Allocator;
import dev.truesize.toolchain.Host;
import dev.truesize.toolchain.Parallel;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The profile of this process's allocator, detected once. */
public final class HostAllocator {
    private static @Nullable Supplier<Optional<Allocator>> detection;

    private HostAllocator() {}

    /** A JVM's first native call is slow to link, so a program gains by calling this before it reads its arguments. */
    public static synchronized void startDetecting() {
        if (detection == null) {
            Host host = Host.current();
            detection = Parallel.start(() -> host.knownTarget()
                    .flatMap(target -> LiveHeap.ofProcess(host).detect(target)));
        }
    }

    /** Empty if no profile fits. */
    public static synchronized Optional<Allocator> detected() {
        startDetecting();
        return requireNonNull(detection).get();
    }
}
