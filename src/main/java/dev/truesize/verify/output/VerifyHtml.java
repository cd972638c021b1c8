package dev.truesize.verify.output;

import dev.truesize.layout.Prediction;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.html.HtmlTypes;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.verify.Verification;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A verification as an HTML page. */
public final class VerifyHtml {
    private VerifyHtml() {}

    public static void print(Verification verification, PrintWriter out) {
        List<Prediction> predictions = verification.predictions();
        VerifyWords words = new VerifyWords(verification);
        Map<String, List<String>> mismatches = new LinkedHashMap<>();
        verification
                .targets()
                .forEach(target -> target.objecting()
                        .forEach(ran -> ran.comparison()
                                .mismatches()
                                .forEach(mismatch -> mismatches
                                        .computeIfAbsent(mismatch.figure().type(), _ -> new ArrayList<>())
                                        .add(target.target() + ", " + ran.kind().label() + ": "
                                                + VerifyWords.sentence(mismatch)))));
        HtmlPage.print("verify", predictions, out, json -> {
            json.put("ok", verification.verdict().ok())
                    .put("conclusion", words.conclusion())
                    .objects("matrix", words.matrix(), row -> json.strings("cells", row))
                    .strings("summary", words.footnotes());
            json.strings(
                    "failures",
                    Stream.concat(
                                    mismatches.values().stream().flatMap(List::stream),
                                    verification.targets().stream()
                                            .filter(target -> target.minimal() != null)
                                            .map(target -> target.target() + ", a minimal declaration that shows it:\n"
                                                    + target.minimal()))
                            .toList());
            HtmlTypes types = new HtmlTypes(json);
            json.objects("types", Sheet.byType(predictions, SheetOptions.BRIEF), lazy -> {
                List<Sheet> sheets = lazy.get();
                types.put(sheets);
                json.strings(
                        "mismatches", mismatches.getOrDefault(sheets.getFirst().name(), List.of()));
            });
            types.putStairs();
        });
    }
}
