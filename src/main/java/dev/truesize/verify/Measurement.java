package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.predict.Predictor;
import dev.truesize.read.Reading;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.verify.expect.Judge;
import dev.truesize.verify.expect.TargetExpectations;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomSuite;
import dev.truesize.witness.CompiledWitness;
import dev.truesize.witness.Testimony;
import dev.truesize.witness.Witness;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Puts the prediction for one target before every witness that this machine has. */
final class Measurement {
    private final VerifyRequest request;
    private final VerifyRequest.Here here;
    private final Toolchain toolchain;
    private final Consumer<String> progress;
    private final WitnessCompiler compiler;

    Measurement(VerifyRequest request, VerifyRequest.Here here, Toolchain toolchain, Consumer<String> progress) {
        this.request = request;
        this.here = here;
        this.toolchain = toolchain;
        this.progress = progress;
        this.compiler = here.compiler() == null
                ? WitnessCompiler.standard(toolchain)
                : WitnessCompiler.named(here.compiler(), toolchain);
    }

    /** Those that the request names, or else the usual ones. */
    List<Target> targets() {
        return request.subject()
                .orTargets(
                        here.mallocLibrary() == null
                                ? Targets.MAIN
                                : List.of(toolchain.host().target()))
                .targets();
    }

    /** Of generated source, which the parser and the witness both have to take. */
    Dialect dialect() {
        return compiler.isClang()
                ? RandomSuite.dialectFor(List.of(toolchain.clang().executable(), compiler.executable()), toolchain)
                : Dialect.GCC;
    }

    TargetEvidence measure(Reading reading) {
        return measure(reading, _ -> true);
    }

    /** The witnesses work side by side, most of them in other processes. */
    TargetEvidence measure(Reading reading, Predicate<EvidenceKind> wanted) {
        TargetExpectations expected = new TargetExpectations(
                reading,
                rulesOfWitness(reading),
                Predictor.complete(request.subject().assumptions(), reading, toolchain.host()));
        progress.accept(reading.target() + ": asking the witnesses");
        List<Supplier<Evidence>> started = Witness.onThisMachine(compiler, here.mallocLibrary(), toolchain).stream()
                .filter(witness -> wanted.test(witness.kind()))
                .map(witness -> Parallel.start(() -> hear(witness, expected)))
                .toList();
        List<Evidence> evidence = started.stream().map(Supplier::get).toList();
        return new TargetEvidence(
                reading.target(), reading, withSecondOpinion(evidence, expected), expected.unasked(evidence), null);
    }

    private Evidence hear(Witness witness, TargetExpectations expected) {
        Evidence evidence = new Judge(expected, request.subject().allocator())
                .judge(witness.kind(), witness.measure(expected.questions()));
        return evidence instanceof Evidence.Ran ran
                ? ran.withLabels(RecordingLabels.of(expected, witness.kind(), request, this::dialect))
                : evidence;
    }

    /** Another clang may be older or newer than the one that parsed. */
    private Compiler rulesOfWitness(Reading reading) {
        return here.compiler() != null && compiler.isClang()
                ? toolchain
                        .rules()
                        .ask(compiler.executable(), reading.abi(), List.of())
                        .compiler()
                : reading.abi().compiler();
    }

    private List<Evidence> withSecondOpinion(List<Evidence> evidence, TargetExpectations expected) {
        for (Evidence one : evidence) {
            if (!compiler.isClang()
                    && one instanceof Evidence.Ran ran
                    && ran.kind() == EvidenceKind.COMPILED
                    && !ran.comparison().mismatches().isEmpty()
                    && new CompiledWitness(WitnessCompiler.standard(toolchain), toolchain).measure(expected.questions())
                            instanceof Testimony.Given clang) {
                return evidence.stream()
                        .map(new SecondOpinion(ran.witness(), clang)::explain)
                        .toList();
            }
        }
        return evidence;
    }
}
