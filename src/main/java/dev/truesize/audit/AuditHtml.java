package dev.truesize.audit;

import static java.util.stream.Collectors.joining;

import dev.truesize.advice.Advice;
import dev.truesize.advice.Saving;
import dev.truesize.advice.Suggestion;
import dev.truesize.audit.gate.Change;
import dev.truesize.layout.LaidOutType;
import dev.truesize.report.Json;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.html.HtmlTypes;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** An audit as an HTML page. */
public final class AuditHtml {
    private AuditHtml() {}

    public static void print(AuditResult result, PrintWriter out) {
        Audit audit = result.audit();
        HtmlPage.print("audit", audit.predictions(), out, json -> {
            json.put("ok", result.verdict().ok())
                    .put("conclusion", AuditWords.conclusion(result))
                    .strings(
                            "summary",
                            Stream.of(
                                            AuditWords.summary(audit),
                                            new VerdictReport(result.verdict()).omissions(),
                                            lines(result.gate().with(Change.Effect.NOTE)))
                                    .flatMap(List::stream)
                                    .toList())
                    .strings("failures", lines(result.gate().with(Change.Effect.FAILS)));
            HtmlTypes types = new HtmlTypes(json);
            json.objects("types", audit.ranked(), advice -> {
                types.put(sheets(advice, Saving::now));
                json.put("search", AuditWords.verdict(advice))
                        .objects("savings", advice.savings(), saving -> put(saving, json));
                if (advice.savesSize()) {
                    Suggestion suggestion = Suggestion.standingAlone(advice);
                    types.putViews("after", sheets(advice, Saving::best));
                    json.put("declaration", suggestion.declaration()).strings("cautions", suggestion.cautions());
                }
            });
            types.putStairs();
        });
    }

    private static void put(Saving saving, Json json) {
        json.put("target", saving.now().target().name())
                .put("size", saving.size())
                .put("block", saving.block())
                .put("blockWithContainers", saving.blockWithContainers())
                .putKnown("live", saving.count().isPresent() ? saving.totalWithContainers() : null)
                .put("outcome", saving.size() == 0 ? null : AuditWords.outcome(saving))
                .strings(
                        "sentences",
                        Stream.of(
                                        live(saving),
                                        AuditWords.carried(saving),
                                        saving.room()
                                                .filter(_ -> saving.block() == 0)
                                                .map(AuditWords::room))
                                .flatMap(Optional::stream)
                                .toList());
    }

    private static Optional<String> live(Saving saving) {
        return saving.total().signum() == 0
                ? Optional.empty()
                : Optional.of("Over " + Words.count(saving.count().orElseThrow(), "live instance") + ", that saves "
                        + Words.number(saving.total()) + " bytes.");
    }

    private static List<String> lines(List<Change> changes) {
        return changes.stream()
                .map(change -> AuditWords.heading(change)
                        + change.members().stream().map(line -> "\n  " + line).collect(joining()))
                .toList();
    }

    private static List<Sheet> sheets(Advice advice, Function<Saving, LaidOutType> side) {
        return advice.savings().stream()
                .map(side)
                .map(type -> Sheet.of(type, SheetOptions.BRIEF))
                .toList();
    }
}
