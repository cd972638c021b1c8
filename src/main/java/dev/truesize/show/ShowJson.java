package dev.truesize.show;

import dev.truesize.layout.Prediction;
import dev.truesize.report.Json;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.report.sheet.TypeJson;
import java.io.PrintWriter;
import java.util.List;

/** Layouts as JSON. */
public final class ShowJson {
    private ShowJson() {}

    public static void print(List<Prediction> predictions, SheetOptions options, PrintWriter out) {
        Json.document(
                out,
                json -> json.objects("targets", predictions, prediction -> {
                    TypeJson target = new TypeJson(json, prediction, options);
                    target.putTarget(() -> prediction.types().forEach(type -> json.object(() -> target.put(type))));
                }));
    }
}
