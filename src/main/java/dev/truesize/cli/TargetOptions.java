package dev.truesize.cli;

import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Host;
import dev.truesize.witness.live.HostAllocator;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose targets and an allocator. */
final class TargetOptions {
    @Option(
            names = "--target",
            paramLabel = "T",
            split = ",",
            completionCandidates = TargetNames.class,
            description = "A target, such as arm64-macos or a clang triple. Repeatable.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--allocator",
            paramLabel = "NAME",
            completionCandidates = AllocatorNames.class,
            description = "An allocator profile, such as xzone or glibc. Default: the target's own.")
    private @Nullable String allocator;

    boolean isDefault() {
        return names.isEmpty();
    }

    List<Target> targets(Supplier<List<Target>> byDefault) {
        List<Target> targets = names.isEmpty()
                ? byDefault.get()
                : names.stream().map(Targets::named).distinct().toList();
        if (allocator != null) {
            // A mistyped name is refused before the slow work starts.
            targets.forEach(target -> Allocators.named(allocator, target));
        }
        return targets;
    }

    @Nullable
    String allocatorName() {
        return allocator;
    }

    /** The one that was named, the one detected if the target is the host, or else the target's usual one. */
    Optional<Allocator> allocatorFor(Target target, Host host) {
        if (allocator != null) {
            return Optional.of(Allocators.named(allocator, target));
        }
        return host.is(target) ? HostAllocator.detected() : Allocators.defaultFor(target);
    }

    static final class TargetNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Targets.ALL.stream().map(Target::name).iterator();
        }
    }

    static final class AllocatorNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Allocators.all(Targets.ARM64_MACOS, 4096).stream()
                    .map(Allocator::name)
                    .iterator();
        }
    }
}
