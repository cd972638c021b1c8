package dev.truesize.verify;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Evidence;
import dev.truesize.layout.ObjCClassLayouts;
import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.read.clang.MissingIncludeException;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The files under verification, as read for each target. */
public final class Sources {
    private final List<Target> targets;
    private final Map<Target, List<SourceReader.Reading>> readings = new ConcurrentHashMap<>();
    private final Map<Target, MissingIncludeException> unread = new ConcurrentHashMap<>();

    private Sources(List<Target> targets) {
        this.targets = targets;
    }

    /**
     * Reads every file for every target.
     *
     * @param insist whether the user named the targets. If not, one whose headers are missing is skipped
     */
    public static Sources read(
            Function<Target, List<Unit>> units,
            List<Target> targets,
            boolean insist,
            Selection selection,
            Toolchain toolchain,
            Consumer<String> progress) {
        Sources sources = new Sources(targets);
        Parallel.map(targets, target -> {
            try {
                sources.readings.put(
                        target, SourceReader.read(units.apply(target), target, selection, toolchain, progress));
            } catch (MissingIncludeException e) {
                sources.unread.put(target, e);
            }
            return target;
        });
        if (sources.readings.isEmpty() || (insist && !sources.unread.isEmpty())) {
            throw requireNonNull(sources.unread.get(targets.stream()
                    .filter(sources.unread::containsKey)
                    .findFirst()
                    .orElseThrow()));
        }
        SourceReader.requireMatches(selection, List.copyOf(sources.readings.values()));
        sources.requireSomething();
        return sources;
    }

    List<Target> targets() {
        return targets;
    }

    /** What was read for a target; nothing if its headers are missing. */
    public List<SourceReader.Reading> of(Target target) {
        return readings.getOrDefault(target, List.of());
    }

    public List<TargetVerdict> verifyEach(BiFunction<Target, List<SourceReader.Reading>, TargetVerdict> verify) {
        return Parallel.map(targets, target -> {
            MissingIncludeException missing = unread.get(target);
            return missing == null
                    ? verify.apply(target, of(target))
                    : TargetVerdict.unread(
                            target, String.valueOf(missing.getMessage()).replace("\n", ". "));
        });
    }

    /** What was predicted for each target, under the allocator that its witnesses found. */
    public List<Prediction> predictions(Verdict verdict, ObjCClassLayouts.Assumptions assumptions) {
        return verdict.targets().stream()
                .map(judged -> {
                    Target target = judged.target();
                    Optional<String> found = judged.ran().stream()
                            .map(Evidence.Ran::allocator)
                            .filter(Objects::nonNull)
                            .findFirst();
                    Optional<Allocator> allocator = found.isEmpty()
                            ? Allocators.defaultFor(target)
                            : found.filter(name -> !name.equals("unknown")).map(name -> Allocators.named(name, target));
                    return Prediction.of(target, allocator.orElse(null), SourceReader.merge(of(target)), assumptions);
                })
                .toList();
    }

    /** Comparing nothing must not look like a pass. */
    private void requireSomething() {
        List<SourceReader.Reading> read =
                targets.stream().flatMap(target -> of(target).stream()).toList();
        Declarations all = SourceReader.merge(read);
        if (all.isEmpty()) {
            throw new InputException(read.getFirst().compilation().unit().name() + ": nothing to verify: "
                    + (all.skipped().isEmpty()
                            ? "no struct, union or class is defined here. --all adds those of included headers"
                            : all.skipped().getFirst().name() + " is skipped: "
                                    + all.skipped().getFirst().reason()));
        }
    }
}
