package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Recording;
import dev.truesize.toolchain.Parallel;
import dev.truesize.witness.ExecutedWitness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the harness for one target: on the allocator, on each file's records, and on the classes. */
final class HarnessRun {
    private final ExecutedWitness harness;
    private final Judge judge;
    private final @Nullable Path mallocLibrary;
    private final Supplier<Recording> heap;

    /** Starts on the allocator, which needs nothing of the user's. */
    HarnessRun(ExecutedWitness harness, Judge judge, @Nullable Path mallocLibrary) {
        this.harness = harness;
        this.judge = judge;
        this.mallocLibrary = mallocLibrary;
        this.heap = Parallel.start(() -> harness.measureHeap(mallocLibrary));
    }

    Evidence finish(CompilerRun compiled) {
        try {
            List<Study> withRecords = judge.subject().studies().stream()
                    .filter(study -> !study.questions().records().isEmpty())
                    .filter(study ->
                            harness.compiler().isClang() || !study.standalone().needsClang())
                    .toList();
            List<Recording> parts = new ArrayList<>(Parallel.map(
                    withRecords,
                    study -> compiled.linkableTable(study)
                            .map(table -> harness.measure(table, mallocLibrary))
                            .orElseGet(() -> harness.measure(study.standalone(), mallocLibrary))));
            List<String> notes = new ArrayList<>(judge.subject().objects().notes());
            Optional<Recording> objects = measureClasses(notes);
            objects.ifPresent(parts::add);
            Recording all = parts.stream().reduce(heap.get(), Recording::plus);
            if (parts.isEmpty()) {
                return new Evidence.Skipped(
                        EvidenceKind.EXECUTED,
                        notes.isEmpty() ? "there was nothing for it to compare" : String.join("; ", notes));
            }
            String runtime = objects.isEmpty()
                    ? ""
                    : harness.target().os().isApple() ? ", with Apple's runtime" : ", with GNU's runtime";
            return judge.ofRecording(
                    EvidenceKind.EXECUTED,
                    "the harness, run " + harness.execution().describe() + runtime
                            + (mallocLibrary == null ? "" : ", on " + mallocLibrary.getFileName()),
                    all,
                    notes);
        } catch (ExecutedWitness.CannotLink e) {
            return new Evidence.Skipped(EvidenceKind.EXECUTED, String.valueOf(e.getMessage()));
        }
    }

    private Optional<Recording> measureClasses(List<String> notes) {
        ObjectStudy objects = judge.subject().objects();
        if (objects.questions().isEmpty()) {
            return Optional.empty();
        }
        try {
            if (mallocLibrary == null) {
                return Optional.of(harness.measure(objects.questions(), objects.extraBytes()));
            }
            notes.add("left out the classes: their runtime allocates with the system's malloc");
        } catch (ExecutedWitness.CannotLink e) {
            notes.add("left out the classes: " + e.getMessage());
        }
        return Optional.empty();
    }
}
