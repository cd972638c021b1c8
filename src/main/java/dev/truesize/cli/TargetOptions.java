package dev.truesize.cli;

import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that choose targets and an allocator. */
final class TargetOptions {
    private final List<String> names = new ArrayList<>();
    private @Nullable String allocator;

    void declare(Options options) {
        options.repeated(
                        "--target",
                        "T",
                        String.class,
                        names::addAll,
                        "A target, such as arm64-macos or a clang triple. Repeatable.")
                .splitRegex(",")
                .completionCandidates(Targets.ALL.stream().map(Target::name).toList());
        options.single(
                        "--allocator",
                        "NAME",
                        String.class,
                        given -> allocator = given,
                        "An allocator profile, such as xzone or glibc. Default: the target's own.")
                .completionCandidates(() -> Allocators.all(Targets.ARM64_MACOS, 4096).stream()
                        .map(Allocator::name)
                        .iterator());
    }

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
}
