package dev.truesize.witness;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Recording;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.witness.harness.Harness;
import dev.truesize.witness.harness.StandaloneRecords;
import dev.truesize.witness.harness.TableCompiler;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.Questions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the harness in {@code native/}: on the allocator, on each file's records, and on the classes. */
final class ExecutedWitness implements Witness {
    private final CompiledWitness compiled;
    private final @Nullable Path mallocLibrary;
    private final Toolchain toolchain;

    ExecutedWitness(CompiledWitness compiled, @Nullable Path mallocLibrary, Toolchain toolchain) {
        this.compiled = compiled;
        this.mallocLibrary = mallocLibrary;
        this.toolchain = toolchain;
    }

    @Override
    public EvidenceKind kind() {
        return EvidenceKind.EXECUTED;
    }

    @Override
    public Testimony measure(Questions questions) {
        Target target = questions.target();
        TableCompiler tables = compiled.tablesFor(target).orElse(null);
        if (tables == null) {
            return compiled.cannotCompile(target);
        }
        Execution execution = Execution.of(target, toolchain);
        if (!(execution instanceof Execution.Possible possible)) {
            return new Testimony.Absent(execution.describe());
        }
        try {
            return run(new Harness(target, tables.compiler(), possible, toolchain), tables, questions);
        } catch (Harness.CannotLink e) {
            return new Testimony.Absent(String.valueOf(e.getMessage()));
        }
    }

    private Testimony run(Harness harness, TableCompiler tables, Questions questions) {
        Supplier<Recording> heap = Parallel.start(() -> harness.measureHeap(mallocLibrary));
        List<FileQuestions> files = questions.files().stream()
                .filter(file -> !file.records().isEmpty()
                        && (tables.obstacle(file).isEmpty()
                                || (isRestated(file)
                                        && !StandaloneRecords.of(file).needsClang())))
                .toList();
        List<Recording> parts = new ArrayList<>(Parallel.map(
                files,
                file -> isRestated(file)
                        ? harness.measure(StandaloneRecords.of(file), mallocLibrary)
                        : harness.measure(tables.compile(file), mallocLibrary)));
        List<String> notes = new ArrayList<>(questions.classes().leftOut());
        Optional<Recording> objects = measureClasses(harness, questions, notes);
        objects.ifPresent(parts::add);
        Recording all = parts.stream().reduce(heap.get(), Recording::plus);
        if (parts.isEmpty()) {
            return new Testimony.Absent(
                    notes.isEmpty() ? "there was nothing for it to compare" : String.join("; ", notes));
        }
        files.stream()
                .filter(ExecutedWitness::isRestated)
                .forEach(file -> notes.add(
                        "the harness restates the records of " + file.name() + " in C, as truesize read them"));
        String runtime = objects.isEmpty()
                ? ""
                : harness.target().os().isApple() ? ", with Apple's runtime" : ", with GNU's runtime";
        return new Testimony.Given(
                "the harness, run " + harness.execution().describe() + runtime
                        + (mallocLibrary == null ? "" : ", on " + mallocLibrary.getFileName()),
                all,
                notes,
                all);
    }

    /** An Objective-C object file would need the user's own libraries to link. */
    private static boolean isRestated(FileQuestions file) {
        return file.compilation().unit().language().isObjC();
    }

    private Optional<Recording> measureClasses(Harness harness, Questions questions, List<String> notes) {
        if (questions.classes().questions().isEmpty()) {
            return Optional.empty();
        }
        try {
            if (mallocLibrary == null) {
                return Optional.of(harness.measure(questions.classes().questions(), questions.extraBytes()));
            }
            notes.add("left out the classes: their runtime allocates with the system's malloc");
        } catch (Harness.CannotLink e) {
            notes.add("left out the classes: " + e.getMessage());
        }
        return Optional.empty();
    }
}
