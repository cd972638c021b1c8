package dev.truesize.verify.output;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Mismatch;
import dev.truesize.report.JUnitXml;
import dev.truesize.report.Words;
import dev.truesize.verify.TargetEvidence;
import dev.truesize.verify.Verification;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A verification as JUnit XML, with a suite for each target. */
public final class VerifyJUnit {
    private VerifyJUnit() {}

    public static void print(Verification verification, PrintWriter out) {
        VerifyWords words = new VerifyWords(verification);
        List<JUnitXml.Suite> suites = new ArrayList<>();
        for (TargetEvidence target : verification.targets()) {
            suites.add(new JUnitXml.Suite(
                    target.target().name(),
                    Stream.concat(
                                    target.evidence().stream().map(VerifyJUnit::caseOf),
                                    target.declarations().unread().stream()
                                            .map(unread -> new JUnitXml.Case(
                                                    unread.name(),
                                                    JUnitXml.Outcome.SKIPPED,
                                                    unread.reason(),
                                                    List.of())))
                            .toList()));
        }
        suites.addAll(words.report().suites(words.conclusion()));
        JUnitXml.print(suites, out);
    }

    private static JUnitXml.Case caseOf(Evidence evidence) {
        return switch (evidence) {
            case Evidence.Skipped skipped ->
                new JUnitXml.Case(evidence.kind().label(), JUnitXml.Outcome.SKIPPED, skipped.reason(), List.of());
            case Evidence.Ran ran -> {
                List<Mismatch> mismatches = ran.comparison().mismatches();
                String summary = "%s in %s, by %s"
                        .formatted(
                                Words.count(mismatches.size(), "mismatch"),
                                Words.count(ran.comparison().compared(), "figure"),
                                VerifyWords.witness(ran));
                List<String> details = Stream.concat(
                                mismatches.stream().map(VerifyWords::sentence), ran.notes().stream())
                        .toList();
                yield new JUnitXml.Case(
                        evidence.kind().label(),
                        mismatches.isEmpty() ? JUnitXml.Outcome.PASSED : JUnitXml.Outcome.FAILURE,
                        summary,
                        details);
            }
        };
    }
}
