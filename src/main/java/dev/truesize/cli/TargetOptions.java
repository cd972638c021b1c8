package dev.truesize.cli;

import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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

    /** Empty if none is named. */
    List<Target> targets() {
        return names.stream().map(Targets::named).distinct().toList();
    }

    /** A mistyped name is refused here, before the slow work starts. */
    @Nullable
    String allocatorName() {
        return allocator == null
                ? null
                : Allocators.named(allocator, Targets.ARM64_MACOS).name();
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
