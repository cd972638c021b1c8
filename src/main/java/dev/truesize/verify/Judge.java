package dev.truesize.verify;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Quantity;
import dev.truesize.evidence.Recording;
import dev.truesize.model.Range;
import dev.truesize.probe.FfmWitness;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a witness measured into evidence, by comparing it with the prediction.
 *
 * @param namedAllocator the profile that the user asked for; null to detect one
 */
record Judge(Target target, List<Study> studies, @Nullable String namedAllocator) {

    Evidence.Ran ofJdk(boolean onHost) {
        Comparison comparison = sum(study -> study.expectedOfJdk()
                .against(new FfmWitness(study.prediction().layouts(), onHost)
                        .measure(study.prediction().declarations().records())));
        return new Evidence.Ran(
                EvidenceKind.FFM,
                "JDK " + Runtime.version().feature() + (onHost ? " and its linker" : ""),
                null,
                comparison,
                List.of());
    }

    /** A recording holds figures from a compiler, blocks from an allocator, or both. */
    Evidence.Ran ofRecording(EvidenceKind kind, String witness, Recording recording) {
        Comparison comparison = Comparison.NOTHING;
        List<String> notes = new ArrayList<>();
        HeapCheck heap =
                recording.heap().blocks().isEmpty() ? null : new HeapCheck(recording.heap(), target, namedAllocator);
        for (Study study : studies) {
            Figures measured = recording.files().get(study.questions().digest());
            if (measured != null) {
                comparison = comparison.plus(study.expectedOfCompiler().against(measured));
                notes.addAll(study.notes());
                if (heap != null) {
                    comparison = comparison.plus(
                            heap.blocksOfTypes(study.requests(), type -> measured.get(Figure.of(type, Quantity.SIZE))));
                }
            }
        }
        if (heap == null) {
            return new Evidence.Ran(kind, witness, null, comparison, notes);
        }
        comparison = comparison.plus(heap.everyBlock());
        notes.addAll(heap.notes());
        return new Evidence.Ran(kind, witness, heap.allocatorName(), comparison, notes);
    }

    /** No compiler is involved here, so each type's request is the model's, and only its block is on trial. */
    Evidence.Ran ofLiveHeap(Heap measured) {
        HeapCheck heap = new HeapCheck(measured, target, namedAllocator);
        Comparison comparison = sum(study -> {
                    Map<String, Long> requests = study.requests();
                    return heap.blocksOfTypes(requests, type -> Range.of(requireNonNull(requests.get(type))));
                })
                .plus(heap.everyBlock());
        return new Evidence.Ran(EvidenceKind.LIVE, "this JVM", heap.allocatorName(), comparison, heap.notes());
    }

    private Comparison sum(Function<Study, Comparison> compare) {
        return studies.stream().map(compare).reduce(Comparison.NOTHING, Comparison::plus);
    }
}
