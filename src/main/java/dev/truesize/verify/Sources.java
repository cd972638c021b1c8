package dev.truesize.verify;

import static java.util.Objects.requireNonNull;

import dev.truesize.input.Purpose;
import dev.truesize.input.ReadRequest;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Unread;
import dev.truesize.predict.Predictor;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomSuite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The files under verification, as read for each target.
 *
 * @param namedFiles those that the user named, which are none of the built-in or random ones
 */
record Sources(Map<Target, DeclarationReader.Attempt> byTarget, List<String> namedFiles) {

    /** Where the user did not name the targets, one whose headers are missing is left out. */
    static Sources read(
            VerifyRequest request,
            List<Target> usualTargets,
            Function<Target, Dialect> dialect,
            Toolchain toolchain,
            Consumer<String> progress) {
        ReadRequest source = request.subject().source();
        RandomSuite random = request.random();
        Function<ReadRequest, DeclarationReader> open =
                files -> new DeclarationReader(files, Purpose.COMPILING, toolchain, progress).requireSource();
        DeclarationReader shared =
                random != null ? null : open.apply(source.isEmpty() ? source.withInputs(BuiltInSuite.files()) : source);
        List<Target> ofDatabase =
                shared == null || request.namesTargets() || request.witnesses() instanceof VerifyRequest.Recorded
                        ? List.of()
                        : shared.databaseTargets();
        List<Target> targets = ofDatabase.isEmpty() ? usualTargets : ofDatabase;
        List<DeclarationReader.Attempt> attempts = Parallel.map(
                targets,
                target -> (shared != null
                                ? shared
                                : open.apply(
                                        source.withInputs(requireNonNull(random).files(target, dialect.apply(target)))))
                        .attempt(target));
        Map<Target, DeclarationReader.Attempt> byTarget = new LinkedHashMap<>();
        for (int i = 0; i < targets.size(); i++) {
            byTarget.put(targets.get(i), attempts.get(i));
        }
        Sources sources = new Sources(byTarget, shared == null || source.isEmpty() ? List.of() : shared.namedFiles());
        for (DeclarationReader.Attempt attempt : attempts) {
            if (attempt instanceof DeclarationReader.Attempt.HeadersMissing missing
                    && (request.namesTargets() || sources.readings().isEmpty())) {
                throw new InputException(missing.message());
            }
        }
        Predictor.requireAllUsed(request.subject(), sources.readings());
        sources.requireSomething();
        return sources;
    }

    List<Reading> readings() {
        return byTarget.values().stream()
                .flatMap(attempt -> attempt instanceof DeclarationReader.Attempt.Read read
                        ? Stream.of(read.reading())
                        : Stream.empty())
                .toList();
    }

    /** Comparing nothing must not look like a pass. */
    private void requireSomething() {
        if (readings().stream().allMatch(reading -> reading.declarations().isEmpty())) {
            Reading first = readings().getFirst();
            List<Unread> unread = first.declarations().unread();
            throw new InputException((first.files().isEmpty()
                            ? "the input"
                            : first.files().getFirst().name()) + ": nothing to verify: "
                    + (unread.isEmpty()
                            ? "no struct, union or class is defined here. --all adds those of included headers"
                            : unread.getFirst().name() + " is skipped: "
                                    + unread.getFirst().reason()));
        }
    }
}
