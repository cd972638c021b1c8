package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Item;
import dev.truesize.model.InputException;
import dev.truesize.predict.Predictor;
import dev.truesize.read.Reading;
import dev.truesize.target.Abi;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.verify.expect.Judge;
import dev.truesize.verify.expect.TargetExpectations;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomSuite;
import dev.truesize.witness.Witness;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Puts the prediction for one target before every witness that this machine has. */
final class Measurement {
    private final VerifyRequest request;
    private final VerifyRequest.Here here;
    private final Toolchain toolchain;
    private final Consumer<String> progress;
    private final Supplier<WitnessCompiler> compiler;

    Measurement(VerifyRequest request, VerifyRequest.Here here, Toolchain toolchain, Consumer<String> progress) {
        this.request = request;
        this.here = here;
        this.toolchain = toolchain;
        this.progress = progress;
        // A compiler takes a while to say which it is, and the source can be read meanwhile.
        this.compiler = Parallel.start(this::chooseCompiler);
    }

    private WitnessCompiler chooseCompiler() {
        Compiler.Family asked = request.subject().source().compiler();
        WitnessCompiler chosen = here.compiler() != null
                ? WitnessCompiler.named(here.compiler(), toolchain)
                : asked == Compiler.Family.GCC
                        ? WitnessCompiler.named("gcc", toolchain)
                        : WitnessCompiler.standard(toolchain);
        if (asked != null && chosen.isClang() == (asked == Compiler.Family.GCC)) {
            throw new InputException("--compiler asks for " + asked.title() + "'s rules, and the witness is "
                    + chosen.version() + ". Leave one of them out, or name another with --cc");
        }
        return chosen;
    }

    /** The targets that the request names, or else the default ones. */
    List<Target> targets() {
        return request.subject()
                .orTargets(
                        here.mallocLibrary() == null
                                ? Targets.MAIN
                                : List.of(toolchain.host().target()))
                .targets();
    }

    /** The dialect of generated source that both the parser and the witness accept. */
    Dialect dialect() {
        return compiler.get().isClang()
                ? RandomSuite.dialectFor(
                        List.of(toolchain.clang().executable(), compiler.get().executable()), toolchain)
                : Dialect.GCC;
    }

    TargetEvidence measure(Reading reading) {
        return measure(reading, _ -> true);
    }

    /** The witnesses work side by side, most of them in other processes. */
    TargetEvidence measure(Reading reading, Predicate<EvidenceKind> wanted) {
        WitnessCompiler chosen = witnessFor(reading);
        TargetExpectations expected = new TargetExpectations(
                reading,
                rulesOf(chosen, reading),
                Predictor.complete(request.subject().assumptions(), reading, toolchain.host()));
        progress.accept(reading.target() + ": asking the witnesses");
        List<Witness> witnesses = Witness.onThisMachine(chosen, here.mallocLibrary(), toolchain).stream()
                .filter(witness -> wanted.test(witness.kind()))
                .toList();
        List<Evidence> evidence = Parallel.map(witnesses, witness -> hear(witness, reading, expected)).stream()
                .sorted(Comparator.comparing(Evidence::kind))
                .toList();
        Map<Item, String> unasked = new LinkedHashMap<>(expected.unasked(evidence));
        if (reading.abi().isGcc() && chosen.isClang() && here.compiler() == null) {
            unasked.put(
                    Item.of(Item.Kind.EVIDENCE, "GCC's layouts"),
                    "the project is built with GCC, but none for this target is installed, so clang's were verified");
        }
        return new TargetEvidence(
                reading.target(),
                reading.withAbi(reading.abi().withCompiler(rulesOf(chosen, reading))),
                evidence,
                List.of(rulesOf(chosen, reading)),
                unasked,
                null);
    }

    private Evidence hear(Witness witness, Reading reading, TargetExpectations expected) {
        Evidence evidence = new Judge(expected, request.subject().allocator())
                .judge(witness.kind(), witness.measure(expected.questions()));
        return evidence instanceof Evidence.Ran ran
                ? ran.withLabels(RecordingLabels.of(reading, expected, witness.kind(), request, this::dialect))
                : evidence;
    }

    /** A project that is built with GCC is put before GCC. */
    private WitnessCompiler witnessFor(Reading reading) {
        return here.compiler() == null
                        && compiler.get().isClang()
                        && reading.abi().isGcc()
                ? toolchain
                        .host()
                        .program("gcc")
                        .map(_ -> WitnessCompiler.named("gcc", toolchain))
                        .flatMap(gcc -> gcc.forTarget(reading.target(), toolchain))
                        .orElseGet(compiler)
                : compiler.get();
    }

    /** Another clang may be older or newer than the one that parsed. */
    private Compiler rulesOf(WitnessCompiler witness, Reading reading) {
        Abi abi = reading.abi()
                .withFamily(
                        witness.isClang() || !reading.target().hasGcc() ? Compiler.Family.CLANG : Compiler.Family.GCC);
        return here.compiler() != null && witness.isClang()
                ? toolchain.rules().ask(witness.executable(), abi, List.of()).compiler()
                : abi.compiler();
    }
}
