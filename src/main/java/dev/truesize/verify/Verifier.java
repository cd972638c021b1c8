package dev.truesize.verify;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Verdict;
import dev.truesize.input.Input;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.Reading;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Parallel;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The {@code verify} job: reads the source for each target, gathers evidence, and accounts for all that came in.
 *
 * @param progress told what is being done, from several threads
 */
public record Verifier(Toolchain toolchain, Consumer<String> progress) {

    public Verification verify(VerifyRequest request) {
        return switch (request.witnesses()) {
            case VerifyRequest.Here here -> measure(request, here);
            case VerifyRequest.Recorded recorded -> replay(request, new Replay(request, recorded.files()));
        };
    }

    private Verification measure(VerifyRequest request, VerifyRequest.Here here) {
        Measurement measurement = new Measurement(request, here, toolchain, progress);
        Shrinker shrinker = new Shrinker(measurement, request.subject().source().flags(), toolchain);
        Sources sources = Sources.read(request, measurement.targets(), _ -> measurement.dialect(), toolchain, progress);
        return conclude(request, sources, List.of(), reading -> {
            TargetEvidence evidence = measurement.measure(reading);
            return request.random() == null ? evidence : shrinker.shrink(evidence);
        });
    }

    private Verification replay(VerifyRequest asked, Replay replay) {
        VerifyRequest request =
                replay.isOfFirstReleasesDatabase() && !asked.subject().source().isEmpty()
                        ? asked.withInputs(Input.of(
                                new DeclarationReader(asked.subject().source(), toolchain, progress).foundFiles()))
                        : asked.random() == null ? asked : asked.withRandom(replay.asRecorded(asked.random()));
        Sources sources = Sources.read(request, replay.targets(), replay::dialect, toolchain, progress);
        return conclude(
                request,
                sources,
                replay.unusedFiles(
                        sources.readings().stream().map(Reading::target).toList()),
                replay::judge);
    }

    private static Verification conclude(
            VerifyRequest request,
            Sources sources,
            List<String> unusedRecordings,
            Function<Reading, TargetEvidence> gather) {
        List<TargetEvidence> targets =
                Parallel.map(List.copyOf(sources.byTarget().entrySet()), entry -> switch (entry.getValue()) {
                    case DeclarationReader.Attempt.Read read -> gather.apply(read.reading());
                    case DeclarationReader.Attempt.HeadersMissing missing ->
                        TargetEvidence.unread(entry.getKey(), missing.message().replace("\n", ". "));
                });
        Account account = new EvidenceAccount(request, sources.namedFiles(), targets).fill(unusedRecordings);
        return new Verification(request, targets, Verdict.of(account, request.strict()));
    }
}
