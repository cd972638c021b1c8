package dev.truesize.check.output;

import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.input.MissingName;
import dev.truesize.model.Location;
import dev.truesize.report.JUnitXml;
import dev.truesize.report.Json;
import dev.truesize.report.Sarif;
import dev.truesize.report.Style;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The findings of {@code check}, for programs. */
public final class CheckDocuments {
    private CheckDocuments() {}

    public static void printJson(CheckResult result, PrintWriter out) {
        Json.document(out, json -> {
            new VerdictReport(result.verdict())
                    .put(json)
                    .put(
                            "compared",
                            result.checks(Subject.LAYOUT).stream()
                                    .filter(Check::wasCompared)
                                    .count());
            json.object(
                    "counts",
                    () -> Arrays.stream(Subject.values())
                            .forEach(subject -> json.object(
                                    subject.label() + "s",
                                    () -> json.put("compared", result.judged(subject))
                                            .put("notCompared", result.notCompared(subject)))));
            json.put("known", result.known().entries().size());
            json.array(
                    "findings",
                    () -> result.checks()
                            .forEach(check -> check.findings()
                                    .forEach(finding -> json.object(() -> json.put(
                                                    "target", check.target().name())
                                            .put("layout", check.source())
                                            .put("member", finding.member())
                                            .put("severity", finding.severity().label())
                                            .put("message", finding.message())
                                            .put("grade", finding.grade().label())
                                            .put("type", check.cName())
                                            .put("subject", check.subject().label())))));
            json.objects(
                    "layouts",
                    result.checks(Subject.LAYOUT),
                    check -> put(check, json)
                            .put("members", check.members())
                            .put(
                                    "corrected",
                                    check.failed()
                                                    && check.detail() != null
                                                    && check.detail().correction() != null
                                            ? check.detail().correction().get()
                                            : null));
            json.objects("constants", result.checks(Subject.CONSTANT), check -> put(check, json));
            json.objects("functions", result.checks(Subject.FUNCTION), check -> put(check, json));
            json.strings("unpaired", result.unpaired());
            json.objects(
                    "suggestedPairs",
                    List.copyOf(result.lookalikes().entrySet()),
                    pair -> json.put("java", pair.getKey()).put("c", pair.getValue()));
            json.array(
                    "suggestedIncludes",
                    () -> result.includes()
                            .forEach(advice -> advice.includes()
                                    .forEach(include -> json.object(() -> json.put(
                                                    "target", advice.target().name())
                                            .put("header", include.header())
                                            .strings(
                                                    "declares",
                                                    include.declares().stream()
                                                            .map(MissingName::name)
                                                            .toList())))));
            json.strings("notes", result.notes());
        });
    }

    private static Json put(Check check, Json json) {
        return json.put("target", check.target().name())
                .put("layout", check.source())
                .put("type", check.cName())
                .put("status", !check.wasCompared() ? "not checked" : check.failed() ? "failed" : "ok");
    }

    /** A finding points at the Java source if that is below the current folder, and else at the C declaration. With neither it points at {@code header}. */
    public static void printSarif(CheckResult result, Location header, PrintWriter out) {
        JavaSources sources = new JavaSources(Path.of(""));
        List<Sarif.Result> results = new ArrayList<>();
        for (Check check : result.checks()) {
            check.findings().stream()
                    .filter(finding -> Causes.isShown(finding, check))
                    .forEach(finding -> results.add(new Sarif.Result(
                            check.subject().label() + "/"
                                    + finding.grade().label().replace(' ', '-'),
                            finding.severity().label(),
                            SourceName.withoutPackage(check.source()) + " against " + check.cName() + " on "
                                    + check.target() + ": " + CheckText.sentence(finding),
                            sources.locate(check.source()).orElse(Objects.requireNonNullElse(check.location(), header)),
                            check.source())));
        }
        Sarif.print(results, result.verdict(), new Summary(result).conclusion(), out);
    }

    public static void printJUnit(CheckResult result, PrintWriter out) {
        Map<String, List<JUnitXml.Case>> byTarget = new LinkedHashMap<>();
        for (Check check : result.checks()) {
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
                                    ? check.subject() == Subject.LAYOUT
                                            ? Words.count(check.members(), "member") + " agree"
                                            : "it agrees"
                                    : CheckText.sentence(check.findings().getFirst()),
                            List.of(details.toString())));
        }
        List<JUnitXml.Suite> suites = new ArrayList<>();
        byTarget.forEach((target, cases) -> suites.add(new JUnitXml.Suite(target, cases)));
        suites.addAll(new VerdictReport(result.verdict()).suites(new Summary(result).conclusion()));
        JUnitXml.print(suites, out);
    }
}
