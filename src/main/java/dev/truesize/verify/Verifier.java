package dev.truesize.verify;

import dev.truesize.clang.SourceReader;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Recording;
import dev.truesize.probe.CompiledWitness;
import dev.truesize.probe.ExecutedWitness;
import dev.truesize.probe.LiveHeap;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts the prediction for one target before every witness that this machine has.
 *
 * @param allocator the profile that the user asked for; null to detect one
 * @param progress told what is being done, from several threads
 */
public record Verifier(
        Toolchain toolchain,
        WitnessCompiler compiler,
        @Nullable String allocator,
        Consumer<String> progress) {

    public TargetVerdict verify(Target target, List<SourceReader.Reading> readings) {
        List<Study> studies = readings.stream().map(Study::new).toList();
        Judge judge = new Judge(target, studies, allocator);
        // The compiler and the harness work in other processes while this one consults the JDK.
        Supplier<List<Evidence>> fromCompiler = Parallel.start(() -> compileAndRun(judge));
        Evidence live = live(judge);
        progress.accept(target + ": building MemoryLayouts");
        Evidence jdk = judge.ofJdk(toolchain.host().is(target));

        List<Evidence> evidence = new ArrayList<>(List.of(jdk));
        evidence.addAll(fromCompiler.get());
        evidence.add(live);
        return TargetVerdict.of(target, SourceReader.merge(readings), evidence);
    }

    private List<Evidence> compileAndRun(Judge judge) {
        Target target = judge.target();
        WitnessCompiler forTarget = compiler.forTarget(target, toolchain).orElse(null);
        if (forTarget == null) {
            String reason = compiler.version() + " does not compile for " + target;
            return List.of(
                    new Evidence.Skipped(EvidenceKind.COMPILED, reason),
                    new Evidence.Skipped(EvidenceKind.EXECUTED, reason));
        }
        progress.accept(target + ": compiling");
        List<CompiledWitness.Compiled> compiled = Parallel.map(
                judge.studies(), study -> new CompiledWitness(forTarget, toolchain).compile(study.questions()));
        Map<String, Figures> files = new LinkedHashMap<>();
        compiled.forEach(file -> files.put(file.questions().digest(), file.figures()));
        Evidence read = judge.ofRecording(
                EvidenceKind.COMPILED, forTarget.version(), new Recording(Map.of(), files, Heap.NONE));
        return List.of(
                read,
                switch (Execution.of(target, toolchain)) {
                    case Execution.Impossible impossible ->
                        new Evidence.Skipped(EvidenceKind.EXECUTED, impossible.describe());
                    case Execution.Possible execution ->
                        execute(new ExecutedWitness(target, forTarget, execution, toolchain), compiled, judge);
                });
    }

    private Evidence execute(ExecutedWitness harness, List<CompiledWitness.Compiled> compiled, Judge judge) {
        progress.accept(
                judge.target() + ": running the harness " + harness.execution().describe());
        try {
            Supplier<Recording> heap = Parallel.start(harness::measureHeap);
            List<Recording> files = Parallel.map(compiled, harness::measure);
            return judge.ofRecording(
                    EvidenceKind.EXECUTED,
                    "the harness, run " + harness.execution().describe(),
                    files.stream().reduce(heap.get(), Recording::plus));
        } catch (ExecutedWitness.CannotLink e) {
            return new Evidence.Skipped(EvidenceKind.EXECUTED, String.valueOf(e.getMessage()));
        }
    }

    private Evidence live(Judge judge) {
        if (!toolchain.host().is(judge.target())) {
            return new Evidence.Skipped(EvidenceKind.LIVE, "the target is not this JVM's");
        }
        progress.accept(judge.target() + ": measuring this JVM's allocator");
        List<Long> requests = judge.studies().stream()
                .flatMap(study -> study.requests().values().stream())
                .toList();
        return judge.ofLiveHeap(
                LiveHeap.ofProcess(toolchain.host()).withSizeClasses().measure(requests));
    }
}
