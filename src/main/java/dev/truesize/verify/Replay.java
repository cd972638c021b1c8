package dev.truesize.verify;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Recording;
import dev.truesize.evidence.RecordingFormat;
import dev.truesize.input.Input;
import dev.truesize.input.SourceFile;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.InputException;
import dev.truesize.read.Reading;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.verify.expect.Judge;
import dev.truesize.verify.expect.TargetExpectations;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomSuite;
import dev.truesize.witness.RecordedWitness;
import dev.truesize.witness.question.FileQuestions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares recordings from any machine with today's model. */
final class Replay {
    private final VerifyRequest request;
    private final Map<Target, List<Entry>> byTarget = new LinkedHashMap<>();

    private record Entry(RecordedWitness witness, ObjCClassLayouts.Assumptions assumptions) {}

    /** What a prediction depends on, apart from the source. */
    private record Premises(Compiler compiler, ObjCClassLayouts.Assumptions assumptions) {}

    Replay(VerifyRequest request, List<Input.Text> files) {
        this.request = request;
        for (Input.Text file : files) {
            for (Recording recording : RecordingFormat.parse(file.text(), file.name())) {
                RecordedWitness witness = new RecordedWitness(file.name(), recording);
                try {
                    byTarget.computeIfAbsent(
                                    Targets.named(witness.about(RecordingLabels.TARGET)), _ -> new ArrayList<>())
                            .add(new Entry(witness, RecordingLabels.assumptions(recording.about())));
                } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    throw new InputException(file.name() + ": the recording is damaged: " + e.getMessage(), e);
                }
            }
        }
    }

    /** The targets that the request names, or else those of the recordings. */
    List<Target> targets() {
        List<Target> recorded =
                Targets.ALL.stream().filter(byTarget::containsKey).toList();
        List<Target> targets = request.subject().orTargets(recorded).targets();
        if (Collections.disjoint(targets, recorded)) {
            throw new InputException("nothing to compare: the recordings are for "
                    + recorded.stream().map(Target::name).collect(joining(", ")));
        }
        return targets;
    }

    /** The dialect of the generated source which the target's first recording was made from. */
    Dialect dialect(Target target) {
        return RecordingLabels.dialect(byTarget.getOrDefault(target, List.of()).stream()
                .findFirst()
                .map(entry -> entry.witness().recording().about())
                .orElse(Map.of()));
    }

    /** The first release read a database as if each of its files had been named, and so without the types of their headers. */
    boolean isOfFirstReleasesDatabase() {
        return byTarget.values().stream()
                .flatMap(List::stream)
                .allMatch(entry ->
                        entry.witness().about(RecordingLabels.SOURCES).matches("a compilation database( --.*)?"));
    }

    /** The suite as the release that made the recordings generated it. */
    RandomSuite asRecorded(RandomSuite asked) {
        return new RandomSuite(
                asked.count(),
                asked.seed(),
                byTarget.values().stream()
                        .flatMap(List::stream)
                        .noneMatch(entry -> RecordingLabels.namesDialect(
                                entry.witness().recording().about())));
    }

    /** The files that hold a recording for none of these targets. */
    List<String> unusedFiles(List<Target> targets) {
        Set<String> unused = new LinkedHashSet<>();
        byTarget.values()
                .forEach(entries ->
                        entries.forEach(entry -> unused.add(entry.witness().file())));
        targets.forEach(target -> byTarget.getOrDefault(target, List.of())
                .forEach(entry -> unused.remove(entry.witness().file())));
        return List.copyOf(unused);
    }

    /** The evidence of every recording for one target. */
    TargetEvidence judge(Reading reading) {
        Map<Premises, TargetExpectations> known = new LinkedHashMap<>();
        List<Evidence> evidence = new ArrayList<>();
        List<Compiler> compilers = new ArrayList<>();
        Map<Item, String> unasked = new LinkedHashMap<>();
        for (Entry entry : byTarget.getOrDefault(reading.target(), List.of())) {
            Function<Compiler, TargetExpectations> expectedOf = compiler -> known.computeIfAbsent(
                    new Premises(compiler, entry.assumptions()),
                    _ -> new TargetExpectations(reading, compiler, entry.assumptions()));
            Compiler compiler = entry.witness().possibleCompilers().getFirst();
            Evidence judged = judge(entry.witness(), expectedOf);
            evidence.add(judged);
            if (judged instanceof Evidence.Ran ran && !ran.types().isEmpty()) {
                compilers.add(compiler);
                unidentified(entry.witness(), reading, expectedOf.apply(compiler), ran)
                        .forEach(
                                item -> unasked.put(
                                        item,
                                        entry.witness().file()
                                                + " was made before recordings identified such types, so it may be of another definition; record it again"));
            }
        }
        if (evidence.isEmpty()) {
            evidence.add(new Evidence.Skipped(EvidenceKind.RECORDED, "no recording is for this target"));
        }
        known.values().stream().findFirst().ifPresent(expected -> unasked.putAll(expected.unasked(evidence)));
        return new TargetEvidence(reading.target(), reading, evidence, compilers, unasked, null);
    }

    /** The definitions that a recording has figures of, and matches by name alone. */
    private Stream<Item> unidentified(
            RecordedWitness witness, Reading reading, TargetExpectations expected, Evidence.Ran ran) {
        if (request.isOfFixedSource() && witness.about(RecordingLabels.SOURCES).equals(request.describeSources())) {
            return Stream.empty();
        }
        Set<String> keys = witness.recording().files().keySet();
        Set<String> recorded = expected.questions().files().stream()
                .filter(file -> keys.contains(file.digest()) || keys.contains(file.membersKey()))
                .map(FileQuestions::name)
                .collect(Collectors.toSet());
        List<SourceFile> files = reading.files().stream()
                .filter(file -> recorded.contains(file.name()))
                .toList();
        Set<Item> measured = ran.byType().keySet();
        return DefinitionDigests.unidentified(files, witness).stream()
                .filter(record -> measured.contains(Item.type(record.name(), record.location())))
                .map(record -> Item.partOf("the definition", record.name(), record.location()));
    }

    /** The compiler cannot be asked which rule it follows, so where its version does not tell, the recording has to. */
    private Evidence judge(RecordedWitness witness, Function<Compiler, TargetExpectations> expectedOf) {
        List<Compiler> compilers = witness.possibleCompilers();
        Evidence first = judge(witness, expectedOf.apply(compilers.getFirst()), List.of());
        if (compilers.size() == 1 || mismatches(first) == 0) {
            return first;
        }
        Evidence older = judge(
                witness,
                expectedOf.apply(compilers.getLast()),
                List.of("its compiler aligns a wide _BitInt to 8, as LLVM did before version 19"));
        return mismatches(older) < mismatches(first) ? older : first;
    }

    private Evidence judge(RecordedWitness witness, TargetExpectations expected, List<String> moreNotes) {
        Set<String> recorded = witness.recording().files().keySet();
        // A harness that measured no type leaves no digest to go by.
        boolean ofOthers = witness.wasExecuted()
                && recorded.isEmpty()
                && !witness.about(RecordingLabels.SOURCES).equals(request.describeSources());
        if (ofOthers || !expected.asks(recorded)) {
            throw new InputException(
                    "%s: the recording for %s is of other declarations. It was made from %s; replay it with the same files, flags and headers"
                            .formatted(
                                    witness.file(),
                                    expected.questions().target(),
                                    witness.about(RecordingLabels.SOURCES)));
        }
        Evidence evidence = new Judge(expected, request.subject().allocator())
                .judge(witness.kind(), witness.measure(expected.questions()));
        return evidence instanceof Evidence.Ran ran ? ran.withNotes(moreNotes) : evidence;
    }

    private static int mismatches(Evidence evidence) {
        return evidence instanceof Evidence.Ran ran
                ? ran.comparison().mismatches().size()
                : 0;
    }
}
