package dev.truesize.verify.output;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Mismatch;
import dev.truesize.report.JUnitXml;
import dev.truesize.report.Words;
import dev.truesize.verify.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A verification as JUnit XML, with a suite for each target. */
public final class VerifyJUnit {
    private VerifyJUnit() {}

    public static void print(Verdict verdict, PrintWriter out) {
        JUnitXml.print(
                verdict.targets().stream()
                        .map(target -> {
                            List<JUnitXml.Case> cases = new ArrayList<>(target.evidence().stream()
                                    .map(VerifyJUnit::caseOf)
                                    .toList());
                            verdict.missing(target)
                                    .forEach(kind -> cases.add(new JUnitXml.Case(
                                            "required " + kind.label(),
                                            JUnitXml.Outcome.FAILURE,
                                            "this evidence was required, and was skipped",
                                            List.of())));
                            target.skipped()
                                    .forEach(skipped -> cases.add(new JUnitXml.Case(
                                            skipped.name(), JUnitXml.Outcome.SKIPPED, skipped.reason(), List.of())));
                            return new JUnitXml.Suite(target.target().name(), cases);
                        })
                        .toList(),
                out);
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
                                VerifyText.witness(ran));
                List<String> details = Stream.concat(
                                mismatches.stream().map(VerifyText::sentence), ran.notes().stream())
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
