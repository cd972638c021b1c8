package dev.truesize.verify;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.verify.random.RandomSuite;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to verify, and on which evidence.
 *
 * @param subject with no input, the built-in suite
 * @param random generated source to take in place of any input; null for none
 * @param required the kinds of evidence that must measure a type of each named file, on each target
 * @param strict whether anything that is not compared makes the run incomplete
 */
public record VerifyRequest(
        PredictionRequest subject,
        @Nullable RandomSuite random,
        Witnesses witnesses,
        Set<EvidenceKind> required,
        boolean strict) {
    public VerifyRequest {
        required = Set.copyOf(required);
    }

    /** Where the evidence comes from. */
    public sealed interface Witnesses {}

    /**
     * This machine.
     *
     * @param compiler null for the clang that parses
     * @param mallocLibrary the shared library for the harness to measure; null for the system's allocator
     */
    public record Here(@Nullable String compiler, @Nullable Path mallocLibrary) implements Witnesses {}

    /** Recordings from any machine. */
    public record Recorded(List<Input.Text> files) implements Witnesses {}

    VerifyRequest withInputs(List<Input> inputs) {
        return new VerifyRequest(
                subject.withSource(subject.source().withInputs(inputs)), random, witnesses, required, strict);
    }

    VerifyRequest withRandom(RandomSuite other) {
        return new VerifyRequest(subject, other, witnesses, required, strict);
    }

    /** Whether {@link #describeSources} identifies the source: the built-in suite and the records of a seed never change. */
    boolean isOfFixedSource() {
        return (random != null || subject.source().isEmpty())
                && subject.source().flags().isEmpty();
    }

    boolean namesTargets() {
        return !subject.targets().isEmpty();
    }

    /** For the person who replays a recording with the wrong files. It names no folder, as recordings get shared. */
    String describeSources() {
        ReadRequest source = subject.source();
        String what = random != null
                ? "--random " + random.count() + " --seed " + random.seed()
                : source.isEmpty()
                        ? "the built-in suite"
                        : source.inputs().isEmpty()
                                ? "a compilation database, with its project's headers"
                                : source.inputs().stream()
                                        .map(input -> input instanceof Input.AtPath at
                                                ? String.valueOf(at.path().getFileName())
                                                : "-")
                                        .collect(joining(" "));
        return what
                + (source.selection().all() ? " --all" : "")
                + source.selection().globs().stream()
                        .map(glob -> " --type '" + glob + "'")
                        .collect(joining());
    }
}
