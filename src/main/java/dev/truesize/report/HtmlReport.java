package dev.truesize.report;

import static java.util.stream.Collectors.joining;

import dev.truesize.advice.Advice;
import dev.truesize.advice.Audit;
import dev.truesize.advice.ClassSubject;
import dev.truesize.advice.Gate;
import dev.truesize.advice.RecordSubject;
import dev.truesize.advice.Saving;
import dev.truesize.advice.Subject;
import dev.truesize.advice.Suggestion;
import dev.truesize.layout.Prediction;
import dev.truesize.toolchain.Resources;
import dev.truesize.verify.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One page that needs nothing else. The report travels in it as JSON, and {@code report.js} draws one type at a time,
 * which keeps thousands of types quick, and every name text.
 */
public final class HtmlReport {
    private static final ShowOptions PLAIN = ShowOptions.BRIEF;

    private HtmlReport() {}

    public static void print(List<Prediction> predictions, ShowOptions options, PrintWriter out) {
        page("show", predictions, out, json -> {
            json.strings("summary", ShowText.skipped(predictions));
            HtmlTypes types = new HtmlTypes(json);
            json.objects("types", Sheet.byType(predictions, options), sheets -> types.put(sheets.get()));
            types.putStairs();
        });
    }

    public static void print(Verdict verdict, List<Prediction> predictions, PrintWriter out) {
        Map<String, List<String>> mismatches = new LinkedHashMap<>();
        verdict.targets()
                .forEach(target -> target.objecting()
                        .forEach(ran -> ran.comparison()
                                .mismatches()
                                .forEach(mismatch -> mismatches
                                        .computeIfAbsent(mismatch.figure().type(), _ -> new ArrayList<>())
                                        .add(target.target() + ", " + ran.kind().label() + ": "
                                                + VerifyText.sentence(mismatch)))));
        page("verify", predictions, out, json -> {
            json.put("ok", verdict.ok())
                    .put("conclusion", VerifyText.conclusion(verdict))
                    .objects("matrix", VerifyText.matrix(verdict), row -> json.strings("cells", row))
                    .strings("summary", VerifyText.footnotes(verdict));
            json.strings(
                    "failures",
                    Stream.concat(
                                    mismatches.values().stream().flatMap(List::stream),
                                    verdict.targets().stream()
                                            .filter(target -> target.minimal() != null)
                                            .map(target -> target.target() + ", a minimal declaration that shows it:\n"
                                                    + target.minimal()))
                            .toList());
            HtmlTypes types = new HtmlTypes(json);
            json.objects("types", Sheet.byType(predictions, PLAIN), lazy -> {
                List<Sheet> sheets = lazy.get();
                types.put(sheets);
                json.strings(
                        "mismatches", mismatches.getOrDefault(sheets.getFirst().name(), List.of()));
            });
            types.putStairs();
        });
    }

    public static void print(Audit audit, Gate gate, PrintWriter out) {
        page("audit", audit.predictions(), out, json -> {
            json.put("ok", gate.ok())
                    .put("conclusion", AuditWords.conclusion(gate))
                    .strings(
                            "summary",
                            Stream.of(
                                            AuditWords.summary(audit),
                                            ShowText.skipped(audit.predictions()),
                                            changes(gate, false))
                                    .flatMap(List::stream)
                                    .toList())
                    .strings("failures", changes(gate, true));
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

    private static List<String> changes(Gate gate, boolean failing) {
        return gate.changes().stream()
                .filter(change -> change.fails() == failing)
                .map(change -> AuditWords.heading(change)
                        + change.members().stream().map(line -> "\n  " + line).collect(joining()))
                .toList();
    }

    private static List<Sheet> sheets(Advice advice, Function<Saving, Subject> side) {
        return advice.savings().stream()
                .map(side)
                .map(subject -> switch (subject) {
                    case RecordSubject record -> Sheet.of(record.record(), record.prediction(), PLAIN);
                    case ClassSubject one -> new ClassSheets(one.prediction(), PLAIN).of(one.layout());
                })
                .toList();
    }

    private static void page(String command, List<Prediction> predictions, PrintWriter out, Consumer<Json> content) {
        String[] parts = Resources.text("report/report.html").split("\\{\\{\\w+}}", -1);
        out.print(parts[0] + Resources.text("report/report.css") + parts[1]);
        Json.embedded(
                out,
                json -> content.accept(json.put("command", command)
                        .strings(
                                "targets",
                                predictions.stream()
                                        .map(prediction -> prediction.target().name())
                                        .toList())));
        out.print(parts[2] + Resources.text("report/figures.js") + Resources.text("report/report.js") + parts[3]);
    }
}
