package dev.truesize.check;

import dev.truesize.report.JUnitXml;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The findings of {@code check}, for programs. */
public final class CheckDocuments {
    private CheckDocuments() {}

    public static void printJson(CheckResult result, PrintWriter out) {
        Json.document(out, json -> {
            new VerdictReport(result.verdict()).put(json).put("compared", result.compared());
            json.array(
                    "findings",
                    () -> result.checks()
                            .forEach(check -> check.findings()
                                    .forEach(finding -> json.object(() -> json.put(
                                                    "target", check.target().name())
                                            .put("layout", check.source())
                                            .put("member", finding.member())
                                            .put("severity", finding.grade().severity())
                                            .put("message", finding.message())
                                            .put("grade", finding.grade().label())
                                            .put("type", check.cType())))));
            json.objects(
                    "layouts",
                    result.checks(),
                    check -> json.put("target", check.target().name())
                            .put("layout", check.source())
                            .put("type", check.cType())
                            .put("status", !check.wasCompared() ? "not checked" : check.failed() ? "failed" : "ok")
                            .put("members", check.members())
                            .put(
                                    "corrected",
                                    check.failed() && check.detail() != null
                                            ? check.detail().correction().get()
                                            : null));
            json.strings("unpaired", result.unpaired()).strings("notes", result.notes());
        });
    }

    public static void printJUnit(CheckResult result, PrintWriter out) {
        Map<String, List<JUnitXml.Case>> byTarget = new LinkedHashMap<>();
        for (LayoutCheck check : result.checks()) {
            StringWriter details = new StringWriter();
            new CheckText(new PrintWriter(details), Style.PLAIN)
                    .print(check, check.target().name());
            JUnitXml.Outcome outcome = check.failed()
                    ? JUnitXml.Outcome.FAILURE
                    : check.wasCompared() ? JUnitXml.Outcome.PASSED : JUnitXml.Outcome.SKIPPED;
            byTarget.computeIfAbsent(check.target().name(), _ -> new ArrayList<>())
                    .add(new JUnitXml.Case(
                            check.source(),
                            outcome,
                            check.findings().isEmpty()
                                    ? Words.count(check.members(), "member") + " agree"
                                    : CheckText.sentence(check.findings().getFirst()),
                            List.of(details.toString())));
        }
        List<JUnitXml.Suite> suites = new ArrayList<>();
        byTarget.forEach((target, cases) -> suites.add(new JUnitXml.Suite(target, cases)));
        suites.addAll(new VerdictReport(result.verdict()).suites(CheckText.conclusion(result)));
        JUnitXml.print(suites, out);
    }
}
