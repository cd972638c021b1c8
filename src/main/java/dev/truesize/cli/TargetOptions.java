package dev.truesize.cli;

import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that choose targets and an allocator. */
final class TargetOptions {
    private final Many<String> names;
    private final Single<String> allocator;

    TargetOptions(Options options) {
        names = options.repeated(
                "--target",
                "T",
                String.class,
                "A target, such as arm64-macos or a clang triple. Repeatable.",
                Options.COMMA_SEPARATED,
                option -> option.completionCandidates(
                        Targets.ALL.stream().map(Target::name).toList()));
        allocator = options.single(
                "--allocator",
                "NAME",
                String.class,
                "An allocator profile, such as xzone or glibc. Default: the target's own.",
                option -> option.completionCandidates(Allocators.all(Targets.ARM64_MACOS, 4096).stream()
                        .map(Allocator::name)
                        .toList()));
    }

    /** Empty if none is named. */
    List<Target> targets() {
        return names.get().stream().map(Targets::named).distinct().toList();
    }

    /** A mistyped name is refused here, before the slow work starts. */
    @Nullable
    String allocatorName() {
        return allocator.get() == null
                ? null
                : Allocators.named(allocator.get(), Targets.ARM64_MACOS).name();
    }
}
