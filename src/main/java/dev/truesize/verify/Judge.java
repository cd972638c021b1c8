package dev.truesize.verify;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.evidence.Recording;
import dev.truesize.witness.FfmWitness;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a witness measured into evidence, by comparing it with the prediction.
 *
 * @param namedAllocator the profile that the user asked for; null to detect one
 */
record Judge(Subject subject, @Nullable String namedAllocator) {
    Evidence.Ran ofJdk(boolean onHost) {
        Comparison comparison = Comparison.sum(subject.studies().stream()
                .map(study -> study.expectedOfJdk()
                        .against(new FfmWitness(study.prediction().layouts(), onHost)
                                .measure(study.prediction().declarations().records())))
                .toList());
        return new Evidence.Ran(
                EvidenceKind.FFM,
                "JDK " + Runtime.version().feature() + (onHost ? " and its linker" : ""),
                null,
                comparison,
                List.of(),
                null);
    }

    /** A recording holds figures from a compiler, blocks from an allocator, or both. */
    Evidence.Ran ofRecording(EvidenceKind kind, String witness, Recording recording, List<String> caveats) {
        return compare(kind, witness, subject.expectations(), recording, caveats, recording);
    }

    /** No compiler is involved here, so each record's request is the model's, and only its block is on trial. */
    Evidence.Ran ofLiveProcess(String witness, Recording heap, LiveObjects objects) {
        List<Expectation> expectations = new ArrayList<>(objects.expectations());
        Map<String, Figures> measured = new LinkedHashMap<>(objects.measured());
        for (Study study : subject.studies()) {
            Expectation records = study.ofRecords();
            Figures requested = new Figures();
            records.requests().forEach((type, request) -> requested.put(type, Quantity.SIZE, request));
            expectations.add(new Expectation(records.digest(), new Figures(), records.requests(), List.of()));
            measured.put(records.digest(), requested);
        }
        return compare(
                EvidenceKind.LIVE,
                witness,
                expectations,
                new Recording(Map.of(), measured, heap.heap()),
                objects.notes(),
                heap);
    }

    private Evidence.Ran compare(
            EvidenceKind kind,
            String witness,
            List<Expectation> expectations,
            Recording recording,
            List<String> caveats,
            Recording kept) {
        List<Comparison> parts = new ArrayList<>();
        List<String> notes = new ArrayList<>(caveats);
        HeapCheck heap = recording.heap().blocks().isEmpty()
                ? null
                : new HeapCheck(recording.heap(), subject.target(), namedAllocator);
        Set<String> done = new HashSet<>();
        for (Expectation expected : expectations) {
            Figures measured = recording.files().get(expected.digest());
            if (measured != null && done.add(expected.digest())) {
                parts.add(expected.against(measured));
                notes.addAll(expected.notes());
                if (heap != null) {
                    parts.add(heap.blocksOfTypes(expected.requests(), measured));
                }
            }
        }
        if (heap != null) {
            parts.add(heap.everyBlock());
            notes.addAll(heap.notes());
        }
        return new Evidence.Ran(
                kind,
                witness,
                heap == null ? null : heap.allocatorName(),
                Comparison.sum(parts),
                notes,
                kept.with(Recordings.labels(subject, kind)));
    }
}
