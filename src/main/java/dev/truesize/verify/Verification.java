package dev.truesize.verify;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Recording;
import dev.truesize.evidence.Verdict;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.target.Abi;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The result of a verification. */
public record Verification(VerifyRequest request, List<TargetEvidence> targets, Verdict verdict) {
    public Verification {
        targets = List.copyOf(targets);
    }

    /** The figures of types, over all witnesses and targets. */
    public Comparison ofTypes() {
        return Comparison.sum(ran().map(Evidence.Ran::ofDistinctTypes).toList());
    }

    /** The figures of bare requests to allocators. */
    public Comparison ofAllocators() {
        return Comparison.sum(blocks().map(Evidence.OfAllocator::comparison).toList());
    }

    public Stream<Evidence.OfAllocator> blocks() {
        return ran().flatMap(ran -> Stream.ofNullable(ran.blocks()));
    }

    /** What the model predicted for each target, under the allocator that its blocks were compared with. */
    public List<Prediction> predictions() {
        return targets.stream()
                .map(target -> {
                    Optional<Allocator> allocator = target.ran().stream()
                            .flatMap(ran -> Stream.ofNullable(ran.blocks()))
                            .findFirst()
                            .map(Evidence.OfAllocator::expected)
                            .orElseGet(() -> Allocators.defaultFor(target.target()));
                    Abi abi = target.reading() == null
                            ? Abi.of(target.target())
                            : target.reading().abi();
                    return Prediction.of(
                            new Layouts(abi),
                            allocator.orElse(null),
                            target.declarations(),
                            request.subject().assumptions());
                })
                .toList();
    }

    /** Everything that was measured, labelled so that another machine can judge it. */
    public List<Recording> recordings() {
        return ran().flatMap(ran -> Stream.ofNullable(ran.recording())
                        .map(recording -> ran.blocks() == null
                                ? recording
                                : recording.with(
                                        RecordingLabels.ALLOCATOR, ran.blocks().detectedName())))
                .toList();
    }

    private Stream<Evidence.Ran> ran() {
        return targets.stream().flatMap(target -> target.ran().stream());
    }
}
