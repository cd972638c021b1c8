package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Recording;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Unit;
import dev.truesize.witness.CompiledWitness;
import dev.truesize.witness.question.Questions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** Has one compiler compile every file for one target. */
final class CompilerRun {
    private final Judge judge;
    private final CompiledWitness witness;
    private final Map<String, Figures> figures = new ConcurrentHashMap<>();
    private final Map<String, CompiledWitness.Compiled> tables = new ConcurrentHashMap<>();
    private final Set<String> notes = new ConcurrentSkipListSet<>();

    CompilerRun(CompiledWitness witness, Judge judge) {
        this.judge = judge;
        this.witness = witness;
        Parallel.map(judge.subject().studies(), this::compile);
    }

    Evidence.Ran evidence() {
        String version = witness.compiler().version();
        Recording recording = new Recording(witness.toolchain().host().description(), new TreeMap<>(figures), Heap.NONE)
                .with("compiler", version);
        return judge.ofRecording(EvidenceKind.COMPILED, version, recording, List.copyOf(notes));
    }

    /** The compiled table of a file's records, unless the harness cannot be linked with it. */
    Optional<CompiledWitness.Compiled> linkableTable(Study study) {
        return Optional.ofNullable(tables.get(study.questions().digest()))
                .filter(table ->
                        !table.questions().compilation().unit().language().isObjC());
    }

    private Study compile(Study study) {
        Questions questions = study.questions();
        Unit unit = questions.compilation().unit();
        if (unit.language().isObjC() && !witness.compiler().isClang()) {
            notes.add("left out " + unit.name() + ": only clang compiles Apple's Objective-C");
            return study;
        }
        if (!witness.compiler().isClang() && study.standalone().needsClang()) {
            notes.add("left out " + unit.name() + ": only clang has _BitInt on every target");
            return study;
        }
        if (!questions.records().isEmpty()) {
            CompiledWitness.Compiled table = witness.compile(questions);
            tables.put(questions.digest(), table);
            figures.put(questions.digest(), table.figures());
        }
        if (!study.ofClasses().figures().asMap().isEmpty()) {
            figures.put(study.ofClasses().digest(), witness.emitClasses(questions.compilation()));
        }
        return study;
    }
}
