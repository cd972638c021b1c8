package dev.truesize.show;

import dev.truesize.layout.Prediction;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.html.HtmlTypes;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;

/** Layouts as an HTML page. */
public final class ShowHtml {
    private ShowHtml() {}

    public static void print(List<Prediction> predictions, SheetOptions options, PrintWriter out) {
        HtmlPage.print("show", predictions, out, json -> {
            json.strings(
                    "summary",
                    Stream.concat(Sheet.notes(predictions).stream(), Sheet.skipped(predictions).stream())
                            .toList());
            HtmlTypes types = new HtmlTypes(json, options);
            json.objects("types", Sheet.byType(predictions, options.forPage()), sheets -> types.put(sheets.get()));
            types.putStairs();
        });
    }
}
