package dev.truesize.verify;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.predict.Predictor;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.verify.expect.TargetExpectations;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomSuite;
import dev.truesize.witness.harness.Kit;
import dev.truesize.witness.harness.StandaloneRecords;
import dev.truesize.witness.question.Questions;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Writes the C that makes a recording on a device without Java. */
public final class KitMaker {
    private KitMaker() {}

    /**
     * A kit.
     *
     * @param files the text of each, by name
     */
    public record Made(Map<String, String> files, List<Target> targets) {}

    public static Made make(VerifyRequest request, Toolchain toolchain, Consumer<String> progress) {
        List<Target> targets = request.subject()
                .orTargets(Targets.ALL.stream()
                        .filter(target -> target.os().isApple() || target.os().isLinux())
                        .toList())
                .targets();
        Supplier<Dialect> dialect =
                () -> RandomSuite.dialectFor(List.of(toolchain.clang().executable()), toolchain);
        List<Kit.Order> orders =
                Sources.read(request, targets, _ -> dialect.get(), toolchain, progress).readings().stream()
                        .map(reading -> {
                            TargetExpectations expected = new TargetExpectations(
                                    reading,
                                    reading.abi().compiler(),
                                    Predictor.complete(request.subject().assumptions(), reading, toolchain.host()));
                            Questions questions = expected.questions();
                            return new Kit.Order(
                                    reading.target(),
                                    RecordingLabels.of(reading, expected, EvidenceKind.EXECUTED, request, dialect),
                                    questions.files().stream()
                                            .map(StandaloneRecords::of)
                                            .filter(file -> !file.records().isEmpty())
                                            .toList(),
                                    questions.classes().questions(),
                                    questions.extraBytes());
                        })
                        .toList();
        return new Made(
                Kit.files(orders), orders.stream().map(Kit.Order::target).toList());
    }
}
