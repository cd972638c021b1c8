package dev.truesize.diff.output;

import dev.truesize.diff.DiffResult;
import dev.truesize.diff.Finding;
import dev.truesize.diff.grade.Change;
import dev.truesize.report.Json;
import dev.truesize.report.VerdictReport;
import dev.truesize.target.Target;
import java.io.PrintWriter;
import java.util.Locale;

/** The changes as JSON: one for each target, under the type that causes it. */
public final class DiffJson {
    private DiffJson() {}

    public static void print(DiffResult result, PrintWriter out) {
        Json.document(out, json -> {
            json.put("old", result.request().before().name())
                    .put("new", result.request().after().name())
                    .put("scope", result.scope().name().toLowerCase(Locale.ROOT))
                    .strings(
                            "targets",
                            result.targets().stream()
                                    .map(one -> one.target().name())
                                    .toList());
            json.array(
                    "changes",
                    () -> result.targets()
                            .forEach(one -> one.findings().forEach(finding -> put(one.target(), finding, json))));
            json.array(
                    "reaches",
                    () -> result.targets()
                            .forEach(one -> one.findings().forEach(finding -> putReach(one.target(), finding, json))));
            json.strings(
                    "unpaired",
                    result.targets().stream()
                            .flatMap(one -> one.unpaired().stream())
                            .distinct()
                            .toList());
            new VerdictReport(result.verdict()).put(json);
        });
    }

    private static void put(Target target, Finding finding, Json json) {
        for (Change change : finding.changes()) {
            json.object(() -> json.put("target", target.name())
                    .put("type", finding.type())
                    .put("member", change.member())
                    .put("grade", change.grade().label())
                    .put("kind", change.kind().label())
                    .put("message", change.message())
                    .put("newType", finding.partner())
                    .put("file", finding.location().file())
                    .putKnown(
                            "line",
                            finding.location().line() > 0 ? finding.location().line() : null));
        }
    }

    private static void putReach(Target target, Finding finding, Json json) {
        for (Finding.Reached reached : finding.reaches()) {
            json.object(() -> json.put("target", target.name())
                    .put("cause", finding.type())
                    .put("type", reached.type())
                    .put("oldSize", reached.oldSize())
                    .put("newSize", reached.newSize()));
        }
    }
}
