package dev.truesize.audit;

import static java.util.stream.Collectors.joining;

import dev.truesize.audit.advice.Advice;
import dev.truesize.audit.advice.AuditedObjCClass;
import dev.truesize.audit.advice.AuditedRecord;
import dev.truesize.audit.advice.AuditedType;
import dev.truesize.audit.advice.Saving;
import dev.truesize.audit.advice.Suggestion;
import dev.truesize.audit.gate.Change;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.html.HtmlTypes;
import dev.truesize.report.sheet.ObjCSheets;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import java.io.PrintWriter;
import java.util.List;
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
                json.put(
                                "saved",
                                advice.savings().stream()
                                        .mapToLong(Saving::block)
                                        .max()
                                        .orElse(0))
                        .put(
                                "sizeSaved",
                                advice.savings().stream()
                                        .mapToLong(Saving::size)
                                        .max()
                                        .orElse(0));
                json.strings(
                        "advice",
                        Stream.concat(
                                        Stream.of(AuditWords.verdict(advice)),
                                        advice.savings().stream()
                                                .flatMap(saving -> sentences(saving)
                                                        .map(sentence ->
                                                                saving.now().target() + ": " + sentence)))
                                .toList());
                if (advice.savesSize()) {
                    Suggestion suggestion = Suggestion.standingAlone(advice);
                    types.putViews("after", sheets(advice, Saving::best));
                    json.put("declaration", suggestion.declaration()).strings("cautions", suggestion.cautions());
                }
            });
            types.putStairs();
        });
    }

    private static Stream<String> sentences(Saving saving) {
        if (saving.block() == 0) {
            return saving
                    .room()
                    .map(room -> (saving.size() > 0
                                    ? "The size falls by " + saving.size() + ", but the block stays the same. "
                                    : "")
                            + AuditWords.room(room))
                    .stream();
        }
        return Stream.of("Each allocation saves " + Words.count(saving.block(), "byte")
                + (saving.count().isPresent()
                        ? ", and the " + Words.count(saving.count().getAsLong(), "live instance") + " "
                                + Words.number(saving.total())
                        : "")
                + ". The size falls by " + saving.size() + ".");
    }

    private static List<String> lines(List<Change> changes) {
        return changes.stream()
                .map(change -> AuditWords.heading(change)
                        + change.members().stream().map(line -> "\n  " + line).collect(joining()))
                .toList();
    }

    private static List<Sheet> sheets(Advice advice, Function<Saving, AuditedType> side) {
        return advice.savings().stream()
                .map(side)
                .map(subject -> switch (subject) {
                    case AuditedRecord record -> Sheet.of(record.record(), record.prediction(), SheetOptions.BRIEF);
                    case AuditedObjCClass one -> new ObjCSheets(one.prediction(), SheetOptions.BRIEF).of(one.layout());
                })
                .toList();
    }
}
