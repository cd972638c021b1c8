package dev.truesize.witness.live;

import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Conversation;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.ToolException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The profile of this machine's allocator. */
public final class HostAllocator {
    private static @Nullable Supplier<Optional<Allocator>> detection;

    private HostAllocator() {}

    /** Asks this JVM's, once. Empty if no profile fits. */
    public static synchronized Optional<Allocator> detected() {
        if (detection == null) {
            Host host = Host.current();
            detection = Parallel.start(() -> host.knownTarget()
                    .flatMap(target -> LiveHeap.ofProcess(host).detect(target)));
        }
        return detection.get();
    }

    /** Asks the parser's program, for a run that needs that anyway. Starting it is far quicker than a JVM's first native call. */
    public static Optional<Allocator> ofNewProcess(Toolchain toolchain) {
        List<String> command = new ArrayList<>(List.of(toolchain.parser().toString(), "--blocks"));
        Allocators.FINGERPRINT.forEach(request -> command.add(request.toString()));
        try (Conversation conversation = toolchain.workspace().converse(command)) {
            LongBuffer answers = conversation.exchange().asLongBuffer();
            long pageSize = answers.get();
            Map<Long, Long> blocks = new HashMap<>();
            Map<Long, Long> goodSizes = new HashMap<>();
            for (long request : Allocators.FINGERPRINT) {
                blocks.put(request, answers.get());
                goodSizes.put(request, answers.get());
            }
            return Allocators.detect(
                    request -> blocks.getOrDefault(request, 0L),
                    goodSizes.containsValue(0L) ? null : request -> goodSizes.getOrDefault(request, 0L),
                    toolchain.host().target(),
                    pageSize);
        } catch (Conversation.Ended e) {
            throw new ToolException("cannot ask the allocator for its sizes: " + e.getMessage(), e);
        }
    }
}
