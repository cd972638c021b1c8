package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Recording;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.Host;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.witness.CompiledWitness;
import dev.truesize.witness.ExecutedWitness;
import dev.truesize.witness.live.LiveHeap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Puts the prediction for one target before every witness that this machine has.
 *
 * @param progress told what is being done, from several threads
 */
public record Verifier(Toolchain toolchain, WitnessCompiler compiler, Settings settings, Consumer<String> progress) {
    public TargetVerdict verify(Target target, List<SourceReader.Reading> readings) {
        Subject subject = Subject.of(target, readings, settings.assumptions(), toolchain.host());
        Judge judge = new Judge(subject, settings.allocator());
        // The compiler and the harness work in other processes while this one consults the JDK.
        Supplier<List<Evidence>> fromCompiler = Parallel.start(() -> compileAndRun(judge));
        Evidence live = live(judge);
        progress.accept(target + ": building MemoryLayouts");
        List<Evidence> evidence =
                new ArrayList<>(List.of(judge.ofJdk(toolchain.host().is(target))));
        evidence.addAll(fromCompiler.get());
        evidence.add(live);
        return TargetVerdict.of(target, subject.whole().declarations(), evidence);
    }

    /** What one kind of witness says. */
    Evidence ask(EvidenceKind kind, Target target, List<SourceReader.Reading> readings) {
        Judge judge =
                new Judge(Subject.of(target, readings, settings.assumptions(), toolchain.host()), settings.allocator());
        return switch (kind) {
            case FFM -> judge.ofJdk(toolchain.host().is(target));
            case COMPILED ->
                compile(compiler.forTarget(target, toolchain).orElseThrow(), judge)
                        .evidence();
            case EXECUTED -> compileAndRun(judge).getLast();
            case LIVE -> live(judge);
            case RECORDED -> throw new IllegalArgumentException("a recording cannot be asked");
        };
    }

    private CompilerRun compile(WitnessCompiler witness, Judge judge) {
        return new CompilerRun(new CompiledWitness(witness, toolchain), judge);
    }

    private List<Evidence> compileAndRun(Judge judge) {
        Target target = judge.subject().target();
        WitnessCompiler forTarget = compiler.forTarget(target, toolchain).orElse(null);
        if (forTarget == null) {
            String reason = compiler.version() + " does not compile for " + target;
            return List.of(
                    new Evidence.Skipped(EvidenceKind.COMPILED, reason),
                    new Evidence.Skipped(EvidenceKind.EXECUTED, reason));
        }
        Execution execution = Execution.of(target, toolchain);
        HarnessRun harness = execution instanceof Execution.Possible possible
                ? new HarnessRun(
                        new ExecutedWitness(target, forTarget, possible, toolchain), judge, settings.mallocLibrary())
                : null;
        progress.accept(target + ": compiling");
        CompilerRun compiled = compile(forTarget, judge);
        Evidence.Ran read = compiled.evidence();
        progress.accept(target + ": running the harness");
        List<Evidence> evidence = List.of(
                read,
                harness == null
                        ? new Evidence.Skipped(EvidenceKind.EXECUTED, execution.describe())
                        : harness.finish(compiled));
        if (forTarget.isClang() || read.comparison().mismatches().isEmpty()) {
            return evidence;
        }
        SecondOpinion clang = new SecondOpinion(
                forTarget.version(),
                compile(WitnessCompiler.standard(toolchain), judge).evidence());
        return evidence.stream().map(clang::explain).toList();
    }

    private Evidence live(Judge judge) {
        Subject subject = judge.subject();
        Host host = toolchain.host();
        if (!host.is(subject.target())) {
            return new Evidence.Skipped(EvidenceKind.LIVE, "the target is not this JVM's");
        }
        if (settings.mallocLibrary() != null) {
            return new Evidence.Skipped(EvidenceKind.LIVE, "this JVM does not allocate with that library");
        }
        progress.accept(subject.target() + ": measuring this JVM's allocator");
        List<Long> requests = subject.studies().stream()
                .flatMap(study -> study.ofRecords().requests().values().stream())
                .toList();
        Heap heap = LiveHeap.ofProcess(host).withSizeClasses().measure(requests);
        LiveObjects objects = new LiveObjects(subject.whole(), host);
        String runtime =
                objects.measured().isEmpty() ? "" : host.isMac() ? ", with Apple's runtime" : ", with GNU's runtime";
        return judge.ofLiveProcess("this JVM" + runtime, new Recording(host.description(), Map.of(), heap), objects);
    }
}
