package dev.truesize.witness;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Recording;
import dev.truesize.model.NamedRecord;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.witness.harness.TableCompiler;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.Questions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** Compiles each file with a table of its figures, and reads the answers from the object code. */
public final class CompiledWitness implements Witness {
    private final WitnessCompiler compiler;
    private final Toolchain toolchain;
    private final Map<Target, Optional<TableCompiler>> byTarget = new ConcurrentHashMap<>();

    public CompiledWitness(WitnessCompiler compiler, Toolchain toolchain) {
        this.compiler = compiler;
        this.toolchain = toolchain;
    }

    @Override
    public EvidenceKind kind() {
        return EvidenceKind.COMPILED;
    }

    @Override
    public Testimony measure(Questions questions) {
        TableCompiler tables = tablesFor(questions.target()).orElse(null);
        if (tables == null) {
            return cannotCompile(questions.target());
        }
        Map<String, Figures> answers = new ConcurrentSkipListMap<>();
        Set<String> notes = new ConcurrentSkipListSet<>();
        Parallel.map(questions.files(), file -> {
            tables.obstacle(file)
                    .ifPresentOrElse(
                            reason -> notes.add("left out " + file.name() + ": " + reason),
                            () -> compile(file, tables, answers));
            if (file.declared().stream().anyMatch(record -> record.role() == NamedRecord.Role.LOCAL)) {
                notes.add("measured copies of the types inside functions, as truesize read them");
            }
            return file;
        });
        String version = tables.compiler().version();
        Recording recording =
                new Recording(toolchain.host().description(), answers, Heap.NONE).with("compiler", version);
        return new Testimony.Given(version, recording, List.copyOf(notes), recording);
    }

    /** The harness links the same object files. Empty if the compiler does not build for the target. */
    Optional<TableCompiler> tablesFor(Target target) {
        return byTarget.computeIfAbsent(
                target, _ -> compiler.forTarget(target, toolchain).map(found -> new TableCompiler(found, toolchain)));
    }

    Testimony cannotCompile(Target target) {
        return new Testimony.Absent(compiler.whyNotFor(target));
    }

    private static void compile(FileQuestions file, TableCompiler tables, Map<String, Figures> answers) {
        if (!file.records().isEmpty()) {
            answers.put(file.digest(), tables.compile(file).figures());
        }
        if (!file.classes().isEmpty()) {
            answers.put(file.basesKey(), tables.compile(file).dumps().bases());
            answers.put(file.membersKey(), tables.compile(file).dumps().members());
        }
        if (file.classesDigest() != null) {
            answers.put(file.classesDigest(), tables.emitClasses(file.compilation()));
        }
    }
}
